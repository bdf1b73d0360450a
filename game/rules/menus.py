"""What each menu offers, and how a move is played. Buttons, forms and bots all come through here."""

from collections.abc import Callable
from functools import partial

from game.dice import Dice
from game.models.numbers import MOST_TURNS
from game.rules import encounters, guidance, outfits, town
from game.rules.encounters import ENCOUNTERS, Menu, encounter_of
from game.rules.options import Move, Option, Reason, Refused
from game.rules.run import Run

NOT_ON_MENU = Reason("not_on_menu")


class Main(Menu):
    """Its actions are the encounters' entrances."""

    name = "main"
    pages = {choice: choice for choice in ("status", "inventory", "buy", "sell", "quit")}

    def options(self, run: Run) -> list[Option]:
        world = run.world
        offered = [Option("status", "?")] if (world.has_road or world.has_town) and not run.journey else []
        for area in ("",) if run.journey else (*world.areas, ""):
            if area == "town":
                offered += town.MAIN_OPTIONS
            for encounter in encounters.in_area(area):
                if encounter.has_entrances(run):
                    offered += encounter.entrance_options(run)
        return [*offered, Option("quit", "q")]


class Quit(Menu):
    name = "quit"
    actions = {"yes": lambda run, dice: end(run, "quit")}
    pages = {"no": "play"}

    def options(self, run: Run) -> list[Option]:
        return [Option("yes", "y"), Option("no", "n")]


OWN_MENUS = {menu.name: menu for menu in (Main(), Quit())}


def named(name: str) -> Menu:
    return OWN_MENUS.get(name) or ENCOUNTERS[name]


def options(run: Run, menu: str | None = None) -> list[Option]:
    """The options of a menu, in order: by default, of the one that the run is waiting at."""
    if run.player.ending:
        return []
    if menu in town.ITEM_MENUS:
        return town.ITEM_MENUS[menu].options(run)
    return named(menu or run.player.menu).options(run)


def page_opened_by(move: Move) -> str | None:
    """The page that a move opens, or None if the move takes a turn. The quit page opens from any menu."""
    if move.menu in town.ITEM_MENUS:
        return None
    return "quit" if move.choice == "quit" else named(move.menu).pages.get(move.choice)


def play(run: Run, move: Move, dice: Dice) -> None:
    """Take one turn, leaving what happened in `run.events`. Raises Refused before changing anything."""
    player = run.player
    if player.ending:
        raise Refused(Reason("run_over"))
    action = _item_action(run, move, dice) if move.menu in town.ITEM_MENUS else _menu_action(run, move, dice)
    run.events = []
    if encounter_of(run):
        encounters.select_dice_stream(player.menu, run, dice)
    steps, is_round = player.steps, bool(run.foe) and not player.interruptions
    action()
    run.acted = is_round or player.steps > steps
    player.turn += 1
    if not player.ending and (ending := _ending(run)):
        end(run, ending)
    if not player.ending:
        for encounter in ENCOUNTERS.values():
            encounter.after_any_turn(run, dice)
        guidance.explain_something_new(run)


def check_open(run: Run, move: Move) -> None:
    """Raises Refused unless the move is on offer and not blocked. Quitting is always allowed."""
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
    entered = encounters.entered_by(run, move.menu, move.choice)
    action = entered.entrances[move.choice] if entered else named(move.menu).action_for(run, move)
    if action is None:
        raise Refused(NOT_ON_MENU)
    return partial(action, run, dice)


def _item_action(run: Run, move: Move, dice: Dice) -> Callable[[], None]:
    if move == outfits.BUY_KIT:
        return outfits.kit_purchase(run)
    item = run.catalogue.items.get(move.item)
    if item is None:
        raise Refused(NOT_ON_MENU)
    if move.quantity < 1:
        raise Refused(Reason("bad_quantity"))
    option = town.ITEM_MENUS[move.menu].option(run, item, move.quantity)
    if option.blocked or option.choice != move.choice:
        raise Refused(option.blocked or NOT_ON_MENU)

    def action() -> None:
        town.ITEM_ACTIONS[move.choice](run, item, move.quantity)
        if encounter := encounter_of(run):
            encounter.after_supplies(run, dice)

    return action


def _ending(run: Run) -> str:
    player = run.player
    if run.has_won:
        return "won"
    if not player.health:
        return "died"
    if not player.companion_hp and not run.journey:
        return "fainted"
    if run.steps_left == 0 and not encounter_of(run):
        return "steps"
    return "turns" if player.turn >= MOST_TURNS else ""


def end(run: Run, ending: str) -> None:
    run.player.ending = ending
    run.tell("ended", ending=ending)
