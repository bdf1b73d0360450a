"""Small, seeded samples of the aims in docs/balance.md."""

import io
import json
from functools import cache

import pytest
from django.core.management import call_command

from game.balance.raids import MISSING, Plan, play_raid, summarise
from game.roles import ROLES
from game.rules.raid.bosses import BOSSES, LENGTHS, OPEN_TO_ALL

RAIDS = {5: 40, 15: 12, 35: 5}
each_size = pytest.mark.parametrize(
    "size", [pytest.param(5, marks=pytest.mark.slow), 15, pytest.param(35, marks=pytest.mark.slow)]
)


@cache
def fare(size, accuracy=75, **plan):
    samples = {
        boss: [play_raid(boss, Plan(size, accuracy, **plan), str(n)) for n in range(RAIDS[size])] for boss in BOSSES
    }
    return [summarise(boss, outcomes) for boss, outcomes in samples.items()]


def wins(size, accuracy=75, **plan):
    return [row["won"] for row in fare(size, accuracy, **plan)]


@pytest.mark.slow
@each_size
def test_a_class_that_heeds_the_threats_wins_narrowly_in_about_15_answers(size):
    for row in fare(size):
        assert row["won"] >= 0.8
        assert row["health_left"] < 0.5
        assert 13 <= row["mean_answers"] < 19


@pytest.mark.slow
@each_size
def test_striking_alone_does_worse_and_guessing_loses_even_with_a_script(size):
    assert max(wins(size, policy="strike")) <= 0.45
    assert max(wins(size, 25) + wins(size, 25, script="right")) == 0


@pytest.mark.slow
def test_a_script_that_answers_wrongly_costs_little():
    assert min(wins(15, script="wrong")) >= max(wins(15)) - 0.1


@pytest.mark.slow
@each_size
@pytest.mark.parametrize("missing", MISSING)
def test_a_third_of_the_class_can_be_missing(size, missing):
    assert min(wins(size, missing=missing)) >= 0.75


@pytest.mark.slow
@pytest.mark.parametrize("role", ROLES)
def test_one_role_can_win_and_a_mixed_class_does_better(role):
    assert min(wins(15, 90, role=role)) >= 0.8
    margins = [sum(row["won"] * row["health_left"] for row in rows) for rows in (fare(15, role=role), fare(15))]
    assert margins[0] < margins[1]


@pytest.mark.slow
def test_each_of_the_first_bosses_calls_for_most_of_a_different_move():
    rows = fare(15)[:OPEN_TO_ALL]
    most = {aid: max(rows, key=lambda row: row["moves"][aid])["boss"] for aid in ("guard", "mend", "open", "spell")}
    assert len(set(most.values())) == len(most)


@pytest.mark.slow
@pytest.mark.parametrize("length", LENGTHS)
@pytest.mark.parametrize("size", [1, 2, 3, 8, 30])
def test_a_class_that_knows_every_answer_wins_by_striking(size, length):
    assert all(play_raid(boss, Plan(size, 100, length, "strike"), "1").won for boss in BOSSES)


def test_the_command():
    def printed(*arguments):
        call_command("simulate_raid", "--raids=2", "--size=3", *arguments, stdout=(out := io.StringIO()))
        return out.getvalue()

    assert [(row["boss"], row["won"]) for row in json.loads(printed("--json", "--accuracy=0"))] == [
        (boss, 0) for boss in BOSSES
    ]
    assert printed("--accuracy=100").splitlines()[1].split()[:2] == ["golem", "100%"]
    assert printed() == printed() != printed("--seed=2")
