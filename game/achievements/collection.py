"""A player's collection: the creatures found, and those still to find."""

from typing import NamedTuple

from django.db.models import Q
from django.utils.translation import gettext_noop

from game.achievements.career import Career
from game.models import Creature, World
from game.words.foe_names import foe_title

MOST_SILHOUETTES = 60  # on a shelf: a teacher's world can hold thousands
SHOWN = ("key", "kind", "name", "picture", "element")  # the only fields that a shelf shows or stores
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


def shelves(career: Career, kept: list[dict[str, str]], worlds: list[World]) -> list[Shelf]:
    """Creatures are matched by name across copies of a world. `kept` lists those found in runs since deleted."""
    found = _found(career, kept)
    missing: dict[str, Creature] = {}
    for each in _creatures(Q(world__in=worlds, retired=False)):
        if each.key not in found:
            missing.setdefault(each.key, each)
    return [
        Shelf(heading, *([each for each in group.values() if each.kind in kinds] for group in (found, missing)))
        for heading, kinds in SHELVES.items()
    ]


def lost(career: Career, rest: Career, kept: list[dict[str, str]]) -> list[dict[str, str]]:
    """The creatures to store so that the collection stays the same when only the `rest` of a career is left."""
    staying = _found(rest, [])
    going = [each for key, each in _found(career, kept).items() if key not in staying]
    return [{name: getattr(each, name) for name in SHOWN} for each in going]


def _found(career: Career, kept: list[dict[str, str]]) -> dict[str, Creature]:
    met, caught = career.different("met"), career.different("caught")
    found: dict[str, Creature] = {}
    for each in _creatures(Q(world__in={record.world_id for record in career.records})):
        if each.key in caught if each.kind == "wild" else each.pk in met:
            found.setdefault(each.key, each)
    return found | {each["key"]: Creature(**each) for each in kept if each["key"] not in found}


def _creatures(which: Q) -> list[Creature]:
    return list(Creature.objects.filter(which).order_by("level", "pk").only(*SHOWN))
