"""Rare creatures and events, and the visitors that come in one week of the cycle."""

from collections.abc import Mapping
from typing import Protocol, TypeVar

from game.content.sceneries import ROAMING_EVENTS
from game.dice import Dice
from game.models import Creature
from game.rules.run import Run

K = TypeVar("K")

# By what is being drawn: one time in so many it is rare, and otherwise one time in so many it is this week's visitor.
ONE_IN = {"wild": (10, 3), "foe": (10, 3), "monster": (30, 8), "event": (30, 8)}
ON_SIGNPOSTS = ("monster", "event")


class Unusual(Protocol):
    @property
    def rare(self) -> bool: ...

    @property
    def week(self) -> int | None: ...


def is_about(thing: Unusual, week: int) -> bool:
    return thing.week in (None, week)


def creature(run: Run, dice: Dice, kind: str, floor: int = 0) -> Creature | None:
    """Mostly None. A monster is met on any floor that is deep enough for it."""
    fitting = (each for each in run.cast.unusual if each.kind == kind and (kind != "monster" or each.level <= floor))
    pk = _draw(run, dice, kind, {each.pk: each for each in fitting})
    return run.catalogue.creatures[pk] if pk else None


def event(run: Run, dice: Dice) -> str | None:
    return _draw(run, dice, "event", ROAMING_EVENTS)


def _draw(run: Run, dice: Dice, kind: str, things: Mapping[K, Unusual]) -> K | None:
    """Its rolls have purposes of their own, so they shift no other. A first signpost is always an ordinary one."""
    if run.player.rules_version < 3 or not run.player.steps:
        return None
    # A signpost names each only once. That goes by what was offered, so the player's choices make no difference.
    offered = run.journey.unusual_offered if run.journey and kind in ON_SIGNPOSTS else []
    about = {key: each for key, each in things.items() if is_about(each, run.player.week) and key not in offered}
    for is_rare, one_in in zip((True, False), ONE_IN[kind], strict=True):
        purpose = f"{'rare' if is_rare else 'visiting'} {kind}"
        keys = [key for key, each in about.items() if each.rare == is_rare]
        if keys and dice.between(purpose, 1, one_in) == 1:
            offered.append(drawn := dice.pick(f"which {purpose}", keys))
            return drawn
    return None
