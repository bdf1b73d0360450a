"""Small, seeded samples that notice a lost balance. docs/balance.md has the full figures."""

import json
from functools import cache
from statistics import fmean

import pytest
from django.core.management import CommandError

from game.balance.simulator import Setup, play_one
from game.content import difficulties
from game.roles import ROLES
from tests.balance.test_simulate import simulate
from tests.rules.table import built_in

pytestmark = pytest.mark.slow


@cache
def runs(accuracy, policy="careful", only="", prefer="", difficulty="normal", topics=True):
    catalogue = built_in("quest", **difficulties()[difficulty], **{} if topics else {"topics": []})
    return [
        play_one(catalogue, role, policy, f"{role}{n}", only, accuracy, prefer) for role in ROLES for n in range(25)
    ]


def won(*arguments, **named):
    return fmean(each.ending == "won" for each in runs(*arguments, **named))


def mean(figure, *arguments, **named):
    return fmean(getattr(each, figure) for each in runs(*arguments, **named))


def test_knowing_the_answers_wins():
    assert won(90) >= 0.8
    assert 0.4 <= won(60) <= 0.7
    assert won(25) <= 0.2
    assert mean("score", 25) <= 0.6 * mean("score", 90)


@pytest.mark.parametrize("number", [1, 2, 3])
def test_in_each_later_story_knowing_wins_and_no_role_guesses_its_way(number):
    catalogue = built_in("quest")
    setup = Setup(catalogue.playable_stories[number].pk)

    def played(role, accuracy, count):
        return [
            play_one(catalogue, role, "careful", f"{role}{n}", accuracy=accuracy, setup=setup) for n in range(count)
        ]

    knowing = [each for role in ROLES for each in played(role, 90, 25)]
    assert fmean(each.ending == "won" for each in knowing) >= 0.8
    assert 25 <= fmean(each.questions for each in knowing) <= 45
    guessing = [fmean(each.ending == "won" for each in played(role, 25, 60)) for role in ROLES]
    assert fmean(guessing) <= 0.2
    assert max(guessing) <= 0.25  # the aim of 20%, and a standard error for 60 runs


def test_a_quest_fills_a_quarter_of_an_hour():
    assert 25 <= mean("questions", 90) <= 45
    assert mean("turns", 90) <= 180
    assert fmean(each.questions >= 10 for each in runs(25, "random")) >= 0.95


def test_playing_well_matters_too():
    assert won(90, only="attack") <= won(90) - 0.25
    assert mean("score", 90, "dawdle") < mean("score", 90)


@pytest.mark.parametrize("kind", ["campfire", "road", "event", "grass", "pedlar"])
def test_keeping_out_of_fights_scores_less(kind):
    assert mean("score", 90, prefer=kind) < mean("score", 90)


def test_fighting_at_every_chance_wins_less():
    assert won(90, prefer="monster") < won(90)


def test_the_difficulties_are_in_order():
    assert won(60, difficulty="gentle") > won(60) + 0.1
    assert won(60, difficulty="hard") < won(60) - 0.1


def test_it_can_be_won_with_no_topic_on():
    assert mean("questions", 0, topics=False) == 0
    assert won(0, topics=False) > 0.2


def test_the_command_reports_wins(worlds):
    rows = json.loads(simulate("quest", "--accuracy", "100", "--prefer", "jam_jar", "--json"))
    assert [row["won"] for row in rows] == [row["endings"].get("won", 0) / 3 for row in rows]
    assert any(row["won"] for row in rows)
    assert simulate("quest").splitlines()[0].endswith("won")
    with pytest.raises(CommandError, match="never offers"):
        simulate("town", "--prefer", "campfire")
