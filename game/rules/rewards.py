"""What beating a monster brings."""

from game.dice import Dice
from game.models import Item
from game.rules import levelling, outfits, perks
from game.rules.run import Run


def win(run: Run, dice: Dice) -> None:
    foe, world = run.facing, run.world
    is_last = foe.boss and world.last_floor is not None and run.player.floor >= world.last_floor
    _clear_floor(run, "won", percent=100)
    if is_last:
        run.has_won = True
        run.player.add_score(world.win_score)
        return
    item = run.catalogue.items.get(foe.drop)
    if item is not None and not item.retired and dice.chance("drop", foe.drop_chance):
        _pick_up(run, item)
    perks.trigger(run, "win")
    if foe.boss and run.journey:
        _begin_chapter(run)


def _begin_chapter(run: Run) -> None:
    run.heal(perks.adjusted(run, "chapter_rest", run.attributes.health - run.player.health))
    run.restore_mana(run.attributes.mana)
    perks.trigger(run, "chapter")
    is_whole = run.player.health == run.attributes.health
    scenery = {"scenery": run.story.scenery} if run.story.pk else {}
    run.tell("new_chapter" if is_whole else "new_chapter_hurt", chapter=run.chapter, **scenery)


def slip_past(run: Run) -> None:
    _clear_floor(run, "sneaked", perks.adjusted(run, "sneak_percent", run.number("sneak_percent")))


def _clear_floor(run: Run, how: str, percent: int) -> None:
    player, foe = run.player, run.facing
    player.add_score(foe.score * percent // 100)
    player.add_gold(foe.gold * percent // 100)
    player.floor += 1
    player.waiting = None
    run.leave_encounter(how)
    levelling.gain_experience(run, foe.experience * percent // 100)


def _pick_up(run: Run, item: Item) -> None:
    if run.held(item) >= run.world.carry_limit:
        run.tell("drop_left", item=item.name)
    elif run.journey and outfits.is_upgrade(run, item):
        outfits.put_on_new(run, item)
        run.tell("drop_worn", item=item.name)
    else:
        run.stow(item, 1)
        run.tell("dropped", item=item.name)
