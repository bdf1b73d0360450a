import pytest

from game.rules.areas import areas_of
from game.rules.encounters import ENCOUNTERS, Encounter, register
from game.rules.options import Option
from game.words import vocabulary
from tests.rules.table import begin, play


class Hiccup(Encounter):
    """Cuts in after every turn but its own."""

    name = stream = "hiccup"
    actions = {"swallow": lambda run, dice: (run.resume(), run.tell("swallowed"))}

    def serial(self, run):
        return 0

    def options(self, run):
        return [Option("swallow")]

    def after_any_turn(self, run, dice):
        if run.events[0]["type"] != "swallowed":
            run.interrupt(self.name)


@pytest.fixture(autouse=True)
def hiccups(monkeypatch):
    monkeypatch.setitem(ENCOUNTERS, "hiccup", Hiccup())


def test_interruptions_are_settled_latest_first_each_with_its_own_notes():
    run = begin("town")
    play(run, "descend")
    run.notes["which"] = "first"
    run.interrupt("hiccup", which="second")
    seen = []
    while run.player.menu == "hiccup":
        seen.append(run.notes["which"])
        play(run, "swallow")
    assert (seen, run.player.menu, run.player.interruptions) == (["second", "first"], "duel", [])


def test_a_run_that_has_ended_is_not_interrupted():
    run = begin("road", step_limit=1)
    play(run, "north")
    assert (run.player.ending, run.player.menu) == ("steps", "main")


def test_an_interrupted_fight_keeps_its_area_when_that_is_switched_off():
    run = begin("adventure")
    play(run, "descend")
    run.world.has_dungeon = False
    assert "dungeon" in areas_of(run)


def test_a_name_or_an_event_cannot_be_registered_twice():
    class Copycat(vocabulary.Words):
        menu = "duel"

    with pytest.raises(ValueError, match="'hiccup' already"):
        register(Hiccup)
    with pytest.raises(ValueError, match="words already: duel"):
        vocabulary.register(Copycat)
