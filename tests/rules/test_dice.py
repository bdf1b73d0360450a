import random
from collections import Counter
from statistics import correlation

import pytest

from game.balance.bots import POLICIES
from game.dice import QuickDice, SeededDice
from game.rules import menus
from game.rules.run import Run
from tests.rules.table import built_in

AREAS = {"road": "ambush", "dungeon": "monster", "wilds": "search"}
SAMPLE = 4000
MOST_CORRELATION = 3.9 / SAMPLE**0.5  # independent streams pass 9,999 times in 10,000
MOST_CHI_SQUARED = 33.7  # the same, for ten faces


def roll(seed, area, encounter, purpose="x"):
    dice = SeededDice(str(seed), {})
    dice.enter(area, encounter)
    return dice.between(purpose, 1, 10)


def chi_squared(faces):
    counts, expected = Counter(faces), len(faces) / 10
    assert set(counts) == set(range(1, 11))
    return sum((count - expected) ** 2 / expected for count in counts.values())


def test_rolls_never_change_between_releases():
    """Runs in progress and open contests depend on this."""
    assert [roll("seed", "road", move, "ambush") for move in range(1, 11)] == [8, 10, 2, 9, 7, 4, 3, 8, 6, 5]


def test_a_second_try_gets_a_new_roll_even_after_a_reload():
    counts, faces = {}, []
    for _ in range(50):
        dice = SeededDice("seed", counts)
        dice.enter("wilds", 1)
        faces.append(dice.between("catch", 1, 10**9))
    assert len(set(faces)) == 50


def test_a_chance_is_remembered_with_its_odds():
    dice = SeededDice("seed", {})
    dice.enter("wilds", 7)
    face, hit = dice.at_most("catch", 3, 10)
    assert [chance[:4] for chance in dice.chances] == [("catch", 30, face <= 3, 7)]
    assert hit == (face <= 3)


@pytest.mark.parametrize(("area", "purpose"), AREAS.items())
def test_a_stream_is_uniform_along_a_run_and_across_neighbouring_seeds(area, purpose):
    along = [roll(1, area, encounter, purpose) for encounter in range(SAMPLE + 1)]
    across = [roll(seed, area, 1, purpose) for seed in range(SAMPLE + 1)]
    neighbour = [roll(2, area, encounter, purpose) for encounter in range(SAMPLE + 1)]
    assert max(chi_squared(along), chi_squared(across)) < MOST_CHI_SQUARED
    for first, second in [(along[1:], along[:-1]), (across[1:], across[:-1]), (along, neighbour)]:
        assert abs(correlation(first, second)) < MOST_CORRELATION
    assert abs(correlation(along[1:], neighbour[:-1])) < MOST_CORRELATION  # as with seed + encounter


@pytest.mark.parametrize(("one", "other"), [("road", "dungeon"), ("road", "wilds"), ("dungeon", "wilds")])
def test_the_areas_streams_are_uncorrelated(one, other):
    streams = ([roll(seed, area, 1) for seed in range(SAMPLE)] for area in (one, other))
    assert abs(correlation(*streams)) < MOST_CORRELATION


def test_the_simulators_dice_are_uniform():
    dice = QuickDice("seed")
    assert chi_squared([dice.between("x", 1, 10) for _ in range(SAMPLE)]) < MOST_CHI_SQUARED


@pytest.mark.slow
def test_one_seed_gives_everyone_the_same_encounters_whatever_they_choose():
    catalogue, met, shared = built_in("adventure", start_health=200), {}, 0
    for number in range(16):
        run = Run.begin(catalogue, random.Random(number).choice(["knight", "thief", "wizard", "healer"]), None)
        player = run.player
        for move in POLICIES["random" if number % 2 else "careful"](run, QuickDice(str(number)), ""):
            menus.play(run, move, SeededDice("contest", player.roll_counts))
            where = {"descend": player.floor, "search": player.searches}.get(move.choice, player.moves)
            if move.menu == "main" and move.choice != "potion":
                area = move.choice if move.choice in ("descend", "search") else "move"
                what = (run.foe.name, run.foe.max_hp) if run.foe else run.events[0].get("scene")
                shared += (area, where) in met
                assert met.setdefault((area, where), what) == what
            if player.ending:
                break
    assert shared > 500
