"""Dice that are handed to the rules, and that remember their odds and results."""

import hashlib
import random
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, NamedTuple, TypeVar

T = TypeVar("T")


class Chance(NamedTuple):
    """One yes-or-no roll."""

    kind: str
    odds: float  # per cent
    hit: bool
    encounter: int
    identity: int  # the same in every run that made this roll from the same seed


class Dice(ABC):
    @abstractmethod
    def between(self, purpose: str, low: int, high: int) -> int:
        """A whole number from `low` to `high`, both included."""

    def enter(self, area: str, encounter: int) -> None:  # noqa: B027 - only seeded dice care where they are
        """Say which encounter the following rolls belong to."""

    def remember(self, kind: str, odds: float, hit: bool) -> None:  # noqa: B027
        """Note the latest roll as a chance that came up or did not."""

    def at_most(self, kind: str, winning_faces: int, sides: int) -> tuple[int, bool]:
        """Roll one die, whose lowest faces win. Returns the face and whether it won."""
        face = self.between(kind, 1, sides)
        hit = face <= winning_faces
        self.remember(kind, 100 * winning_faces / sides, hit)
        return face, hit

    def chance(self, kind: str, percent: int) -> bool:
        return self.at_most(kind, percent, 100)[1]

    def pick(self, purpose: str, choices: Sequence[T]) -> T:
        return choices[self.between(purpose, 0, len(choices) - 1)]

    def sample(self, purpose: str, choices: Sequence[T], count: int) -> list[T]:
        """Up to `count` distinct choices. A choice that is listed twice is twice as likely to come first."""
        drawn: list[T] = []
        while choices and len(drawn) < count:
            drawn.append(self.pick(purpose, choices))
            choices = [each for each in choices if each != drawn[-1]]
        return drawn


class SeededDice(Dice):
    """Each roll is a hash of the seed, area, encounter, purpose and how often that was rolled there.

    So a reload cannot roll again, a second try gets a new roll, and two runs with one seed meet the
    same encounters whatever they did before. `counts` is updated in place, for the caller to store.
    """

    def __init__(self, seed: str, counts: dict[str, Any]) -> None:
        self.seed = seed
        self.counts = counts
        self.chances: list[Chance] = []
        self._area = ""
        self._digest = b""

    def enter(self, area: str, encounter: int) -> None:
        self._area = area
        if area not in self.counts or self.counts[area]["encounter"] != encounter:
            self.counts[area] = {"encounter": encounter, "rolled": {}}

    def between(self, purpose: str, low: int, high: int) -> int:
        here = self.counts[self._area]
        count = here["rolled"].get(purpose, 0)
        here["rolled"][purpose] = count + 1
        address = f"{self.seed}/{self._area}/{here['encounter']}/{purpose}/{count}"
        self._digest = hashlib.sha256(address.encode()).digest()
        # Scaled, not taken modulo, so that a low roll is low on a die of any size.
        return low + (int.from_bytes(self._digest[:8]) * (high - low + 1) >> 64)

    def remember(self, kind: str, odds: float, hit: bool) -> None:
        identity = int.from_bytes(self._digest[8:16], signed=True)
        self.chances.append(Chance(kind, odds, hit, self.counts[self._area]["encounter"], identity))


class FixedDice(Dice):
    """Always rolls the same fraction of the way from lowest to highest, to work out what a move could do."""

    def __init__(self, part: float) -> None:
        self.part = part

    def between(self, purpose: str, low: int, high: int) -> int:
        return low + int(self.part * (high - low))


LOWEST, MIDDLING, HIGHEST = FixedDice(0), FixedDice(0.5), FixedDice(1)


class QuickDice(Dice):
    """The simulator's dice: repeatable from a seed, and much cheaper than hashing."""

    def __init__(self, seed: str) -> None:
        self._random = random.Random(seed).random

    def between(self, purpose: str, low: int, high: int) -> int:
        return low + int(self._random() * (high - low + 1))

    def chance(self, kind: str, percent: int) -> bool:
        return self._random() * 100 < percent
