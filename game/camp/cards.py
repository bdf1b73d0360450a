"""A companion as the camp's pages show it."""

from typing import NamedTuple

from game.camp import companions
from game.camp.growth import GROWTH_FOR
from game.models import Camp
from game.rules.pets import Pet
from game.rules.tricks import tricks_of
from game.words.foe_names import foe_title
from game.words.tricks import Trick, trick


class Stage(NamedTuple):
    form: int
    picture: str
    trick: Trick  # the one that this form adds
    is_reached: bool


class CompanionCard(NamedTuple):
    key: str
    pet: Pet
    is_out: bool
    progress: companions.Progress | None

    @property
    def name(self) -> str:
        return companions.name_of(self.pet)

    @property
    def species(self) -> str:
        return foe_title(self.pet.name)

    def stages(self) -> list[Stage]:
        pet = self.pet
        return [
            Stage(
                form, pet._replace(form=form).shown_picture, trick(tricks_of(pet.element, form)[-1]), form <= pet.form
            )
            for form in GROWTH_FOR
        ]


def cards_of(camp: Camp) -> dict[str, CompanionCard]:
    return {
        key: CompanionCard(key, pet, key == camp.companion, companions.progress_of(camp, key))
        for key, pet in companions.in_order(camp).items()
    }
