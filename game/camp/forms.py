from typing import Any, NamedTuple

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from natsort import natsorted, ns

from game.art import heroes
from game.camp import hero_words, shop
from game.models import Account, Camp
from game.roles import ROLES
from game.web.fields import PageForm
from game.words.nicknames import NICKNAMES

NOT_YOURS = {"invalid_choice": gettext_lazy("You do not have that one.")}


class Swatch(NamedTuple):
    key: str
    name: str
    picture: str
    is_chosen: bool


class HeroForm(PageForm, forms.Form):
    """A part that is not posted stays as it is."""

    def __init__(self, data: Any, account: Account, camp: Camp) -> None:
        super().__init__(data)
        self.saved_look = {part: account.look.get(part, keys[0]) for part, keys in heroes.CHOICES.items()}
        self.on_offer = {
            part: [key for key in keys if shop.has(camp, part, key)] for part, keys in heroes.CHOICES.items()
        }
        for part, keys in self.on_offer.items():
            self.fields[part] = forms.ChoiceField(
                label=hero_words.PARTS[part],
                choices=[(key, key) for key in keys],
                required=False,
                error_messages=NOT_YOURS,
            )

    def look(self) -> dict[str, str]:
        return self.saved_look | {part: key for part, key in getattr(self, "cleaned_data", {}).items() if key}

    def parts(self) -> list[tuple[forms.BoundField, list[Swatch]]]:
        return [(self[part], [self._swatch(part, key) for key in keys]) for part, keys in self.on_offer.items()]

    def _swatch(self, part: str, key: str) -> Swatch:
        look, role = self.look(), next(iter(ROLES)) if key == "own" else ""  # one role stands for all
        picture = heroes.picture_of(look | {"hat": "none", part: key}, role)  # a hat would hide the hair
        return Swatch(key, hero_words.name_of(part, key), picture, look[part] == key)


class CompanionForm(PageForm, forms.Form):
    """With a nickname, even a blank one, it names the companion. With none, it takes it along."""

    companion = forms.ChoiceField(label=gettext_lazy("Companion"), error_messages=NOT_YOURS)
    nickname = forms.ChoiceField(
        label=gettext_lazy("Companion’s name"),
        required=False,
        error_messages={"invalid_choice": gettext_lazy("Choose a name from the list.")},
    )

    def __init__(self, data: Any, camp: Camp, nickname: str) -> None:
        super().__init__(data, initial={"nickname": nickname})
        names = natsorted(NICKNAMES.items(), key=lambda each: str(each[1]), alg=ns.IGNORECASE)
        self.fields["companion"].choices = [(key, key) for key in camp.companions]  # type: ignore[attr-defined]
        self.fields["nickname"].choices = [("", _("No nickname")), *names]  # type: ignore[attr-defined]
