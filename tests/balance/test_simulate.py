"""Small, seeded samples that notice a lost balance. docs/balance.md has the full figures."""

import json
from functools import cache
from io import StringIO
from statistics import fmean

import pytest
from django.core.management import CommandError, call_command

from game.balance.simulator import play_one, summarise
from game.models import Player
from game.roles import ROLES
from tests.rules.table import built_in


@cache
def rows(world, policy="careful", only="", runs=15):
    catalogue = built_in(world)
    return [
        summarise(role, policy, [play_one(catalogue, role, policy, f"{role}{n}", only) for n in range(runs)])
        for role in ROLES
    ]


def mean(*args, figure="mean_score", **options):
    return fmean(row[figure] for row in rows(*args, **options))


@pytest.mark.parametrize(("policy", "moves", "score"), [("fight", 125, 130), ("run", 250, 255)])
@pytest.mark.slow
def test_the_roads_check_values(policy, moves, score):
    three_errors = 3 * 0.32 / 400**0.5  # a run's length varies by about a third
    assert mean("road", policy, runs=100) == pytest.approx(score, rel=three_errors)
    assert mean("road", policy, runs=100, figure="mean_steps") == pytest.approx(moves, rel=three_errors)


@pytest.mark.slow
def test_care_and_variety_pay_in_the_adventure():
    assert mean("adventure") > 2 * mean("adventure", "random")
    assert all(mean("adventure") > 1.15 * mean("adventure", only=area) for area in ("road", "dungeon", "wilds"))
    assert mean("adventure", figure="early_deaths") < 0.05


@pytest.mark.slow
def test_care_pays_in_town():
    assert mean("town") > 1.25 * mean("town", only="attack")
    assert mean("town", figure="early_deaths") < 0.05


@pytest.mark.slow
@pytest.mark.parametrize("trick", ["sneak", "steal", "stall"])
def test_no_single_trick_wins_for_any_role(trick):
    # Role by role: a mean over all four hides a trick that only one of them has.
    for careful, tricky in zip(rows("town"), rows("town", trick), strict=True):
        assert tricky["mean_score"] < careful["mean_score"] + 2 * careful["score_error"], careful["role"]


def simulate(*arguments):
    out = StringIO()
    call_command("simulate", *arguments, "--runs", "3", stdout=out)
    return out.getvalue()


@pytest.mark.slow
def test_the_command_gives_a_row_for_each_role_and_saves_nothing(worlds):
    found = json.loads(simulate("adventure", "--json"))
    assert [(row["role"], row["policy"], row["runs"]) for row in found] == [(role, "careful", 3) for role in ROLES]
    assert all(row["mean_score"] > 0 and row["mean_steps"] > 0 for row in found)
    assert len(simulate("wilds", "--role", "Thief").splitlines()) == 2
    assert not Player.objects.exists()


@pytest.mark.slow
def test_the_seed_decides_the_result(worlds):
    assert simulate("road", "--seed", "1") == simulate("road", "--seed", "1") != simulate("road", "--seed", "2")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["nowhere"], "no world called"),
        (["town", "--policy", "fight"], "needs the road"),
        (["road", "--only", "wilds"], "needs the wilds"),
    ],
)
def test_the_command_explains_what_it_cannot_do(worlds, arguments, message):
    with pytest.raises(CommandError, match=message):
        simulate(*arguments)
