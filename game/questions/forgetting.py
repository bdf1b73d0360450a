"""How memories strengthen and fade, by the FSRS model with its default parameters. Time is counted in whole days."""

from datetime import UTC, datetime, timedelta
from functools import cache, lru_cache
from math import log2

from fsrs import Card, Rating, Scheduler, State

LOOKS_AHEAD = 60  # days: a question is worth asking for what it adds to recall this much later
# A class's chart asks for a million figures, so they are looked up in tables, with this many steps to each doubling.
STEPS, FINE_STEPS = 4, 64

_SCHEDULER = Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)
_LAST_REVIEW = datetime(2000, 1, 1, tzinfo=UTC)  # any day will do, since only the time that has passed matters


def _card(stability: float, difficulty: float | None = None) -> Card:
    if not stability:
        return Card(0, due=_LAST_REVIEW)
    return Card(0, State.Review, None, stability, difficulty, _LAST_REVIEW, _LAST_REVIEW)


@lru_cache(maxsize=4096)
def reviewed(stability: float, difficulty: float, days: int, right: bool) -> tuple[float, float]:
    """The stability and difficulty after a review, `days` after the last. Before the first, stability is 0."""
    rating, at = Rating.Good if right else Rating.Again, _LAST_REVIEW + timedelta(days)
    card, _log = _SCHEDULER.review_card(_card(stability, difficulty), rating, at)
    assert card.stability and card.difficulty, "a review sets both"
    return card.stability, card.difficulty


def recall(stability: float, days: int) -> float:
    """The chance of a right answer, `days` after the last review, to within 0.001. It depends only on their ratio."""
    return _recall(round(FINE_STEPS * log2(days / stability))) if stability else 0.0


@cache
def _recall(ratio_steps: int) -> float:
    return _SCHEDULER.get_card_retrievability(_card(2 ** (-ratio_steps / FINE_STEPS)), _LAST_REVIEW + timedelta(1))


def gain(stability: float, difficulty: float, days: int) -> float:
    """How much a review is expected to add to later recall."""
    return _gain(round(STEPS * log2(stability)), round(difficulty), round(STEPS * log2(max(1, days))))


@lru_cache(maxsize=16384)
def _gain(stability_steps: int, difficulty: int, day_steps: int) -> float:
    stability, days = 2 ** (stability_steps / STEPS), round(2 ** (day_steps / STEPS))
    chance = recall(stability, days)
    if_right, if_wrong = (recall(reviewed(stability, difficulty, days, r)[0], LOOKS_AHEAD) for r in (True, False))
    return chance * if_right + (1 - chance) * if_wrong - recall(stability, days + LOOKS_AHEAD)
