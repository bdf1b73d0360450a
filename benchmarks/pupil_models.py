"""Simulated pupils, who forget by published models that the game's chooser knows nothing of. Times are seconds.

Every question that is asked teaches, since a miss is followed by its answer. `ease` is a pupil's strength plus a
question's easiness. Each model's `AVERAGE_EASE` is set so that equal turns leave just over a quarter of the term's
questions unasked, and get about 72% right.
"""

from itertools import accumulate, pairwise
from math import e, exp, log
from operator import mul, truediv
from typing import Protocol

SITTING = 3600  # a longer gap is between lessons


class Item(Protocol):
    def __init__(self, ease: float) -> None: ...

    def study(self, at: float, recalled: bool) -> None: ...

    def recall(self, at: float) -> float: ...


class ActR:
    """Pavlik and Anderson (2005). Each practice leaves a trace, which decays faster if the memory was strong then."""

    SCALE, INTERCEPT, THRESHOLD, NOISE, BETWEEN_LESSONS = 0.217, 0.177, -0.704, 0.255, 0.025
    AVERAGE_EASE = 2.6  # in log-odds

    def __init__(self, ease: float) -> None:
        self.ease, self.at, self.clock = self.AVERAGE_EASE + ease, 0.0, 0.0
        self.traces: list[tuple[float, float]] = []

    def _clock(self, at: float) -> float:
        gap = at - self.at
        return self.clock + (gap * self.BETWEEN_LESSONS if gap > SITTING else gap)

    def _strength(self, at: float) -> float:
        return sum((self._clock(at) - made) ** -decay for made, decay in self.traces)

    def study(self, at: float, recalled: bool) -> None:
        decay = self.SCALE * self._strength(at) + self.INTERCEPT
        self.at, self.clock = at, self._clock(at)
        self.traces.append((self.clock, decay))

    def recall(self, at: float) -> float:
        return _logistic((log(self._strength(at)) - self.THRESHOLD) / self.NOISE + self.ease)


class Mcm:
    """The multiscale context model of Mozer and others (2009). Traces fade at several speeds, and recalling an answer
    strengthens them more than reading it. This has ten traces in place of a hundred, and practice weakens none.
    """

    LIFETIMES = [0.05 * 86_400 * 3**place for place in range(10)]
    WEIGHTS = [0.7**place * 0.3 / (1 - 0.7**10) for place in range(10)]
    BOOST_FOR_RECALL = 9
    AVERAGE_EASE = 2.5  # in doublings of the lifetimes

    def __init__(self, ease: float) -> None:
        self.lifetimes = [each * 2 ** (self.AVERAGE_EASE + ease) for each in self.LIFETIMES]
        self.traces, self.at = [0.0] * len(self.WEIGHTS), 0.0

    def _faded(self, at: float) -> list[float]:
        return [trace * exp((self.at - at) / life) for trace, life in zip(self.traces, self.lifetimes, strict=True)]

    def study(self, at: float, recalled: bool) -> None:
        traces, boost = self._faded(at), self.BOOST_FOR_RECALL if recalled else 1
        strengths = map(truediv, accumulate(map(mul, traces, self.WEIGHTS)), accumulate(self.WEIGHTS))
        self.traces = [trace + boost * max(0, 1 - strength) for trace, strength in zip(traces, strengths, strict=True)]
        self.at = at

    def recall(self, at: float) -> float:
        return min(1, sum(map(mul, self._faded(at), self.WEIGHTS)))


class Ppe:
    """The Predictive Performance Equation of Walsh and others (2018). Decay is slower the wider practice is spaced."""

    LEARNING, RECENCY, INTERCEPT, SLOPE, THRESHOLD, NOISE = 0.1, 0.6, 0.04, 0.08, 0.7, 0.1
    AVERAGE_EASE = 1.8  # in log-odds

    def __init__(self, ease: float) -> None:
        self.ease = self.AVERAGE_EASE + ease
        self.times: list[float] = []

    def study(self, at: float, recalled: bool) -> None:
        self.times.append(at)

    def recall(self, at: float) -> float:
        ages = [at - each for each in self.times]
        elapsed = sum(age ** (1 - self.RECENCY) for age in ages) / sum(age**-self.RECENCY for age in ages)
        lags = [1 / log(later - earlier + e) for earlier, later in pairwise(self.times)]
        decay = self.INTERCEPT + self.SLOPE * sum(lags) / max(1, len(lags))
        return _logistic((len(ages) ** self.LEARNING * elapsed**-decay - self.THRESHOLD) / self.NOISE + self.ease)


def _logistic(log_odds: float) -> float:
    return 1 / (1 + exp(-log_odds))


MODELS: dict[str, type[Item]] = {"ACT-R": ActR, "MCM": Mcm, "PPE": Ppe}
