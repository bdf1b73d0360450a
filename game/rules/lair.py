"""The last step of a chapter has no crossroads: only the boss's door, and three ways through it."""

from game.dice import Dice
from game.rules import crossroads
from game.rules.encounters import Place, register
from game.rules.foe import Foe
from game.rules.options import Option
from game.rules.run import Run

BREATHER_PERCENT = 15  # of full Health
TAUNTED_HP_PERCENT = 120


def boss_within(run: Run) -> Foe:
    return crossroads.foe_on(run, run.travels.signposts[0])


def breather(run: Run) -> int:
    return min(run.attributes.health * BREATHER_PERCENT // 100, run.attributes.health - run.player.health)


def taunted_hp(boss: Foe) -> int:
    return boss.hp * TAUNTED_HP_PERCENT // 100


def _enter(run: Run, dice: Dice) -> Foe:
    crossroads.fight(run, dice, run.travels.signposts[0])
    return run.facing


def knock(run: Run, dice: Dice) -> None:
    _enter(run, dice)
    run.tell("knocked", health=run.heal(breather(run)))


def barge(run: Run, dice: Dice) -> None:
    _enter(run, dice).intent = "reel"
    run.tell("barged")


def taunt(run: Run, dice: Dice) -> None:
    boss = _enter(run, dice)
    boss.hp = boss.max_hp = taunted_hp(boss)
    boss.score *= 2
    run.tell("taunted")


@register
class Lair(Place):
    name = "lair"
    area = "dungeon"
    actions = {"knock": knock, "barge": barge, "taunt": taunt}

    def options(self, run: Run) -> list[Option]:
        return [Option("knock", "k"), Option("barge", "b"), Option("taunt", "u")]

    def after_any_turn(self, run: Run, dice: Dice) -> None:
        player = run.player
        if run.journey and player.menu == "main" and run.journey.signposts[0]["kind"] == "boss":
            player.menu = self.name
