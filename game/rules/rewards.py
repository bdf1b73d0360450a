"""What clearing a floor of the dungeon brings."""

from game.dice import Dice
from game.rules.run import Run, level_for


def win(run: Run, dice: Dice) -> None:
    foe = run.facing
    _clear_floor(run, "won", percent=100)
    item = run.catalogue.items.get(foe.drop)
    if item is None or item.retired or not dice.chance("drop", foe.drop_chance):
        return
    if run.held(item) < run.world.carry_limit:
        run.stow(item, 1)
        run.tell("dropped", item=item.name)
    else:
        run.tell("drop_left", item=item.name)


def slip_past(run: Run) -> None:
    _clear_floor(run, "sneaked", run.number("sneak_percent"))


def _clear_floor(run: Run, how: str, percent: int) -> None:
    player, foe = run.player, run.facing
    player.add_score(foe.score * percent // 100)
    player.add_gold(foe.gold * percent // 100)
    player.experience += foe.experience * percent // 100
    player.floor += 1
    player.waiting = None
    run.leave_encounter(how)
    if level_for(player.experience) > run.level:
        before = run.attributes
        run.refit()
        player.heal(run.attributes.health - before.health, run.attributes.health)
        run.restore_mana(run.attributes.mana - before.mana)
        run.tell("levelled", level=run.level)
