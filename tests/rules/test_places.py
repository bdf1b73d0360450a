"""Campfires, pedlars and events."""

import pytest

from game.content.sceneries import GAMBLES
from game.rules import pedlar
from game.rules.options import Reason
from tests.rules.table import NO, YES, option, play, refusal
from tests.rules.trail import choices, go, hint, quest


def at(kind, steps=0, **named):
    run = quest()
    run.player.steps = steps
    go(run, kind, **named)
    return run


def test_resting_heals_what_its_button_says():
    run = at("campfire")
    assert hint(run, "rest") == "You are not tired"
    run.player.health, run.player.mana = 5, 0
    assert hint(run, "rest") == "+16 Health, +4 Mana"
    play(run, "rest")
    assert (run.player.health, run.player.mana, run.player.menu) == (21, 4, "main")


def test_training_lasts():
    run = at("campfire")
    before = run.attributes
    play(run, "train")
    run.refit()
    assert run.attributes == before._replace(strength=before.strength + 1, intellect=before.intellect + 1)


@pytest.mark.parametrize(("steps", "score"), [(0, 4), (5, 4), (8, 8), (19, 12)])
def test_a_story_scores_by_chapter(steps, score):
    run = at("campfire", steps)
    play(run, "story")
    assert run.player.score == score


def rich_at_a_pedlar(gold=3000):
    run = quest()
    run.player.gold = gold
    go(run, "pedlar")
    return run


def test_a_pedlar_has_three_wares_that_suit_the_purse_and_each_sells_once():
    run = rich_at_a_pedlar()
    wares = pedlar.wares(run)
    assert choices(run) == ["first", "second", "third", "leave"]
    assert [item.is_gear for item in wares.values()] == [True, True, False]
    assert all(item.price <= 3000 for item in wares.values())
    play(run, "first")
    assert wares["first"] in run.worn.values()
    assert run.player.gold == 3000 - wares["first"].price
    assert refusal(run, "first") == Reason("sold_out")
    play(run, "leave")
    assert (run.player.menu, run.player.steps) == ("main", 1)


def test_a_pedlar_says_why_not():
    run = rich_at_a_pedlar()
    wares = pedlar.wares(run)
    run.player.gold = wares["first"].price - 40
    assert refusal(run, "first") == Reason("gold_short", 40)
    run.player.gold = wares["first"].price
    assert not option(run, "first").blocked
    wares["second"].retired = True
    assert refusal(run, "second") == Reason("not_sold")
    run.stow(wares["third"], 5 - run.held(wares["third"]))
    assert refusal(run, "third") == Reason("carry_limit", 5)


def test_a_ware_that_is_deleted_leaves_the_others_in_their_places():
    run = rich_at_a_pedlar()
    del run.catalogue.items[pedlar.wares(run)["first"].pk]
    assert choices(run) == ["second", "third", "leave"]


@pytest.mark.parametrize(("roll", "gold", "health"), [(50, 500, 41), (51, 100, 33)])
def test_a_gamble_has_the_odds_and_stakes_on_its_button(roll, gold, health):
    run = at("event", event="chest")
    assert hint(run, "gamble") == "50%: +400 gold. Or else −8 Health."
    play(run, "gamble", gamble=roll)
    assert (run.player.gold, run.player.health, run.player.menu) == (gold, health, "main")


def test_a_stake_is_paid_either_way_and_grows_with_the_prize():
    for roll, score in ((YES, 10), (NO, 0)):
        run = at("event", 8, event="well")
        assert hint(run, "gamble") == "Costs 60 gold. 75%: +10 score. Or else nothing."
        play(run, "gamble", gamble=roll)
        assert (run.player.gold, run.player.score) == (40, score)


def test_a_stake_must_be_in_the_purse():
    run = at("event", event="well")
    run.player.gold = 29
    assert refusal(run, "gamble") == Reason("gold_short", 1)


@pytest.mark.slow
@pytest.mark.parametrize("event", GAMBLES)
def test_no_event_ends_a_run_or_leaves_a_debt_and_each_has_a_safe_way_out(event):
    for choice, bet in GAMBLES[event].bets.items():
        run = at("event", event=event)
        run.player.health, run.player.mana, run.player.gold = 1, 0, bet.stake
        assert not option(run, "safe").blocked
        play(run, choice, **{} if choice == "safe" else {"gamble": NO})
        assert run.player.health >= 1
        assert min(run.player.mana, run.player.gold) >= 0
        assert run.player.menu == "main"


@pytest.mark.slow
@pytest.mark.parametrize("event", GAMBLES)
def test_every_win_gives_something(event):
    def figures(run):
        player = run.player
        return (
            player.health,
            player.mana,
            player.gold,
            player.score,
            player.experience,
            player.potions,
            *run.attributes,
        )

    for choice in GAMBLES[event].bets:
        run = at("event", event=event)
        run.player.health, run.player.mana = 10, 0
        before = figures(run)
        play(run, choice, **{} if choice == "safe" else {"gamble": YES})
        assert any(map(int.__gt__, figures(run), before))
