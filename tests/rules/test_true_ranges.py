"""Over all perks and bosses, every blow lies in the range that its sign or button showed."""

import re
from itertools import product
from random import Random

import pytest

from game.dice import QuickDice
from game.roles import ROLES, Blow
from game.rules import dungeon, menus, monsters, sparks, town
from game.rules.options import Move
from game.rules.perks import PERKS
from game.words.vocabulary import scene
from tests.rules.table import built_in, play
from tests.rules.trail import BARE, fight, hint, quest

ROUNDS = 6


def last_range(text):
    """A button with a spark reads "7–8 → 14–16 damage"."""
    low, high = re.search(r"(\d+)(?:–(\d+))?", text.rpartition("→")[2]).groups()
    return range(int(low), int(high or low) + 1)


def against(catalogue, boss, perk, random):
    role = PERKS[perk].role or random.choice(list(ROLES))
    run = quest(role, catalogue)
    others = [key for key, each in PERKS.items() if key != perk and each.role in ("", role)]
    run.growth.perks += [perk, *random.sample(others, random.randrange(4))]
    run.player.base_health = run.player.health = 500
    run.player.gold = random.randrange(3000)
    for item in catalogue.shop:
        if not item.is_gear:
            run.stow(item, 1)
    run.refit()
    foe = monsters.at_home(catalogue, boss)
    foe.hp = foe.max_hp = 1000
    dungeon.confront(run, foe, QuickDice(boss.name))
    return run


def any_move(run, random):
    choice = random.choice([each.choice for each in menus.options(run) if not each.blocked])
    if choice != "item":
        return Move("duel", choice)
    usable = [each.item for each in town.ITEM_MENUS["inventory"].options(run) if not each.blocked]
    return Move("inventory", "use", random.choice(usable))


@pytest.mark.slow
@pytest.mark.parametrize("perk", PERKS)
def test_every_blow_lies_in_the_range_that_was_shown(perk):
    catalogue, random, dice = built_in("quest", **BARE), Random(perk), QuickDice(perk)
    taken = dealt = 0
    for boss, _ in product(catalogue.cast.bosses, range(2)):
        run = against(catalogue, boss, perk, random)
        for _ in range(ROUNDS):
            player = run.player
            player.sparks = random.randint(0, sparks.most(run))
            player.mana = random.randint(0, run.attributes.mana)
            player.health = random.choice((150, 500))
            move = any_move(run, random)
            button = hint(run, move.choice) if move.menu == "duel" else ""
            warning = button if move.choice == "defend" else scene(run).sign[2]
            menus.play(run, move, dice)
            for event in run.events:
                if event["type"] == "monster_hit":
                    assert event["damage"] in last_range(warning), (boss.name, run.perks, move)
                    taken += 1
                elif event["type"] == "special_hit" or (event["type"] == "attacked" and not is_critical(event)):
                    assert event["damage"] in last_range(button), (boss.name, run.perks, move)
                    dealt += 1
                elif event["type"] == "attacked":
                    assert button.endswith("% critical")
    assert taken > 20
    assert dealt > 5


def is_critical(event):
    return Blow(*event["blow"]).times > 1


@pytest.mark.parametrize(
    ("role", "perk", "held", "sign"),
    [
        ("knight", "night_light", {"sparks": 0}, "5–7"),
        ("knight", "night_light", {"sparks": 1}, "3–7"),
        ("knight", "night_light", {"sparks": 2}, "1–5"),
        ("wizard", "umbrella", {"mana": 12}, "3–5"),
        ("wizard", "umbrella", {"mana": 8}, "3–8"),
        ("wizard", "umbrella", {"mana": 3}, "6–8"),
    ],
)
def test_the_sign_is_no_wider_than_the_moves_on_offer_make_it(role, perk, held, sign):
    run = fight(role, perk)
    run.bag.clear()
    run.attributes = run.attributes._replace(mana=12, armour=int(role == "knight"))
    vars(run.player).update(held)
    assert scene(run).sign[2] == f"{sign} damage."


@pytest.mark.parametrize("intent", ["heavy", "charge", "bristle"])
def test_hand_up_stops_whatever_would_be_told_as_a_heavy_blow(intent):
    run = fight(perk="hand_up", intent=intent)
    run.player.sparks = 1
    events = play(run, "attack")
    assert "perk_interrupted" in events
    assert "monster_hit" not in events
