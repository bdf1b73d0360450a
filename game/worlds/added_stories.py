"""Gives the built-in stories to copies of The Quest that were made before there were any."""

from collections.abc import Iterable
from typing import Any

from django.db import transaction

from game.content import read
from game.models import Creature, Scene, Story, World
from game.text import fold
from game.worlds.built_in_worlds import FIRST_WORLD, built_in, story_rows
from game.worlds.dumps import Draft, Dump, load


def add_to_stored_worlds() -> None:
    """For the worlds that an upgrade marked, once they have crossroads. It changes nothing that is in them."""
    for pk in World.objects.filter(lacks_stories=True, crossroads=True).values_list("pk", flat=True):
        with transaction.atomic():
            for world in World.objects.filter(pk=pk, lacks_stories=True).lock():
                _add(world, load(built_in(FIRST_WORLD)))
                World.objects.filter(pk=pk).update(lacks_stories=False)


def _add(world: World, quest: Draft) -> None:
    items = {item.key: item for item in world.items.all()}
    for creature in quest.creatures:
        creature.drop = creature.drop and items.get(creature.drop.key)
    creatures = [each for each in quest.creatures if each.story or each.is_unusual]
    tables: dict[Any, list[Any]] = {
        Story: quest.stories,
        Creature: creatures,
        Scene: [each for each in quest.scenes if each.story],
    }
    for model, rows in tables.items():
        taken = set(model.objects.filter(world=world).values_list("key", flat=True))
        for row in rows:
            row.world = world
        model.objects.bulk_create(row for row in rows if row.key not in taken)


def added_to_file(data: Dump) -> Dump:
    """For a file from before there were stories. A copy of The Quest is known by any of its bosses."""
    tables = {table: data.get(table, []) for table in ("items", "stories", "creatures", "scenes")}
    if not data.get("crossroads") or tables["stories"] or not all(isinstance(each, list) for each in tables.values()):
        return data
    if not _keys(each for each in read(FIRST_WORLD)["creatures"] if each["kind"] == "boss") & _keys(
        tables["creatures"]
    ):
        return data
    added = story_rows()
    items = _keys(tables.pop("items"))
    for creature in added["creatures"]:
        if fold(creature.get("drop", "")) not in items:
            creature.pop("drop", None)
    taken = {table: _keys(rows) for table, rows in tables.items()}
    return data | {
        table: [*rows, *(row for row in added[table] if fold(row["name"]) not in taken[table])]
        for table, rows in tables.items()
    }


def _keys(rows: Iterable[Any]) -> set[str]:
    """The rows have not been checked yet."""
    return {fold(row["name"][:60]) for row in rows if isinstance(row, dict) and isinstance(row.get("name"), str)}
