"""How a careful bot spends its gold and gets ready for the next fight."""

from collections.abc import Iterator

from game.models import Item
from game.rules import town
from game.rules.options import Move
from game.rules.outfits import best_outfit, remedies
from game.rules.run import Run

GEAR_SHARE = 0.95  # of all wealth; the rest is for consumables
BUDGET_STEP = 250
MOST_STOCKED = 5


def buy_gear(run: Run, uses_special: bool) -> Iterator[Move]:
    gear = [item for item in run.owned() if item.is_gear]
    wealth = run.player.gold + sum(town.selling_price(run, item) * run.held(item) for item in gear)
    budget = int(wealth * GEAR_SHARE) // BUDGET_STEP * BUDGET_STEP
    wanted = best_outfit(run, budget, uses_special)
    for item in gear:
        if spare := run.held(item) - (item in wanted):
            yield Move("sell", "sell", item.pk, spare)
    for item in wanted:
        if not run.held(item) and not town.buy_option(run, item).blocked:
            yield Move("buy", "buy", item.pk)
        if run.held(item) and run.worn.get(item.kind) is not item:
            yield Move("inventory", "wear", item.pk)


def wear_drops(run: Run) -> Iterator[Move]:
    for item in run.owned():
        if item.is_gear and item.kind not in run.worn:
            yield Move("inventory", "wear", item.pk)


def recover(run: Run, figure: str, target: int) -> Iterator[Move]:
    """Restore Health or Mana to `target`, as cheaply as the bag and the shop allow."""
    for item in remedies(run, figure):
        while (missing := target - getattr(run.player, figure)) > 0:
            if not run.held(item):
                doses = min(run.world.carry_limit, -(-missing // getattr(item, figure)))
                quantity = _affordable(run, item, doses, run.player.gold)
                if not quantity:
                    break
                yield Move("buy", "buy", item.pk, quantity)
            yield Move("inventory", "use", item.pk)


def stock_up(run: Run, figure: str, at_least: int) -> Iterator[Move]:
    """Fill the bag with whatever restores `at_least` this much, spending up to half the purse on each."""
    for item in remedies(run, figure):
        if getattr(item, figure) >= at_least:
            room = min(MOST_STOCKED, run.world.carry_limit) - run.held(item)
            if room > 1 and (quantity := _affordable(run, item, room, run.player.gold // 2)):
                yield Move("buy", "buy", item.pk, quantity)


def _affordable(run: Run, item: Item, wanted: int, purse: int) -> int:
    quantity = min(wanted, purse // item.price) if item.price else wanted
    return 0 if not quantity or town.buy_option(run, item, quantity).blocked else quantity
