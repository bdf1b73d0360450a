import pytest

from game.roles import ROLES
from game.rules import menus
from tests.rules.table import YES, begin, begin_with, play, refusal


def listed(run, menu=None):
    return ", ".join(f"{option.choice} {option.key}".strip() for option in menus.options(run, menu))


@pytest.mark.parametrize(
    ("world", "expected"),
    [
        ("road", "status ?, north n, south s, east e, west w, quit q"),
        ("town", "status ?, inventory i, buy b, sell l, descend d, quit q"),
        ("wilds", "search f, potion p, quit q"),
        (
            "adventure",
            "status ?, north n, south s, east e, west w, inventory i, buy b, sell l, descend d, search f, potion p, "
            "quit q",
        ),
    ],
)
def test_the_main_menu(world, expected):
    assert listed(begin(world)) == expected


def test_the_other_menus():
    road, dungeon, wilds = (begin("adventure") for _ in range(3))
    play(road, "north", ambush=YES)
    assert listed(road) == "special s, run r"
    play(road, "special")
    assert listed(road) == "continue"
    play(dungeon, "descend")
    assert listed(dungeon) == "attack a, special s, defend d, steal t, item i, flee r"
    play(wilds, "search", search=1)
    assert listed(wilds) == "fight a, catch c, potion p, flee r"
    assert listed(wilds, "quit") == "yes y, no n"


@pytest.mark.parametrize("world", ["adventure", "road", "town"])
@pytest.mark.parametrize("role", ROLES)
def test_a_new_character(world, role):
    run = begin(world, role)
    assert (run.player.health, run.player.score, run.player.experience, run.player.gold) == (10, 0, 0, 10_000)
    assert not run.bag
    assert run.player.strategy is ROLES[role]


def test_str_is_the_status_line():
    assert str(begin("road", "thief").player) == "Pip the Thief (Sneak By): Health 10, score 0"


@pytest.mark.parametrize("choice", ["descend", "search", "attack", "status", "dance"])
def test_a_move_that_is_not_on_offer(choice):
    assert refusal(begin("road"), choice).key == "not_on_menu"


def test_the_last_steps_encounter_is_played_to_its_end():
    run = begin("adventure")
    for _ in range(59):
        play(run, "north")
    play(run, "north", ambush=YES)
    assert (run.steps_left, run.player.ending) == (0, "")
    play(run, "run", run=YES)
    assert (run.player.ending, run.player.score) == ("steps", 60)


def test_a_run_ends_at_10000_turns():
    run = begin("road")
    run.player.turn = 9998
    play(run, "north")
    assert not run.player.ending
    play(run, "north")
    assert run.player.ending == "turns"


def test_quitting_works_in_an_encounter():
    run = begin("town")
    play(run, "descend")
    play(run, "yes")
    assert run.player.ending == "quit"
    assert not menus.options(run)


@pytest.mark.parametrize(
    ("choice", "rolls", "event"),
    [
        ("north", {}, "quiet"),
        ("north", {"ambush": YES}, "ambushed"),
        ("descend", {}, "descended"),
        ("search", {"search": 1}, "found"),
    ],
)
def test_a_world_with_no_content_can_be_played(choice, rolls, event):
    assert play(begin_with(), choice, **rolls) == [event]
