"""The shop and the bag."""

from collections.abc import Callable
from typing import NamedTuple

from game.models import Item
from game.rules.encounters import encounter_of
from game.rules.options import Option, Reason
from game.rules.run import Run

IN_ENCOUNTER = Reason("in_encounter")
MAIN_OPTIONS = [Option("inventory", "i"), Option("buy", "b"), Option("sell", "l")]


def selling_price(run: Run, item: Item) -> int:
    return item.price * run.world.sell_percent // 100


def shop_closed(run: Run) -> Reason | None:
    if not run.world.has_town:
        return Reason("no_shop")
    if run.journey:
        return Reason("pedlars_only")
    return IN_ENCOUNTER if encounter_of(run) else None


def buy_option(run: Run, item: Item, quantity: int = 1) -> Option:
    blocked = shop_closed(run)
    if blocked:
        pass
    elif item.retired:
        blocked = Reason("not_sold")
    elif run.held(item) + quantity > run.world.carry_limit:
        blocked = Reason("carry_limit", run.world.carry_limit)
    elif item.price * quantity > run.player.gold:
        blocked = Reason("gold_short", item.price * quantity - run.player.gold)
    return Option("buy", blocked=blocked, item=item.pk)


def sell_option(run: Run, item: Item, quantity: int = 1) -> Option:
    blocked = shop_closed(run)
    if not blocked and quantity > (held := run.held(item)):
        blocked = Reason("too_few", held) if held else Reason("not_owned")
    return Option("sell", blocked=blocked, item=item.pk)


def bag_items(run: Run) -> list[Item]:
    """In an encounter only supplies are any use, so they come first."""
    return sorted(run.owned(), key=lambda item: item.is_gear) if encounter_of(run) else run.owned()


def bag_option(run: Run, item: Item, quantity: int = 1) -> Option:
    """The one thing that can be done with an item in the bag: use it, wear it or take it off."""
    if item.is_gear:
        choice = "remove" if run.worn.get(item.kind) is item else "wear"
        blocked = IN_ENCOUNTER if encounter_of(run) else None
    else:
        choice, blocked = "use", _cannot_use(run, item)
    return Option(choice, blocked=blocked if run.held(item) else Reason("not_owned"), item=item.pk)


def _cannot_use(run: Run, item: Item) -> Reason | None:
    player = run.player
    if (encounter := encounter_of(run)) and not encounter.allows_supplies:
        return IN_ENCOUNTER
    heals = item.health > 0 and player.health < run.attributes.health
    refreshes = item.mana > 0 and player.mana < run.attributes.mana
    return None if heals or refreshes else Reason("no_effect")


def can_use_something(run: Run) -> bool:
    items = map(run.catalogue.items.__getitem__, run.bag)
    return any(item.kind == "consumable" and not _cannot_use(run, item) for item in items)


def buy(run: Run, item: Item, quantity: int) -> None:
    run.player.add_gold(-item.price * quantity)
    run.stow(item, quantity)
    run.tell("bought", item=item.name, quantity=quantity, gold=item.price * quantity)
    if item.is_gear:
        if item.kind not in run.worn:
            wear(run, item)
        elif run.worn[item.kind] is not item:
            run.tell("stowed", worn=run.worn[item.kind].name)


def sell(run: Run, item: Item, quantity: int) -> None:
    gold = selling_price(run, item) * quantity
    run.player.add_gold(gold)
    run.stow(item, -quantity)
    _refit(run)
    run.tell("sold", item=item.name, quantity=quantity, gold=gold)


def wear(run: Run, item: Item, quantity: int = 1) -> None:
    put_on(run, item)
    run.tell("wore", item=item.name)


def put_on(run: Run, item: Item) -> None:
    if before := run.worn.get(item.kind):
        run.bag[before.pk].worn = False
    run.bag[item.pk].worn = True
    _refit(run)


def remove(run: Run, item: Item, quantity: int = 1) -> None:
    run.bag[item.pk].worn = False
    _refit(run)
    run.tell("removed", item=item.name)


def _refit(run: Run) -> None:
    run.refit()
    if not run.player.steps:  # refill only before the first step, or changing gear would heal for free
        run.refresh()


def use(run: Run, item: Item, quantity: int = 1) -> None:
    health = run.heal(item.health)
    mana = run.restore_mana(item.mana)
    run.stow(item, -1)
    run.tell("used", item=item.name, health=health, mana=mana)


class ItemMenu(NamedTuple):
    """A page of items, each with one thing that can be done to it."""

    items: Callable[[Run], list[Item]]
    option: Callable[[Run, Item, int], Option]
    price: Callable[[Run, Item], int | None]

    def options(self, run: Run) -> list[Option]:
        return [self.option(run, item, 1) for item in self.items(run)]


ITEM_MENUS = {
    "buy": ItemMenu(lambda run: run.catalogue.shop, buy_option, lambda run, item: item.price),
    "sell": ItemMenu(Run.owned, sell_option, selling_price),
    "inventory": ItemMenu(bag_items, bag_option, lambda run, item: None),
}
ITEM_ACTIONS: dict[str, Callable[[Run, Item, int], None]] = {
    "buy": buy,
    "sell": sell,
    "wear": wear,
    "remove": remove,
    "use": use,
}
