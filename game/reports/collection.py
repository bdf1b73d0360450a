"""The creatures that a player has found, among those still out there."""

from typing import NamedTuple

from django.utils.translation import gettext_noop

from game.models import Creature, World
from game.reports.career import Career
from game.words.things import foe_title

MOST_SILHOUETTES = 60  # on a shelf: a teacher's world can hold thousands
SHELVES = {
    gettext_noop("Creatures caught"): ("wild",),
    gettext_noop("Monsters met"): ("monster", "foe"),
    gettext_noop("Bosses met"): ("boss",),
}


class Shelf(NamedTuple):
    heading: str
    found: list[Creature]
    missing: list[Creature]

    def size(self) -> int:
        return len(self.found) + len(self.missing)

    def finds(self) -> list[tuple[Creature, str]]:
        return [(each, foe_title(each.name)) for each in self.found]

    def silhouettes(self) -> list[Creature]:
        return self.missing[:MOST_SILHOUETTES]


def shelves(career: Career, worlds: list[World]) -> list[Shelf]:
    """Copies of a world share their creatures, by name."""
    met, caught = career.different("met"), career.different("caught")
    played = {record.world_id for record in career.records}
    on_show = {world.pk for world in worlds}
    everything = Creature.objects.filter(world__in=on_show | played).order_by("level", "pk")
    found: dict[str, Creature] = {}
    missing: dict[str, Creature] = {}
    for each in everything.only("world_id", "key", "kind", "name", "picture", "description", "element", "retired"):
        if each.key in caught if each.kind == "wild" else each.pk in met:
            found.setdefault(each.key, each)
        elif each.world_id in on_show and not each.retired:
            missing.setdefault(each.key, each)
    return [
        Shelf(
            heading,
            [each for each in found.values() if each.kind in kinds],
            [each for key, each in missing.items() if each.kind in kinds and key not in found],
        )
        for heading, kinds in SHELVES.items()
    ]
