"""A short event: a gamble whose odds are shown, or something small for certain."""

from functools import partial

from game.content.sceneries import GAMBLES, SCENERIES, Bet, Gamble, Outcome
from game.dice import Dice
from game.rules import levelling, perks, rarities
from game.rules.encounters import Place, register
from game.rules.options import Option, Reason
from game.rules.progress import Signpost
from game.rules.run import Run

KEYS = {"gamble": "g", "long_shot": "h", "safe": "l"}
GROWING = ("gold", "score", "experience")  # these are multiplied by the chapter


def draw(run: Run, dice: Dice) -> str:
    """Picks an event for a signpost. No event repeats until all have been offered."""
    offered, events = run.travels.events_offered, SCENERIES[run.story.scenery].events
    if events.keys() <= set(offered):
        offered.clear()
    offered.append(rarities.event(run, dice) or dice.pick("event", [key for key in events if key not in offered]))
    return offered[-1]


def arrive(run: Run, dice: Dice, signpost: Signpost) -> None:
    run.visit("event", event=signpost["event"])
    run.travels.events_met.append(signpost["event"])
    run.tell("met_event", event=signpost["event"])


def current(run: Run) -> Gamble:
    return GAMBLES[run.travels.here["event"]]


def scaled(run: Run, outcome: Outcome) -> Outcome:
    return {name: amount * run.chapter if name in GROWING else amount for name, amount in outcome.items()}


def lasting(outcome: Outcome) -> dict[str, int]:
    return {name.removeprefix("more_"): amount for name, amount in outcome.items() if name.startswith("more_")}


def stake(run: Run, bet: Bet) -> int:
    return bet.stake * run.chapter


def odds(run: Run, bet: Bet) -> int:
    return bet.odds if bet.odds == 100 else perks.adjusted(run, "gamble_odds", bet.odds)


def play(run: Run, dice: Dice, choice: str) -> None:
    bet, player = current(run).bets[choice], run.player
    won = bet.odds == 100 or dice.chance("gamble", odds(run, bet))
    outcome = scaled(run, bet.win if won else bet.lose)
    player.add_gold(outcome.get("gold", 0) - stake(run, bet))
    player.add_score(outcome.get("score", 0))
    player.potions += outcome.get("potions", 0)
    player.mana = max(0, min(run.attributes.mana, player.mana + outcome.get("mana", 0)))
    # A gamble leaves at least 1 Health: only a fight can kill.
    player.health = max(1, min(run.attributes.health, player.health + outcome.get("health", 0)))
    run.move_on("gambled", event=run.travels.here["event"], bet=choice, won=won)
    if gains := lasting(outcome):
        levelling.boost(run, **gains)
    levelling.gain_experience(run, outcome.get("experience", 0))


def _option(run: Run, choice: str, bet: Bet) -> Option:
    short = stake(run, bet) - run.player.gold
    return Option(choice, KEYS[choice], odds(run, bet), Reason("gold_short", short) if short > 0 else None)


@register
class Event(Place):
    name = "event"
    actions = {choice: partial(play, choice=choice) for choice in KEYS}

    def options(self, run: Run) -> list[Option]:
        return [_option(run, choice, bet) for choice, bet in current(run).bets.items()]
