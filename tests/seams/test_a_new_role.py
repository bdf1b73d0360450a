"""A role that is only subclassed and listed works on every page, and for the bots."""

import pytest

from game.balance.simulator import play_one
from game.models import World
from game.roles import ROLES, Blow, Effect, Knight, Role
from tests.rules.table import built_in


class Bard(Role):
    name, key, title, picture = "bard", "b", "Bard", "hood"
    pitch = special_rule = shopping_tip = "La."
    special_move, special_cost = "Sing", 1
    start, gain_per_ten_levels = Knight.start, Knight.gain_per_ten_levels
    obstacles = {"tone_deaf": "It has no ear for music"}
    chances = {"encore": "Getting an encore"}

    def __init__(self, effect, **attributes):
        self.effect = effect
        vars(self).update(attributes)

    def use_special_move(self, me, opponent, dice):
        return self.effect(dice)


def loud(dice):
    return Effect(Blow("Volume", 5, dice.between("damage", 1, 3), 1, 0))


def lucky(dice):
    return loud(dice) if dice.chance("encore", 40) else Effect()


BARDS = [
    (Bard(loud), "6–8 damage, 1 Mana", "Volume 5 + roll"),
    (Bard(lambda dice: Effect(slips_past=True)), "slips past, 1 Mana", "You tiptoe past"),
    (Bard(lambda dice: Effect(), special_cost=0), "0 Mana", "Sing! Nothing happens."),
    (Bard(lambda dice: loud(dice)._replace(sleep=1)), "6–8 damage, it sleeps 1 round, 1 Mana", "loses 1 round."),
    (Bard(lucky), "0–6 damage, 1 Mana", "Sing!"),
    (Bard(lucky, special_odds=lambda *_: 40), "40%, 6 damage, 1 Mana", "Sing!"),
    (Bard(loud, special_obstacle=lambda _: "tone_deaf"), "It has no ear for music", "It has no ear for music."),
    (Bard(loud, special_obstacle=lambda _: "undeclared"), "Not possible now", "Not possible now."),
]


@pytest.mark.slow
@pytest.mark.parametrize(("bard", "hint", "outcome"), BARDS, ids=[hint for _, hint, _ in BARDS])
def test_its_move_is_described_played_and_told(player, monkeypatch, bard, hint, outcome):
    monkeypatch.setitem(ROLES, "bard", bard)
    duel = player.start("town", role="b").choose("descend")
    assert duel.texts("#choice-special .hint") == [hint]
    assert outcome in duel.type("sing").text
    for policy in ("careful", "random"):
        assert play_one(built_in("town", step_limit=6), "bard", policy, "1").ending


@pytest.mark.slow
def test_it_reaches_the_board_the_rules_and_the_dice_report(player, monkeypatch):
    monkeypatch.setitem(ROLES, "bard", Bard(lucky))
    World.objects.update(monster_percent=200)
    page = player.start("town", role="bard").choose("descend").choose("special")
    assert "Getting an encore" in page.link("Dice").text
    assert "Sing (1 Mana): La." in page.link("Rules").text
    assert "Bard · still playing · you" in player.get("/worlds/town/leaderboard/?role=bard").text


def test_a_journal_outlives_its_role(player, monkeypatch):
    monkeypatch.setitem(ROLES, "bard", Bard(lambda dice: Effect()))
    page = player.start("town", role="bard").choose("descend").choose("special")
    monkeypatch.undo()
    assert "Special move! Nothing happens." in page.link("Journal").text
