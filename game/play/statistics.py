"""How many hits to expect from rolls whose odds may all differ (the Poisson binomial distribution)."""

from bisect import bisect_left
from collections.abc import Mapping
from itertools import accumulate
from statistics import NormalDist

MOST_EXACT_DEVIATION = 8  # above this the exact sum is slow, and the normal curve is within 0.001 of it
NEGLIGIBLE = 1e-15
NORMAL = NormalDist()


class Spread:
    def __init__(self, rolls_by_odds: Mapping[float, int]) -> None:
        """Odds are in per cent."""
        chances = [(odds / 100, count) for odds, count in rolls_by_odds.items()]
        self.rolls = sum(count for _, count in chances)
        self.expected = sum(p * count for p, count in chances)
        self.deviation = sum(p * (1 - p) * count for p, count in chances) ** 0.5
        self._third_moment = sum(p * (1 - p) * (1 - 2 * p) * count for p, count in chances)
        self._fewest, self._exact = _exact_sums(chances) if self.deviation <= MOST_EXACT_DEVIATION else (0, [])

    def at_most(self, hits: int) -> float:
        """The chance of this many hits or fewer."""
        if self._exact:
            index = hits - self._fewest
            return 0.0 if index < 0 else self._exact[min(index, len(self._exact) - 1)]
        # The normal curve, corrected for whole numbers and for lopsided odds.
        z = (hits + 0.5 - self.expected) / self.deviation
        skew = self._third_moment / self.deviation**3
        return min(1.0, max(0.0, NORMAL.cdf(z) + skew * (1 - z * z) * NORMAL.pdf(z) / 6))

    def range(self, confidence: float) -> tuple[int, int]:
        """The fewest and most hits that fair dice give, leaving out at most `1 - confidence` of cases."""
        tail = (1 - confidence) / 2
        counts = range(self.rolls)
        return bisect_left(counts, tail, key=self.at_most), bisect_left(counts, 1 - tail, key=self.at_most)

    def share_below(self, hits: int) -> float:
        """The chance that fair dice give fewer hits than this, counting a tie as half."""
        return (self.at_most(hits - 1) + self.at_most(hits)) / 2


def _exact_sums(rolls: list[tuple[float, int]]) -> tuple[int, list[float]]:
    """Returns the lowest hit count whose chance is not negligible, and the cumulative chances from that count up."""
    fewest, chances = sum(count for p, count in rolls if p == 1), [1.0]
    for p, count in rolls:
        for _ in range(count if 0 < p < 1 else 0):
            chances = [miss * (1 - p) + hit * p for miss, hit in zip([*chances, 0], [0, *chances], strict=True)]
            if chances[-1] < NEGLIGIBLE:
                chances.pop()
            if chances[0] < NEGLIGIBLE:
                fewest, chances = fewest + 1, chances[1:]
    return fewest, list(accumulate(chances))
