"""A spark goes only where it can help, and an answer that scores nothing says so."""

import pytest

from game.words.choices import button
from game.words.narration import in_brief
from tests.questions.quiz import quiz, reply, topic_of, turn
from tests.rules.table import YES, begin, option, play


def shown(run, choice):
    found = button(run, run.player.menu, option(run, choice), 1)
    return found.hint.partition(" chance")[0].partition(" to win")[0], found.sparked


@pytest.mark.parametrize(("hp", "odds", "spends"), [(100, "0%", False), (50, "10% → 19%", True), (9, "100%", False)])
def test_a_catch_that_is_hopeless_or_certain_keeps_the_spark(hp, odds, spends):
    run = begin("wilds")
    play(run, "search", search=YES)
    run.facing.hp, run.facing.max_hp, run.player.sparks = hp, 100, 1
    assert shown(run, "catch") == (odds, spends)
    assert ("spark_in_roll" in play(run, "catch")) == spends
    assert run.player.sparks == 1 - spends


@pytest.mark.parametrize("chance", [0, 100])
def test_so_does_a_battle(chance):
    run = begin("road", battle_chance=chance)
    run.player.sparks = 1
    play(run, "north", ambush=YES)
    assert shown(run, "special") == (f"{chance}%", False)
    play(run, "special")
    play(run, "continue")
    assert run.player.sparks == 1


@pytest.mark.parametrize(("worth", "told"), [(2, [False, True]), (0, [False, False])])
def test_a_right_answer_past_the_count_of_steps_says_that_it_scores_nothing(worth, told):
    run, said = quiz(topic_of("a", 5), world="town", start_health=500, question_score=worth), []
    for choice in ("descend", "defend"):
        turn(run, choice)
        reply(run, True)
        said.append("scores no points" in in_brief(run.events))
    assert (said, run.player.score) == (told, worth)
