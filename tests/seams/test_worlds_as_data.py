import json

import pytest

from game import content
from game.balance.simulator import play_one
from game.models import Classroom, Creature, Item, World
from game.turns.catalogues import catalogue_of
from game.worlds import built_in_worlds
from game.worlds.dumps import InvalidWorld, copy_world, dump, dump_of_plan, load
from tests.admin.pages import bulk, edit

HAT = {"name": "Hat", "kind": "helm", "price": 5}


@pytest.mark.slow
@pytest.mark.parametrize("key", content.read("worlds"))
def test_a_world_plays_the_same_from_its_file_its_rows_and_a_copy(worlds, key):
    catalogues = [
        load(built_in_worlds.built_in(key)).catalogue(),
        load(json.loads(json.dumps(dump(worlds[key]) | dump_of_plan(worlds[key])))).catalogue(),
        catalogue_of(worlds[key]),
        catalogue_of(copy_world(worlds[key], None)),
    ]
    assert len({play_one(catalogue, "thief", "careful", "1") for catalogue in catalogues}) == 1


def test_a_copy_has_every_value_and_nothing_of_its_sources_place(worlds, classroom):
    World.objects.update(visible=False, step_limit=None, wild_strikes_back=False, start_gold=0)
    Item.objects.filter(kind="helm").update(retired=True)
    Creature.objects.filter(level=2).update(armour=0, drop_chance=0, description="")
    source = World.objects.get(slug="adventure")
    copy = World.objects.get(pk=copy_world(source, classroom).pk)
    assert dump(copy) == dump(source)
    assert (copy.visible, copy.built_in, copy.classroom, copy.seasons.count()) == (True, "", classroom, 1)
    assert (copy.items.filter(retired=True).exists(), copy.creatures.filter(armour=0).exists()) == (True, True)
    assert set(copy.creatures.exclude(drop=None).values_list("drop__world", flat=True)) == {copy.pk}


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"name": ""}, "The world, name: This field cannot be blank"),
        ({"ambush_chance": 101}, "The world, ambush_chance: Ensure this value is less than or equal to 100"),
        ({"ambush_chance": 1.5}, "The world, ambush_chance: This is the wrong kind of value"),
        ({"start_score": False}, "The world, start_score: This is the wrong kind of value"),
        ({"wild_hp_min": 200}, "The world, wild_hp_min: The least .200. cannot be above"),
        ({"slug": "mine"}, "The world, slug: There is no such field"),
        ({"items": 3}, "“items” must be a list of rows"),
        ({"items": [HAT, {"name": "Cap", "kind": "helm"}]}, "Row 2 of items, “Cap”, price: This field cannot be null"),
        ({"items": [{"name": "Cap", "price": 1}]}, "Row 1 of items, “Cap”, kind: This field cannot be blank"),
        ({"items": [HAT, HAT | {"name": "HAT "}]}, "Row 2 of items, “HAT ”: This name is listed twice"),
        ({"items": [HAT | {"kind": "consumable", "armour": 1}]}, "armour: A consumable can only restore"),
        ({"creatures": [{"name": "Imp", "drop": "Hat"}]}, "“Imp”, drop: A drop must be an item in this world"),
        ({"scenes": [{"name": "Tree", "picture": "no-such"}]}, "picture: There is no picture called"),
    ],
)
def test_a_fault_is_named_with_its_place(data, message):
    with pytest.raises(InvalidWorld, match=message):
        load({"name": "Mine"} | data)


@pytest.mark.slow
def test_a_world_that_was_spoilt_behind_the_admins_back_is_refused_with_the_cause(teacher, owner, worlds, class_world):
    Item.objects.filter(name="HP Potion").update(price=-1)
    pages = [
        teacher.get("/teach/classes/new/").submit(name="8C"),
        bulk(owner, "copy_publicly", [worlds["town"]]),
        edit(teacher, class_world, _preview="Preview"),
    ]
    assert ["“HP Potion”, price: Ensure this value is greater" in page.text for page in pages] == [True] * 3
    assert (Classroom.objects.count(), World.objects.count()) == (1, len(worlds) + 1)
