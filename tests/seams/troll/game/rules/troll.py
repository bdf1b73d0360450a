"""A toy encounter, and the example in docs/contributing.md: a troll who tosses a coin for the right to pass."""

from game.dice import Dice
from game.rules.encounters import Encounter, register
from game.rules.options import Option, Reason
from game.rules.run import Run

ODDS, PRIZE, TOLL = 50, 7, 20
TURNS_APART = 5


def meet(run: Run, dice: Dice) -> None:
    run.interrupt("troll", losses=0)
    run.tell("troll_met")


def toss(run: Run, dice: Dice) -> None:
    if dice.chance("toss", ODDS):
        run.player.add_score(PRIZE)
        run.tell("troll_beaten", losses=run.notes["losses"])
        run.resume()
    else:
        run.notes["losses"] += 1
        run.tell("troll_won")


def pay(run: Run, dice: Dice) -> None:
    run.player.add_gold(-TOLL)
    run.tell("troll_paid", gold=TOLL)
    run.resume()


@register
class Troll(Encounter):
    name = stream = "troll"
    entrances = {"bridge": meet}
    actions = {"toss": toss, "pay": pay}

    def serial(self, run: Run) -> int:
        return run.player.steps

    def entrance_options(self, run: Run) -> list[Option]:
        return [Option("bridge", "g")]

    def options(self, run: Run) -> list[Option]:
        too_soon = None if run.notes["losses"] else Reason("toss_first")
        return [Option("toss", "t", ODDS), Option("pay", "p", blocked=too_soon)]

    def after_any_turn(self, run: Run, dice: Dice) -> None:
        if run.player.menu == "duel" and run.player.turn % TURNS_APART == 0:
            meet(run, dice)
