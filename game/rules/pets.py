"""The companion that a pupil brings from their camp."""

from typing import NamedTuple

from game import pictures
from game.art import grown_forms
from game.models import Creature
from game.text import fold


class Pet(NamedTuple):
    """It is stored on the run as JSON, since its species may be from another world. A new field needs a default."""

    name: str  # of its species
    picture: str
    element: str
    nickname: str = ""  # a key of `words.nicknames.NICKNAMES`
    form: int = 1  # from 1 to 3

    def species(self) -> Creature:
        return Creature(name=self.name, key=fold(self.name), picture=self.picture, element=self.element, kind="wild")

    @property
    def shown_picture(self) -> str:
        return grown_forms.picture_of(pictures.shown(self.name, self.picture), self.element, self.form)
