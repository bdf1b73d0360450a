"""A right answer lights a spark. The next battle, damaging blow or catch spends one."""

from game.dice import Dice
from game.rules.run import Run

MOST_SPARKS = 3
BLOW_TIMES = 2


def most(run: Run) -> int:
    return run.bent("most_sparks", MOST_SPARKS)


def light(run: Run) -> bool:
    """False if the player holds all that they can."""
    has_room = run.player.sparks < most(run)
    run.player.sparks += has_room
    return has_room


def dealt(run: Run, damage: int, sparked: bool) -> int:
    return damage * BLOW_TIMES if sparked else damage


def next_blow(run: Run, damage: int) -> int:
    return dealt(run, damage, bool(run.player.sparks))


def next_odds(run: Run, faces: int, sides: int = 100) -> float:
    """In per cent."""
    faces, sides = _better_of_two(faces, sides) if run.player.sparks else (faces, sides)
    return 100 * faces / sides


def strike(run: Run, damage: int) -> int:
    """What a blow deals, once any spark has been spent on it."""
    damage = next_blow(run, damage)
    spend_on_blow(run)
    return damage


def spend_on_blow(run: Run) -> None:
    _spend(run, "spark_in_blow")


def die_for(run: Run, faces: int, sides: int) -> tuple[int, int]:
    """The winning faces and the sides of the die to roll, once any spark has been spent on it."""
    return _better_of_two(faces, sides) if _spend(run, "spark_in_roll") else (faces, sides)


def chance(run: Run, dice: Dice, kind: str, percent: int) -> bool:
    return dice.at_most(kind, *die_for(run, percent, 100))[1] if run.player.sparks else dice.chance(kind, percent)


def _better_of_two(faces: int, sides: int) -> tuple[int, int]:
    """As one die, so that the roll is stored with its real odds."""
    return sides**2 - (sides - faces) ** 2, sides**2


def _spend(run: Run, event: str) -> bool:
    if not run.player.sparks:
        return False
    run.player.sparks -= 1
    run.tell(event)
    return True
