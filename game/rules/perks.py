"""The perk type and its hooks. The rules call `adjusted` to let perks change a value, and `trigger` on an event."""

from collections.abc import Callable, Mapping
from typing import Literal, NamedTuple

from game.rules.run import Run

Figure = Literal[
    "blow",  # the player's, before a spark
    "harm",  # a monster's blow, before defending
    "armour_faced",
    "special_cost",
    "sneak_percent",
    "rounds_for_an_item",
    "most_sparks",
    "pedlar_price",
    "gamble_odds",
]
Moment = Literal[
    "boss_met",
    "round",  # after the player's move, and before the monster's
    "sparked_blow",
    "special",
    "theft",
    "blocked",
    "hurt",
    "fall",
    "win",
    "right_answer",
    "catch",
    "road",
    "campfire",
]


class Perk(NamedTuple):
    picture: str
    bends: Mapping[Figure, Callable[[Run, int], int]] = {}  # also used for hints, so must have no side effects
    reacts: Mapping[Moment, Callable[[Run, str], None]] = {}  # each is given the perk's own key
    role: str = ""
    needs: tuple[str, ...] = ()  # areas, "crossroads", "sparks" or "questions", without which it would do nothing


PERKS: dict[str, Perk] = {}


def adjusted(run: Run, figure: Figure, value: int) -> int:
    """The figure, once each of the run's perks has changed it."""
    for key in run.perks:
        if bend := PERKS[key].bends.get(figure):
            value = bend(run, value)
    return value


def trigger(run: Run, moment: Moment) -> None:
    for key in run.perks:
        if reaction := PERKS[key].reacts.get(moment):
            reaction(run, key)
