"""What each menu offers, and how a move is played. Buttons, forms and bots all come through here."""

from collections.abc import Callable
from functools import partial

from game.dice import Dice
from game.models import Item
from game.models.numbers import MOST_TURNS
from game.rules import dungeon, road, town, wilds
from game.rules.options import Move, Option, Reason, Refused
from game.rules.run import Run

NOT_ON_MENU = Reason("not_on_menu")
TOWN_OPTIONS = [Option("inventory", "i"), Option("buy", "b"), Option("sell", "l")]
ITEM_LISTS: dict[str, Callable[[Run], list[Item]]] = {
    "buy": lambda run: run.catalogue.shop,
    "sell": Run.owned,
    "inventory": town.bag_items,
}
ITEM_OPTIONS = {"buy": town.buy_option, "sell": town.sell_option, "inventory": town.bag_option}


def item_options(run: Run, menu: str) -> list[Option]:
    return [ITEM_OPTIONS[menu](run, item) for item in ITEM_LISTS[menu](run)]


def main_options(run: Run) -> list[Option]:
    world = run.world
    offered = [Option("status", "?")] if world.has_road or world.has_town else []
    if world.has_road:
        offered += road.main_options(run)
    if world.has_town:
        offered += TOWN_OPTIONS
    if world.has_dungeon:
        offered.append(Option("descend", "d"))
    if world.has_wilds:
        offered += wilds.main_options(run)
    return [*offered, Option("quit", "q")]


MENUS: dict[str, Callable[[Run], list[Option]]] = {
    "main": main_options,
    "ambush": road.ambush_options,
    "battle": road.battle_options,
    "duel": dungeon.duel_options,
    "wild": wilds.wild_options,
    **{menu: partial(item_options, menu=menu) for menu in ITEM_LISTS},
    "quit": lambda run: [Option("yes", "y"), Option("no", "n")],
}
# An option that is missing here only opens a page, and is no turn.
ACTIONS: dict[tuple[str, str], Callable[[Run, Dice], None]] = {
    **{("main", way): partial(road.move, direction=way) for way in road.DIRECTIONS},
    ("main", "descend"): dungeon.descend,
    ("main", "search"): wilds.search,
    ("main", "potion"): wilds.potion,
    ("ambush", "special"): road.stand_and_fight,
    ("ambush", "run"): road.run_away,
    ("battle", "continue"): road.decide_battle,
    ("duel", "attack"): dungeon.attack,
    ("duel", "special"): dungeon.special,
    ("duel", "defend"): dungeon.defend,
    ("duel", "steal"): dungeon.steal,
    ("duel", "flee"): dungeon.flee,
    ("wild", "fight"): wilds.fight,
    ("wild", "catch"): wilds.catch,
    ("wild", "potion"): wilds.potion,
    ("wild", "flee"): wilds.flee,
    ("quit", "yes"): lambda run, dice: end(run, "quit"),
}
ITEM_ACTIONS: dict[str, Callable[[Run, Item, int], None]] = {
    "buy": town.buy,
    "sell": town.sell,
    "wear": town.wear,
    "remove": town.remove,
    "use": town.use,
}


def options(run: Run, menu: str | None = None) -> list[Option]:
    """The options of a menu, in order: by default, of the one that the run is waiting at."""
    return [] if run.player.ending else MENUS[menu or run.player.menu](run)


def play(run: Run, move: Move, dice: Dice) -> None:
    """Take one turn, leaving what happened in `run.events`. Raises Refused before changing anything."""
    player = run.player
    if player.ending:
        raise Refused(Reason("run_over"))
    action = _item_action(run, move, dice) if move.menu in ITEM_OPTIONS else _menu_action(run, move, dice)
    run.events = []
    if player.menu == "duel":
        dice.enter("dungeon", player.floor)
    elif player.menu == "wild":
        dice.enter("wilds", player.searches)
    elif run.foe:
        dice.enter("road", player.moves)
    action()
    player.turn += 1
    if not player.ending and (ending := _ending(run)):
        end(run, ending)


def check_open(run: Run, move: Move) -> None:
    """Raises Refused unless the move is on offer and not blocked. Quitting always is."""
    if move.choice == "quit":
        return
    if move.menu in (run.player.menu, "quit"):
        for option in options(run, move.menu):
            if option.choice == move.choice:
                if option.blocked:
                    raise Refused(option.blocked)
                return
    raise Refused(NOT_ON_MENU)


def _menu_action(run: Run, move: Move, dice: Dice) -> Callable[[], None]:
    check_open(run, move)
    if (move.menu, move.choice) not in ACTIONS:
        raise Refused(NOT_ON_MENU)
    return partial(ACTIONS[move.menu, move.choice], run, dice)


def _item_action(run: Run, move: Move, dice: Dice) -> Callable[[], None]:
    item = run.catalogue.items.get(move.item)
    if item is None:
        raise Refused(NOT_ON_MENU)
    if move.quantity < 1:
        raise Refused(Reason("bad_quantity"))
    option = ITEM_OPTIONS[move.menu](run, item, move.quantity)
    if option.blocked or option.choice != move.choice:
        raise Refused(option.blocked or NOT_ON_MENU)

    def action() -> None:
        ITEM_ACTIONS[move.choice](run, item, move.quantity)
        if run.player.menu == "duel":
            dungeon.finish_round(run, dice)

    return action


def _ending(run: Run) -> str:
    player = run.player
    if not player.health:
        return "died"
    if not player.companion_hp:
        return "fainted"
    if run.foe is None and run.steps_left == 0:
        return "steps"
    return "turns" if player.turn >= MOST_TURNS else ""


def end(run: Run, ending: str) -> None:
    run.player.ending = ending
    run.tell("ended", ending=ending)
