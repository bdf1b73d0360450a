"""A count of answers, and what may be concluded from it."""

from collections.abc import Iterable
from typing import NamedTuple

from django.utils.translation import pgettext_lazy

FEWEST_FOR_A_VERDICT = 5
WEAK_BELOW, STRONG_FROM = 50, 80  # per cent right
BENEFIT_OF_THE_DOUBT = 4  # extra right answers assumed when ranking, so 25 misses in 30 rank worse than 2 in 2


class Verdict(NamedTuple):
    key: str
    sign: str  # so that the verdict is not shown by colour alone
    name: object


WEAK = Verdict("weak", "!", pgettext_lazy("grasp of a topic", "needs help"))
MIDDLING = Verdict("middling", "~", pgettext_lazy("grasp of a topic", "getting there"))
STRONG = Verdict("strong", "✓", pgettext_lazy("grasp of a topic", "doing well"))
TOO_FEW = Verdict("few", "", pgettext_lazy("grasp of a topic", "too few answers to say"))


class Marks(NamedTuple):
    asked: int = 0
    right: int = 0
    passed: int = 0  # said "I don't know"

    @classmethod
    def alike(cls, right: bool, times: int, passed: int = 0) -> "Marks":
        """The marks for `times` answers that were all right or all missed."""
        return cls(times, times if right else 0, passed)

    @classmethod
    def total(cls, parts: Iterable["Marks"]) -> "Marks":
        return cls(*map(sum, zip(*parts, strict=True)))

    @property
    def missed(self) -> int:
        return self.asked - self.right

    @property
    def wrong(self) -> int:
        return self.missed - self.passed

    @property
    def percent(self) -> int:
        """Rounded down, so that it never appears to reach a verdict's threshold when it has not."""
        return 100 * self.right // self.asked if self.asked else 0

    @property
    def is_enough(self) -> bool:
        return self.asked >= FEWEST_FOR_A_VERDICT

    @property
    def verdict(self) -> Verdict:
        if not self.is_enough:
            return TOO_FEW
        return WEAK if self.percent < WEAK_BELOW else MIDDLING if self.percent < STRONG_FROM else STRONG

    @property
    def worst_first(self) -> tuple[bool, float]:
        return not self.is_enough, -self.missed / (self.asked + BENEFIT_OF_THE_DOUBT)
