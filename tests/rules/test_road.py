from fractions import Fraction

import pytest

from game.roles import ROLES
from game.words.narration import line
from tests.rules.table import NO, YES, begin, built_in, option, play, refusal


def ambushed(role="knight"):
    run = begin("road", role)
    play(run, "north", ambush=YES)
    return run


@pytest.mark.parametrize("direction", ["north", "south", "east", "west"])
def test_a_quiet_move_scores_one_and_takes_a_step(direction):
    run = begin("road")
    assert play(run, direction, ambush=21) == ["quiet"]
    assert (run.player.score, run.player.steps, run.player.turn, run.player.menu) == (1, 1, 1, "main")


def test_an_ambush_comes_on_20_faces_in_100():
    run = begin("road")
    assert play(run, "north", ambush=20) == ["ambushed"]
    assert (run.player.score, run.player.menu) == (0, "ambush")


def test_the_road_has_exactly_its_four_scenes_and_three_foes():
    road = built_in("road")
    scenes = ["Nothing here…", "Nice trees around here…", "Interesting cottage there…", "Potty break…"]
    assert [scene.name for scene in road.scenes] == scenes
    assert [foe.name for foe in road.cast.foes] == ["zombie", "bandit", "lobbyist"]


@pytest.mark.parametrize(("roll", "score", "menu"), [(50, 1, "main"), (51, 0, "battle")])
def test_running_works_half_the_time(roll, score, menu):
    run = ambushed()
    play(run, "run", run=roll)
    assert (run.player.score, run.player.menu) == (score, menu)


def test_the_special_move_only_calls_to_battle():
    run = ambushed()
    assert play(run, "special") == ["called_to_battle"]
    assert (run.player.menu, run.player.health, run.player.score) == ("battle", 10, 0)


@pytest.mark.parametrize("role", ROLES)
@pytest.mark.parametrize(("roll", "score", "health"), [(60, 2, 10), (61, 0, 9)])
def test_every_role_wins_60_battles_in_100(role, roll, score, health):
    run = ambushed(role)
    play(run, "special")
    assert play(run, "continue", battle=roll)[-1] == "status"
    assert (run.player.score, run.player.health) == (score, health)
    assert line(run.events[0]).text.startswith(f"{ROLES[role].special_move}! ")


def test_the_tenth_lost_battle_ends_the_run():
    run = begin("road")
    for _ in range(10):
        assert not run.player.ending
        play(run, "north", ambush=YES)
        play(run, "special")
        play(run, "continue", battle=NO)
    assert (run.player.ending, run.player.health) == ("died", 0)
    assert refusal(run, "north").key == "run_over"


def outcomes(tactic):
    """Each way that one move can go, as its chance, score and Health lost, by the odds on the buttons."""
    for ambush, escapes, wins in [(NO, NO, NO), (YES, YES, NO), (YES, NO, YES), (YES, NO, NO)]:
        run, chance = begin("road"), Fraction(1)
        for menu, choice, purpose, roll in [
            ("main", "north", "ambush", ambush),
            ("ambush", tactic, "run", escapes),
            ("battle", "continue", "battle", wins),
        ]:
            if run.player.menu == menu and choice == "special":
                chance *= escapes == NO
                play(run, choice)
            elif run.player.menu == menu:
                odds = Fraction(option(run, choice).odds) / 100
                chance *= odds if roll == YES else 1 - odds
                play(run, choice, **{purpose: roll})
        yield chance, run.player.score, 10 - run.player.health


@pytest.mark.parametrize(("tactic", "moves", "score"), [("special", 125, 130), ("run", 250, 255)])
def test_check_values_exactly(tactic, moves, score):
    ways = list(outcomes(tactic))
    assert sum(chance for chance, _, _ in ways) == 1
    assert 10 / sum(chance * lost for chance, _, lost in ways) == moves
    assert moves * sum(chance * points for chance, points, _ in ways) == score
