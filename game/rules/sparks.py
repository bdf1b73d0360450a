"""A right answer lights a spark. The next battle, damaging blow or catch spends one, if it can help."""

from game.dice import Dice
from game.rules import perks
from game.rules.run import Run

MOST_SPARKS = 3
BLOW_TIMES = 2


def most(run: Run) -> int:
    return perks.adjusted(run, "most_sparks", MOST_SPARKS)


def light(run: Run) -> bool:
    """Gives the player a spark. Returns False if they already hold the maximum."""
    has_room = run.player.sparks < most(run)
    run.player.sparks += has_room
    return has_room


def dealt(run: Run, damage: int, sparked: bool) -> int:
    return damage * BLOW_TIMES if sparked else damage


def next_blow(run: Run, damage: int) -> int:
    return dealt(run, damage, bool(run.player.sparks))


def next_odds(run: Run, faces: int, sides: int = 100) -> float:
    """The percentage chance of the next roll, counting any spark."""
    faces, sides = _better_of_two(faces, sides) if run.player.sparks else (faces, sides)
    return 100 * faces / sides


def strike(run: Run, damage: int) -> int:
    """What a blow deals, once any spark has been spent on it."""
    damage = next_blow(run, damage)
    spend_on_blow(run)
    return damage


def spend_on_blow(run: Run) -> None:
    _spend(run, "spark_in_blow")


def is_spent_on_roll(run: Run, odds: float) -> bool:
    """A spark gives a second try, so it is not spent on a hopeless or certain roll. `odds` are in per cent."""
    return bool(run.player.sparks) and (0 < odds < 100 or run.player.rules_version == 1)


def die_for(run: Run, faces: int, sides: int) -> tuple[int, int]:
    """The winning faces and the sides of the die to roll, once any spark has been spent on it."""
    if not is_spent_on_roll(run, 100 * faces / sides):
        return faces, sides
    _spend(run, "spark_in_roll")
    return _better_of_two(faces, sides)


def chance(run: Run, dice: Dice, kind: str, percent: int) -> bool:
    return dice.at_most(kind, *die_for(run, percent, 100))[1] if run.player.sparks else dice.chance(kind, percent)


def _better_of_two(faces: int, sides: int) -> tuple[int, int]:
    """The better of two rolls, expressed as one larger die so that the roll is stored with its real odds."""
    return sides**2 - (sides - faces) ** 2, sides**2


def _spend(run: Run, event: str) -> None:
    if run.player.sparks:
        run.player.sparks -= 1
        run.tell(event)
