"""What a monster's next blow can cost, before the player has chosen a move.

The player moves first, and some perks soften a blow by the sparks or Mana that are then left.
"""

from collections.abc import Iterator
from copy import copy

from game.dice import HIGHEST, LOWEST
from game.rules import blows, dungeon, intents, perks
from game.rules.run import Run


def undefended(run: Run) -> tuple[int, int]:
    """The least and most Health that the blow can take, over every move except defending."""
    if not any("harm" in perk.bends for _key, perk in perks.in_force(run)):
        return intents.harm_range(run, "attack")
    ranges = [
        intents.harm_range(_after(run, sparks, mana), move)
        for move, sparks, mana in _costs(run)
        if intents.attacks(run.facing, move)
    ]
    return min((low for low, _ in ranges), default=0), max((high for _, high in ranges), default=0)


def defended(run: Run) -> tuple[int, int]:
    return intents.harm_range(_after(run, 0, dungeon.mana_from_defending(run)), "defend")


def _costs(run: Run) -> Iterator[tuple[str, int, int]]:
    """Each way in which the player's half of the round can go: the move, and the change in sparks and in Mana."""
    spark = int(bool(run.player.sparks) and not blows.is_out_of_reach(run))
    yield "attack", -spark, 0
    if not dungeon.special_blocked(run, target := dungeon.opponent(run)):
        for dice in (LOWEST, HIGHEST):
            effect = run.role.use_special_move(run.attributes, target, dice)
            yield "special", -spark if effect.blow else 0, -dungeon.special_cost(run)
    yield "", 0, 0  # a failed theft or flight
    if perks.adjusted(run, "rounds_for_an_item", 1):
        yield from (("", 0, item.mana) for item in run.owned() if item.mana > 0 and not item.is_gear)


def _after(run: Run, sparks: int, mana: int) -> Run:
    """A copy of the run, with these amounts added to its sparks and Mana."""
    trial = copy(run)
    trial.player = copy(run.player)
    trial.player.sparks += sparks
    trial.restore_mana(mana)
    return trial
