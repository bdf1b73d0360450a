"""An ambush, and the battle that may follow."""

from functools import partial

from game.dice import Dice
from game.rules import falling, rarities, sparks
from game.rules.encounters import Encounter, meet, register, select_dice_stream
from game.rules.foe import Foe
from game.rules.options import Option
from game.rules.run import Run

DIRECTIONS = ("north", "south", "east", "west")


def move(run: Run, dice: Dice, direction: str) -> None:
    run.player.steps += 1
    walk(run, dice, direction)


def walk(run: Run, dice: Dice, direction: str) -> None:
    player = run.player
    player.moves += 1
    select_dice_stream("ambush", run, dice)
    if dice.chance("ambush", run.world.ambush_chance):
        meet(run, Foe.of(rarities.creature(run, dice, "foe") or dice.pick("foe", run.cast.foes)), "ambush")
        run.tell("ambushed", direction=direction, foe=run.facing.name)
        return
    scene = dice.pick("scene", run.cast.scenes)
    player.add_score(run.world.quiet_score)
    run.tell("quiet", direction=direction, scene=scene.name, picture=scene.stored_picture)


def stand_and_fight(run: Run, dice: Dice) -> None:
    run.player.menu = "battle"
    run.tell("called_to_battle", foe=run.facing.name)


def run_away(run: Run, dice: Dice) -> None:
    if dice.chance("run", run.number("run_chance")):
        run.player.add_score(run.number("run_score"))
        run.leave_encounter("ran_away")
    else:
        run.tell("run_failed", foe=run.facing.name)
        stand_and_fight(run, dice)


def battle_odds(run: Run) -> float:
    return sparks.next_odds(run, run.number("battle_chance"))


def decide_battle(run: Run, dice: Dice) -> None:
    player = run.player
    won = sparks.chance(run, dice, "battle", run.number("battle_chance"))
    if won:
        player.add_score(run.number("battle_score"))
    else:
        player.hurt(run.number("battle_damage"))
    run.leave_encounter("battle_won" if won else "battle_lost", role=run.role.name)
    falling.get_up_if_able(run)
    run.tell("status", health=player.health, score=player.score)


class OnTheRoad(Encounter):
    area = stream = "road"

    def serial(self, run: Run) -> int:
        return run.player.moves


@register
class Ambush(OnTheRoad):
    name = "ambush"
    numbers = ("run_chance", "run_score", "battle_chance", "battle_score", "battle_damage")
    entrances = {direction: partial(move, direction=direction) for direction in DIRECTIONS}
    actions = {"special": stand_and_fight, "run": run_away}

    def entrance_options(self, run: Run) -> list[Option]:
        return [Option(direction, direction[0], run.world.ambush_chance) for direction in DIRECTIONS]

    def options(self, run: Run) -> list[Option]:
        return [Option("special", "s", battle_odds(run)), Option("run", "r", run.number("run_chance"))]


@register
class Battle(OnTheRoad):
    name = "battle"
    actions = {"continue": decide_battle}

    def options(self, run: Run) -> list[Option]:
        return [Option("continue", odds=battle_odds(run))]
