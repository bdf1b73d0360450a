"""How a careful bot spends its gold and gets ready for the next fight."""

from collections.abc import Iterator

from game.balance.judgement import staying_power
from game.models import Creature, Item
from game.models.item import SLOTS
from game.roles import Role
from game.rules import monsters, town
from game.rules.catalogue import Catalogue
from game.rules.options import Move
from game.rules.run import Run, attributes_of

GEAR_SHARE = 0.95  # of all wealth; the rest is for consumables
BUDGET_STEP = 250
FLOORS_AHEAD = 10  # gear is chosen for the fights to come
MOST_STOCKED = 5

Outfit = tuple[int, float, tuple[Item, ...]]  # price, worth, items


def buy_gear(run: Run, uses_special: bool) -> Iterator[Move]:
    gear = [item for item in run.owned() if item.is_gear]
    wealth = run.player.gold + sum(town.selling_price(run, item) * run.held(item) for item in gear)
    budget = int(wealth * GEAR_SHARE) // BUDGET_STEP * BUDGET_STEP
    floor = run.player.floor // 5 * 5 + FLOORS_AHEAD + 1
    outfits = run.catalogue.memo(_outfits, run.role, run.level, floor, uses_special)
    wanted = next(items for price, _, items in reversed(outfits) if price <= budget)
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


def _outfits(catalogue: Catalogue, role: Role, level: int, floor: int, uses_special: bool) -> list[Outfit]:
    """Every outfit that no cheaper one matches, by price."""
    foe = monsters.summon(catalogue, Creature(level=floor), floor)
    foe.power = max(foe.power, 12)  # against weak blows, armour would look priceless

    def worth(*gear: Item) -> float:
        return staying_power(role, attributes_of(role, level, catalogue.world.start_health, gear), foe, uses_special)

    bare = worth()
    outfits: list[Outfit] = [(0, 1.0, ())]
    for slot in SLOTS:
        shelf = [(item.price, worth(item) / bare, (item,)) for item in catalogue.shop if item.kind == slot]
        choices = _best_value([(0, 1.0, ()), *shelf])
        outfits = _best_value([(a[0] + b[0], a[1] * b[1], a[2] + b[2]) for a in outfits for b in choices])
    return outfits


def _best_value(outfits: list[Outfit]) -> list[Outfit]:
    kept: list[Outfit] = []
    for outfit in sorted(outfits, key=lambda each: (each[0], -each[1])):
        if not kept or outfit[1] > kept[-1][1]:
            kept.append(outfit)
    return kept


def remedies(run: Run, figure: str) -> list[Item]:
    """Consumables that restore Health or Mana, the best value first."""
    return run.catalogue.memo(_remedies, figure)


def _remedies(catalogue: Catalogue, figure: str) -> list[Item]:
    items = [item for item in catalogue.items.values() if not item.is_gear and getattr(item, figure) > 0]
    return sorted(items, key=lambda item: (item.price / min(6, getattr(item, figure)) // 5, -getattr(item, figure)))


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
