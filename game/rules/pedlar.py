"""A pedlar sells three single items from the shop, chosen to suit the character and their gold."""

from functools import partial

from game.dice import Dice
from game.models import Item
from game.rules import outfits, perks
from game.rules.encounters import Place, register, select_dice_stream
from game.rules.options import Option, Reason
from game.rules.progress import Signpost
from game.rules.run import Run

TRAYS = {"first": "x", "second": "y", "third": "z"}  # each item's choice, and its keyboard key
BEST_FEW = 4  # gear is drawn from this many of the dearest items that the player can afford


def price(run: Run, item: Item) -> int:
    return perks.adjusted(run, "pedlar_price", item.price)


def arrive(run: Run, dice: Dice, signpost: Signpost) -> None:
    select_dice_stream("pedlar", run, dice)
    supplies = [item for item in run.catalogue.shop if not item.is_gear]
    chosen = dice.sample("gear", _shortlist(run, outfits.upgrades(run), BEST_FEW), len(TRAYS) - 1)
    chosen += dice.sample("supplies", _shortlist(run, supplies, len(TRAYS)), len(TRAYS) - len(chosen))
    run.visit("pedlar", wares=[item.pk for item in chosen], sold=[])
    run.tell("met_pedlar")


def _shortlist(run: Run, cheapest_first: list[Item], count: int) -> list[Item]:
    affordable = sum(price(run, item) <= run.player.gold for item in cheapest_first)
    return cheapest_first[: max(affordable, count - 1)][-count:]


def wares(run: Run) -> dict[str, Item]:
    """The items on sale by tray, without any that a teacher has since deleted."""
    trays = zip(TRAYS, run.journey.here.get("wares", ()) if run.journey else (), strict=False)
    return {tray: run.catalogue.items[pk] for tray, pk in trays if pk in run.catalogue.items}


def _blocked(run: Run, tray: str, item: Item) -> Reason | None:
    if tray in run.travels.here["sold"]:
        return Reason("sold_out")
    if item.retired:
        return Reason("not_sold")
    if run.held(item) >= run.world.carry_limit:
        return Reason("carry_limit", run.world.carry_limit)
    short = price(run, item) - run.player.gold
    return Reason("gold_short", short) if short > 0 else None


def buy(run: Run, dice: Dice, tray: str) -> None:
    item = wares(run)[tray]
    run.travels.here["sold"].append(tray)
    run.player.add_gold(-price(run, item))
    run.tell("bought", item=item.name, quantity=1, gold=price(run, item))
    if outfits.is_upgrade(run, item):
        outfits.put_on_new(run, item)
        run.tell("wore", item=item.name)
    else:
        run.stow(item, 1)


@register
class Pedlar(Place):
    name = "pedlar"
    area = "town"
    actions = {tray: partial(buy, tray=tray) for tray in TRAYS} | {
        "leave": lambda run, dice: run.move_on("left_pedlar")
    }

    def options(self, run: Run) -> list[Option]:
        offered = [Option(tray, TRAYS[tray], None, _blocked(run, tray, item)) for tray, item in wares(run).items()]
        return [*offered, Option("leave", "l")]
