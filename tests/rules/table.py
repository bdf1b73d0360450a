"""Runs in memory, with scripted dice. No test here has a database, so a lazy query in the rules fails it."""

import pickle
from copy import deepcopy
from functools import cache

import pytest

from game.dice import Dice
from game.rules import menus
from game.rules.catalogue import Catalogue
from game.rules.options import Move, Refused
from game.rules.run import Run
from game.worlds import built_in_worlds
from game.worlds.dumps import load
from tests.factories import WorldFactory

YES, NO = 1, 100  # on a percentage roll


class ScriptedDice(Dice):
    """Gives the named rolls, by purpose. Any other lands on its highest face, so a chance fails."""

    def __init__(self, **rolls):
        self.rolls = {purpose.replace("_", " "): face for purpose, face in rolls.items()}
        self.rolled = []

    def between(self, purpose, low, high):
        self.rolled.append(purpose)
        face = self.rolls.get(purpose, high)
        assert low <= face <= high, f"{purpose} is rolled from {low} to {high}"
        return face


@cache
def _checked_once(name, changes):
    return pickle.dumps(load(built_in_worlds.built_in(name) | pickle.loads(changes)))


def built_in(name, **numbers):
    """A fresh copy, since tests change what they are given."""
    return pickle.loads(_checked_once(name, pickle.dumps(numbers))).catalogue()


def begin(world, role="knight", **numbers):
    return Run.begin(built_in(world, **numbers), role, None, name="Pip")


def begin_with(*entries, role="knight", **numbers):
    items, creatures = ([e for e in entries if e._meta.model_name == kind] for kind in ("item", "creature"))
    return Run.begin(Catalogue(WorldFactory.build(**numbers), items, creatures, []), role, None, name="Pip")


def play(run, choice, /, **rolls):
    """Returns the types of the turn's events."""
    dice = ScriptedDice(**rolls)
    menus.play(run, Move("quit" if choice == "yes" else run.player.menu, choice), dice)
    assert set(dice.rolls) <= set(dice.rolled), "a scripted roll was never made"
    return [event["type"] for event in run.events]


def item(run, name):
    return next(each for each in run.catalogue.items.values() if each.name == name)


def item_move(run, choice, name, quantity=1):
    return Move(choice if choice in ("buy", "sell") else "inventory", choice, item(run, name).pk, quantity)


def handle(run, choice, name, quantity=1, **rolls):
    menus.play(run, item_move(run, choice, name, quantity), ScriptedDice(**rolls))


def option(run, choice):
    return next(each for each in menus.options(run) if each.choice == choice)


def state(run):
    player = {name: value for name, value in vars(run.player).items() if name != "_state"}
    bag = {item_id: (row.quantity, row.worn) for item_id, row in run.bag.items()}
    return deepcopy((player, bag, run.foe, run.events, len(run.new_rows)))


def refusal(run, move):
    """The reason, once it is clear that nothing changed and nothing was rolled."""
    before, dice = state(run), ScriptedDice()
    with pytest.raises(Refused) as refused:
        menus.play(run, Move(run.player.menu, move) if isinstance(move, str) else move, dice)
    assert state(run) == before
    assert not dice.rolled
    return refused.value.reason
