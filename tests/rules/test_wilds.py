from copy import deepcopy

import pytest

from game.rules import wilds
from tests.factories import CreatureFactory
from tests.rules.table import begin, built_in, option, play, refusal


def facing(hp=100, max_hp=100, world="wilds"):
    run = begin(world)
    play(run, "search", search=1, hp=max_hp, species=0)
    run.facing.hp = hp
    return run


@pytest.mark.parametrize("roll", range(1, 11))
def test_a_search_finds_on_a_roll_below_6(roll):
    run = begin("wilds")
    assert play(run, "search", search=roll) == ["found" if roll < 6 else "found_nothing"]
    assert run.player.steps == 1


def test_wild_hp_runs_from_50_to_100():
    assert [facing(hp, hp).facing.max_hp for hp in (50, 100)] == [50, 100]
    for outside in (49, 101):
        with pytest.raises(AssertionError, match="from 50 to 100"):
            facing(outside, outside)


@pytest.mark.parametrize(
    ("hp", "max_hp", "percent"),
    [(100, 100, 0), (99, 100, 10), (50, 100, 10), (49, 100, 20), (30, 75, 20), (10, 100, 90), (9, 100, 100)],
)
def test_check_values_for_the_catch_chance(hp, max_hp, percent):
    run = facing(hp, max_hp)
    assert option(run, "catch").odds == percent
    caught = [play(deepcopy(run), "catch", catch=roll) == ["caught"] for roll in range(1, 11)]
    assert caught == [roll * hp < max_hp for roll in range(1, 11)]
    assert sum(caught) * 10 == percent


def test_a_potion_is_kept_at_100_and_heals_95_to_100():
    run = begin("wilds")
    assert (run.player.companion_hp, run.player.potions) == (100, 10)
    assert refusal(run, "potion").key == "companion_full"
    for before, after in [(95, 100), (50, 70)]:
        run.player.companion_hp = before
        play(run, "potion")
        assert run.player.companion_hp == after
    assert run.player.potions == 8
    run.player.potions = 0
    assert refusal(run, "potion").key == "no_potions"


def test_a_creature_hits_back_only_if_it_still_stands():
    run = facing(30, 100)
    play(run, "fight", damage=10, wild_damage=20)
    assert (run.facing.hp, run.player.companion_hp) == (20, 96)
    assert play(run, "fight", damage=20) == ["companion_hit", "knocked_out"]
    assert (run.player.menu, run.player.companion_hp, run.player.score) == ("main", 96, 1)


def test_the_run_ends_when_the_companion_faints():
    run = facing()
    run.player.companion_hp = 1
    play(run, "fight")
    assert (run.player.ending, run.player.companion_hp) == ("fainted", 0)


def test_fleeing_always_works():
    assert play(facing(), "flee") == ["left_wild"]


def test_a_new_species_scores_more_than_a_repeat():
    run = facing(1)
    play(run, "catch")
    assert run.player.score == 18
    play(run, "search", search=1, species=0)
    run.facing.hp = 1
    play(run, "catch")
    assert (run.player.score, len(run.new_rows)) == (28, 2)


def test_each_miss_lowers_the_catch_down_to_a_knock_out():
    run, worth = facing(), []
    for _ in range(8):
        play(run, "catch")
        worth.append(wilds.catch_worth(run))
    assert worth == [15, 12, 9, 6, 3, 1, 1, 1]


@pytest.mark.parametrize(("world", "strikes"), [("wilds", False), ("adventure", True)])
@pytest.mark.parametrize("choice", ["catch", "potion"])
def test_the_switch_for_striking_back(world, strikes, choice):
    run = facing(world=world)
    run.player.companion_hp = 50
    assert ("wild_hit" in play(run, choice)) == strikes


@pytest.mark.parametrize(("mine", "theirs"), [("fire", "leaf"), ("leaf", "water"), ("water", "fire")])
def test_each_kind_is_strong_against_one_other(mine, theirs):
    run = facing()
    run.companion, run.facing.element = CreatureFactory.build(element=mine), theirs
    assert (wilds.companion_damage(run, 10), wilds.wild_damage(run, 10)) == (15, 10)


def test_there_is_a_starter_of_each_kind():
    assert {starter.element for starter in built_in("wilds").starters} == {"fire", "water", "leaf"}
