"""Which gear suits a character. Bots, pedlars, prizes and the shop's suggested kit all use this."""

from collections.abc import Callable
from functools import partial

from game.models import Creature, Item
from game.models.item import SLOTS
from game.roles import Role
from game.rules import monsters, town
from game.rules.catalogue import Catalogue
from game.rules.estimates import staying_power
from game.rules.options import Move, Reason, Refused
from game.rules.run import Run, attributes_of

FLOORS_AHEAD = 10  # gear is chosen for the fights to come
MIDWAY = (5, 11)  # the level and floor at which two pieces of gear are compared
WORTH_OFFERING = 1.04
KIT_GEAR_PERCENT = 90  # of the purse
KIT_DOSES = 3
BUY_KIT = Move("buy", "kit")

Outfit = tuple[int, float, tuple[Item, ...]]  # price, worth, items


def best_outfit(run: Run, budget: int, uses_special: bool = True) -> tuple[Item, ...]:
    floor = run.player.floor // 5 * 5 + FLOORS_AHEAD + 1
    outfits = run.catalogue.memo(_outfits, run.role, run.level, floor, uses_special)
    return next(items for price, _, items in reversed(outfits) if price <= budget)


def _outfits(catalogue: Catalogue, role: Role, level: int, floor: int, uses_special: bool) -> list[Outfit]:
    """Every outfit that is better than all cheaper ones, the cheapest first."""
    worths = _worths(catalogue, role, level, floor, uses_special)
    outfits: list[Outfit] = [(0, 1.0, ())]
    for slot in SLOTS:
        shelf = [(item.price, worths[item.pk], (item,)) for item in catalogue.shop if item.kind == slot]
        choices = _best_value([(0, 1.0, ()), *shelf])
        outfits = _best_value([(a[0] + b[0], a[1] * b[1], a[2] + b[2]) for a in outfits for b in choices])
    return outfits


def _worths(catalogue: Catalogue, role: Role, level: int, floor: int, uses_special: bool) -> dict[int, float]:
    """By item id: how many times better the role fights with only that item than with no gear."""
    foe = monsters.summon(catalogue, Creature(level=floor), floor)
    foe.power = max(foe.power, 12)  # against weak blows, armour would look priceless

    def worth(*gear: Item) -> float:
        return staying_power(role, attributes_of(role, level, catalogue.world.start_health, gear), foe, uses_special)

    bare = worth()
    return {item.pk: worth(item) / bare for item in catalogue.items.values() if item.is_gear}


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


def gain_from(run: Run, item: Item) -> float:
    """How many times better the character would fight, with this in place of what is worn."""
    worths, worn = run.catalogue.memo(_worths, run.role, *MIDWAY, True), run.worn.get(item.kind)
    return worths[item.pk] / (worths[worn.pk] if worn else 1)


def is_upgrade(run: Run, item: Item) -> bool:
    return item.is_gear and gain_from(run, item) > 1


def upgrades(run: Run) -> list[Item]:
    """Gear on sale that is clearly better than what is worn and is in no starting kit, the cheapest first."""
    found = (item for item in run.catalogue.shop if not item.kit and not run.held(item) and item.is_gear)
    return sorted((item for item in found if gain_from(run, item) > WORTH_OFFERING), key=lambda item: item.price)


def put_on_new(run: Run, item: Item) -> None:
    run.stow(item, 1)
    town.put_on(run, item)


def suggested_kit(run: Run) -> dict[Item, int]:
    """Gear and a few remedies that the player can afford, with quantities. Empty if any gear is already worn."""
    if run.worn or town.shop_closed(run):
        return {}
    gear = best_outfit(run, run.player.gold * KIT_GEAR_PERCENT // 100)
    kit = {item: 1 for item in gear if not run.held(item)}
    for figure in ("health", "mana") if kit else ():
        on_sale = (item for item in remedies(run, figure) if not item.retired and item not in kit)
        for item in list(on_sale)[:1]:
            doses = min(KIT_DOSES, run.world.carry_limit) - run.held(item)
            if doses > 0 and price_of(kit) + doses * item.price <= run.player.gold:
                kit[item] = doses
    return kit


def price_of(kit: dict[Item, int]) -> int:
    return sum(item.price * quantity for item, quantity in kit.items())


def kit_purchase(run: Run) -> Callable[[], None]:
    if not (kit := suggested_kit(run)):
        raise Refused(town.shop_closed(run) or Reason("no_kit"))
    return partial(_buy_kit, run, kit)


def _buy_kit(run: Run, kit: dict[Item, int]) -> None:
    run.player.add_gold(-price_of(kit))
    for item, quantity in kit.items():
        run.stow(item, quantity)
        if item.is_gear:
            town.put_on(run, item)
    run.tell("bought_kit", gold=price_of(kit))
