"""The last steps of beginning a run."""

from game.dice import Dice
from game.models.item import EVERY_ROLE
from game.rules import crossroads, guidance, outfits
from game.rules.areas import uses_gear
from game.rules.run import Run


def set_out(run: Run, dice: Dice) -> None:
    """Finish beginning a run: hand out its kit, and put up its first signposts."""
    give_kit(run)
    if run.journey:
        crossroads.put_up_signposts(run, dice)
        guidance.explain_something_new(run)


def give_kit(run: Run) -> None:
    for item in run.catalogue.kits if uses_gear(run) else ():
        if item.kit not in (EVERY_ROLE, run.role.name):
            continue
        if item.is_gear and item.kind not in run.worn:
            outfits.put_on_new(run, item)
        else:
            run.stow(item, 1)
