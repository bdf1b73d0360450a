"""After a catch: does the new creature become the companion?"""

from game.dice import Dice
from game.models import Creature
from game.rules.encounters import Encounter, register
from game.rules.options import Option
from game.rules.run import Run


def newcomer(run: Run) -> Creature:
    notes = next(each["notes"] for each in run.player.interruptions if "creature" in each["notes"])
    return run.catalogue.creatures[notes["creature"]]  # its `Catch` row protects it from deletion


def swap(run: Run, dice: Dice) -> None:
    run.companion = creature = newcomer(run)
    run.pet = run.player.pet = None
    run.player.companion_id, run.player.companion_hp = creature.pk, run.world.companion_hp
    run.resume()
    run.tell("adopted", foe=creature.name, picture=creature.stored_picture)


def keep(run: Run, dice: Dice) -> None:
    creature = newcomer(run)
    run.player.potions += 1
    run.resume()
    run.tell("sent_home", foe=creature.name, picture=creature.stored_picture)


@register
class Adopt(Encounter):
    name = "adopt"
    area = stream = "wilds"
    actions = {"swap": swap, "keep": keep}

    def serial(self, run: Run) -> int:
        return run.player.searches

    def options(self, run: Run) -> list[Option]:
        return [Option("swap", "y"), Option("keep", "n")]
