"""The companions that a pupil can set out with: the world's starters, and everything at their camp."""

from typing import NamedTuple

from game.camp.companions import pets_of
from game.models import Camp, Creature
from game.rules.catalogue import Catalogue
from game.rules.pets import Pet
from game.rules.tricks import tricks_of
from game.words.nicknames import NICKNAMES
from game.words.tricks import Trick, trick


class CompanionChoice(NamedTuple):
    species: Creature  # unsaved, if it was caught in another world
    pet: Pet

    @property
    def value(self) -> str:
        return str(self.species.pk or f"camp:{self.species.key}")

    @property
    def nickname(self) -> str:
        return str(NICKNAMES.get(self.pet.nickname, ""))

    @property
    def tricks(self) -> list[Trick]:
        return list(map(trick, tricks_of(self.pet.element, self.pet.form)))


def companion_choices(catalogue: Catalogue, camp: Camp) -> list[CompanionChoice]:
    """The one that is out comes first, then the grandest, and then those that were caught."""
    if not (catalogue.world.has_wilds and catalogue.starters):
        return []
    pets, here = pets_of(camp), catalogue.memo(_species)
    fair_elements = {"", *(each.element for each in catalogue.starters)}  # another could beat what a newcomer cannot
    choices = []
    for key in {**pets, **{each.key: None for each in catalogue.starters}}:
        species = here.get(key) or pets[key].species()
        pet = pets.get(key, Pet("", "", ""))._replace(
            name=species.name, picture=species.stored_picture, element=species.element
        )
        if species.element in fair_elements:
            choices.append(CompanionChoice(species, pet))
    return sorted(
        choices,
        key=lambda each: (
            each.species.key != camp.companion,
            -each.pet.form,
            each.species.kind == "starter",
            each.species.pk or 0,
        ),
    )


def _species(catalogue: Catalogue) -> dict[str, Creature]:
    return {each.key: each for each in catalogue.creatures.values() if each.kind in ("wild", "starter")}
