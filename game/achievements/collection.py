"""A player's collection: the creatures and events found, and those still to find, story by story."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import NamedTuple

from django.db.models import Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from game.achievements.career import Career
from game.art.gallery import colour_address
from game.content.sceneries import ROAMING_EVENTS, SCENERIES, Gamble
from game.models import Creature, Story, World
from game.rules.catalogue import FIRST_STORY
from game.words.foe_names import foe_title
from game.words.meeting import event_key

# On a shelf. A teacher's world can hold thousands, and without JavaScript a browser fetches every picture at once.
MOST_SILHOUETTES, MOST_GAPS = 4, 30
SHOWN = ("key", "kind", "name", "picture", "element")  # the only fields that a shelf shows or stores
CAUGHT, MONSTERS, BOSSES, EVENTS = SHELVES = (
    gettext_noop("Creatures caught"),
    gettext_noop("Monsters met"),
    gettext_noop("Bosses met"),
    gettext_noop("Odd things seen"),
)
SHELF_FOR = {"wild": CAUGHT, "monster": MONSTERS, "foe": MONSTERS, "boss": BOSSES}


class Find(NamedTuple):
    key: str  # a creature's stored name, or an event's key
    name: str
    pictured: Creature | Gamble
    plate: str
    is_found: bool

    @property
    def picture(self) -> str:
        """Worked out only if it is shown, since finding one from a name is slow."""
        return self.pictured.shown_picture if isinstance(self.pictured, Creature) else self.pictured.picture

    def address(self) -> str:
        return colour_address(self.picture)


class Shelf(NamedTuple):
    heading: str
    found: list[Find]
    missing: list[Find]

    def size(self) -> int:
        return len(self.found) + len(self.missing)

    def holds_events(self) -> bool:
        return self.heading == EVENTS

    def silhouettes(self) -> list[Find | None]:
        """The first few that are missing, and blanks for the rest."""
        return [each if at < MOST_SILHOUETTES else None for at, each in enumerate(self.missing[:MOST_GAPS])]


class Album(NamedTuple):
    story: Story
    shelves: list[Shelf]

    def found(self) -> int:
        return sum(len(each.found) for each in self.shelves)

    def size(self) -> int:
        return sum(each.size() for each in self.shelves)


def albums(career: Career, kept: list[dict[str, str]], worlds: list[World], met: Collection[str]) -> list[Album]:
    """Creatures are matched by name across copies of a world. `kept` lists those found in runs since deleted.

    The first story's album also holds whatever belongs to no story.
    """
    found = _found(career, kept)
    on_offer = _by_key(Q(world__in=worlds, retired=False))
    rows = Story.objects.filter(Q(world__in=worlds) | Q(pk__in={each.story_id for each in found.values()}))
    story_keys: dict[int | None, str] = {each.pk: each.key for each in rows}
    stories = {"": Story(**FIRST_STORY)}
    for story in rows:
        stories.setdefault(story.key, story)
    finds: dict[tuple[str, str], list[Find]] = defaultdict(list)  # by story and shelf
    for key, each in (found | on_offer).items():
        story_key, creature = story_keys.get(each.story_id, ""), found.get(key, each)
        if shelf := SHELF_FOR.get(creature.kind):
            finds[story_key, shelf].append(_find_of(creature, key in found))
    for story_key, find in _events(stories, met, any(each.crossroads for each in worlds)):
        finds[story_key, EVENTS].append(find)
    every = (
        Album(story, [_shelf(heading, finds[key, heading]) for heading in SHELVES if finds[key, heading]])
        for key, story in stories.items()
    )
    return [each for each in every if each.found() or (each.shelves and not each.story.retired)]


def _find_of(creature: Creature, is_found: bool) -> Find:
    plate = "dungeon" if creature.in_dungeon else creature.element or "road"
    return Find(creature.name, foe_title(creature.name) if is_found else "", creature, plate, is_found)


def _events(stories: dict[str, Story], met: Collection[str], are_on_offer: bool) -> Iterator[tuple[str, Find]]:
    """Each goes under the first story that has it."""
    listed = set()
    for story_key, story in stories.items():
        for key, event in (SCENERIES[story.scenery].events | ROAMING_EVENTS).items():
            is_found = event_key(key) in met
            if key not in listed and (is_found or are_on_offer):
                listed.add(key)
                yield story_key, Find(key, _(event.title), event, "road", is_found)


def _shelf(heading: str, finds: list[Find]) -> Shelf:
    return Shelf(heading, [each for each in finds if each.is_found], [each for each in finds if not each.is_found])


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


def _by_key(which: Q) -> dict[str, Creature]:
    first: dict[str, Creature] = {}
    for each in _creatures(which):
        first.setdefault(each.key, each)
    return first


def _creatures(which: Q) -> list[Creature]:
    return list(Creature.objects.filter(which).order_by("level", "pk").only(*SHOWN, "story"))
