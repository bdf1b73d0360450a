"""The words on buttons, and the reasons why a choice is refused."""

from typing import NamedTuple

from game.dice import HIGHEST, LOWEST
from game.rules import dungeon, wilds
from game.rules.options import Option, Reason
from game.rules.run import Run

LABELS = {"inventory": "Bag", "item": "Use an item", "yes": "Yes, quit", "no": "No, keep playing"}
HINTS = {"inventory": "wear and use", "buy": "gear, supplies", "sell": "get gold back", "item": "costs the round"}
ODDS_OF = {
    **dict.fromkeys(("north", "south", "east", "west"), "ambush"),
    "special": "to win",
    "continue": "to win",
    "search": "to find",
}
REASONS = {
    "not_on_menu": "That is not on the menu",
    "stale": "That page was out of date, so nothing was done twice. Here is where you are now",
    "run_over": "This run is over",
    "paused": "Your teacher has paused the game",
    "world_closed": "This world is closed for now",
    "not_an_entrant": "A contest is on, and you are not entered in it. A teacher can admit pupils who joined late",
    "no_attempts_left": "You have used all your attempts in this contest",
    "no_shop": "This world has no shop",
    "in_encounter": "Not during an encounter",
    "not_sold": "That is no longer sold",
    "price_changed": "The price has just changed to {:,} gold, so no gold moved",
    "shop_changed": "The shop has just changed, so no gold moved. Check the list and try again",
    "carry_limit": "You can carry at most {}",
    "gold_short": "{:,} gold short",
    "bad_quantity": "The quantity must be a whole number, 1 or more",
    "too_few": "You have only {}",
    "not_owned": "You do not have one",
    "no_effect": "It would do nothing now",
    "mana_short": "{} Mana short",
    "already_asleep": "Already asleep",
    "just_woken": "Only just woke up",
    "boss_blocks": "No way past a boss",
    "already_robbed": "Already robbed",
    "nothing_to_use": "Nothing to use",
    "no_potions": "No potions left",
    "companion_full": "At full HP already",
}


class Button(NamedTuple):
    choice: str
    key: str
    position: int
    number: int  # as shown: both work
    label: str
    hint: str
    blocked: bool


def reason_text(reason: Reason) -> str:
    return REASONS[reason.key].format(reason.figure)


def label(run: Run, option: Option) -> str:
    if option.choice == "special":
        return run.role.special_move
    return LABELS.get(option.choice) or option.choice.capitalize()


def button(run: Run, option: Option, position: int) -> Button:
    number = 0 if option.choice == "quit" and run.world.has_town else position
    hint = reason_text(option.blocked) if option.blocked else _hint(run, option)
    return Button(option.choice, option.key, position, number, label(run, option), hint, bool(option.blocked))


def span(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}–{high}"


def _hint(run: Run, option: Option) -> str:
    odds = "" if option.odds is None else f"{option.odds:.0f}%"
    match run.player.menu, option.choice:
        case "duel", "attack":
            return span(*dungeon.attack_range(run)) + " damage"
        case "duel", "special":
            return f"{odds or _special_effect(run)}, {run.role.special_cost} Mana"
        case "duel", "defend":
            taken, mana = span(*dungeon.threat(run, defending=True)), dungeon.mana_from_defending(run)
            return f"take {taken}, +{mana} Mana" if mana else f"take {taken}"
        case _, "fight":
            rolls = (run.number("companion_damage_min"), run.number("companion_damage_max"))
            return span(*(wilds.companion_damage(run, roll) for roll in rolls)) + " damage"
        case _, "catch":
            return f"{odds} chance, +{wilds.catch_worth(run)} score"
        case _, "potion":
            return f"companion +{wilds.potion_heals(run)} HP"
        case _, "descend":
            return f"floor {run.player.floor}" + ": boss" * dungeon.boss_is_next(run)
    return f"{odds} {ODDS_OF.get(option.choice, 'chance')}" if odds else HINTS.get(option.choice, "")


def _special_effect(run: Run) -> str:
    low, high = (run.role.use_special_move(run.attributes, dungeon.opponent(run), dice) for dice in (LOWEST, HIGHEST))
    if low.blow and high.blow:
        return span(low.blow.damage, high.blow.damage) + " damage"
    return f"it sleeps {span(low.sleep, high.sleep)} rounds"
