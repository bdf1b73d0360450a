"""What a perk is. The rules ask a run's perks about certain figures, and tell them of certain moments."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, NamedTuple

if TYPE_CHECKING:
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
    bends: Mapping[Figure, Callable[["Run", int], int]] = {}  # buttons call these too, so they must change nothing
    reacts: Mapping[Moment, Callable[["Run", str], None]] = {}  # each is given the perk's own key
    role: str = ""
    needs: tuple[str, ...] = ()  # areas, "crossroads", "sparks" or "questions", without which it would do nothing


PERKS: dict[str, Perk] = {}


@dataclass
class Growth:
    """What a character has gained besides levels and gear. It is stored as JSON, so a new field needs a default."""

    perks: list[str] = field(default_factory=list)
    used_up: list[str] = field(default_factory=list)
    owed: int = 0  # perks still to be chosen
    boosts: dict[str, int] = field(default_factory=dict)  # by attribute
