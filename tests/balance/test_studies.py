from itertools import count

import pytest

from game.balance import studies, warnings
from game.rules.catalogue import Catalogue
from tests.factories import CreatureFactory, ItemFactory, WorldFactory
from tests.rules.table import built_in
from tests.rules.test_properties import odd_world

NEVER = float("inf")


@pytest.fixture(autouse=True)
def small_samples(monkeypatch):
    monkeypatch.setattr(studies, "MOST_SAMPLES", 5)


def test_before_and_after_share_their_seeds():
    town = built_in("town")
    version = (town, town.cast.bosses[3])
    study = studies.study_creature({"before": version, "after": version}, NEVER)
    assert all(before == after for _, (before, after) in study["rows"])
    assert any(0 < before[0] < 100 for _, (before, _) in study["rows"])


@pytest.mark.slow
def test_a_study_watches_the_clock_whatever_the_numbers(monkeypatch):
    for seed in range(25):
        clock = count()
        monkeypatch.setattr(studies, "clock", lambda clock=clock: next(clock))
        catalogue = odd_world(seed)
        studies.study_world({"after": catalogue}, 60)
        studies.study_creature({"after": (catalogue, catalogue.cast.monsters[0])}, 80)
        monkeypatch.undo()
        assert next(clock) < 90


def test_an_unbeatable_monster_is_named():
    titan = CreatureFactory.build(name="Titan", level=2, hp=100_000, power=1000)
    catalogue = Catalogue(WorldFactory.build(step_limit=5), [], [CreatureFactory.build(), titan], [])
    (warning,) = studies.study_world({"after": catalogue}, NEVER)["warnings"]
    assert str(warning).startswith("Nobody beats Titan")


def test_items_that_nobody_can_afford_or_needs():
    items = [
        ItemFactory.build(name="Bargain", price=10, strength=2),
        ItemFactory.build(name="Rip-off", price=20, strength=2),
        ItemFactory.build(name="Trade-off", price=30, strength=3, dexterity=-1),
        ItemFactory.build(name="Plain Hat", price=40, kind="helm"),
        ItemFactory.build(name="Dream", price=10**6, strength=9),
    ]
    found = list(warnings.shop_warnings(Catalogue(WorldFactory.build(), items, [], [])))
    assert [str(each).split(":")[0] for each in found] == [
        "Nobody can afford Dream at 1,000,000 gold",
        "Nobody needs Rip-off",
    ]


@pytest.mark.parametrize(
    ("world", "numbers"),
    [
        ("road", {"ambush_chance": 0}),
        ("road", {"run_chance": 100}),
        ("road", {"battle_chance": 100}),
        ("road", {"battle_damage": 0}),
        ("wilds", {"wild_damage_min": 0, "wild_damage_max": 0}),
        ("wilds", {"wild_hp_min": 5}),
    ],
)
def test_farming_is_warned_of_unless_steps_are_limited(world, numbers):
    assert len(list(warnings.farming_warnings(built_in(world, **numbers)))) == 1
    assert not list(warnings.farming_warnings(built_in(world, step_limit=50, **numbers)))
