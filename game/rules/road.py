from game.dice import Dice
from game.rules.foe import Foe
from game.rules.options import Option
from game.rules.run import Run

DIRECTIONS = ("north", "south", "east", "west")
NUMBERS = ("run_chance", "run_score", "battle_chance", "battle_score", "battle_damage")


def main_options(run: Run) -> list[Option]:
    return [Option(direction, direction[0], run.world.ambush_chance) for direction in DIRECTIONS]


def ambush_options(run: Run) -> list[Option]:
    return [Option("special", "s", run.number("battle_chance")), Option("run", "r", run.number("run_chance"))]


def battle_options(run: Run) -> list[Option]:
    return [Option("continue", "", run.number("battle_chance"))]


def move(run: Run, dice: Dice, direction: str) -> None:
    player = run.player
    player.steps += 1
    player.moves += 1
    dice.enter("road", player.moves)
    if dice.chance("ambush", run.world.ambush_chance):
        run.meet(Foe.of(dice.pick("foe", run.catalogue.foes)), "ambush", NUMBERS)
        run.tell("ambushed", direction=direction, foe=run.facing.name)
        return
    scene = dice.pick("scene", run.catalogue.scenes)
    player.add_score(run.world.quiet_score)
    run.tell("quiet", direction=direction, scene=scene.name, line=scene.description, picture=scene.shown_picture)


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


def decide_battle(run: Run, dice: Dice) -> None:
    player = run.player
    won = dice.chance("battle", run.number("battle_chance"))
    if won:
        player.add_score(run.number("battle_score"))
    else:
        player.hurt(run.number("battle_damage"))
    run.leave_encounter("battle_won" if won else "battle_lost", move=run.role.special_move)
    run.tell("status", health=player.health, score=player.score)
