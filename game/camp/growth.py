"""How much growth each answer gives. Only remembering counts, so a question met for the first time gives none."""

from collections import Counter, defaultdict, deque
from typing import NamedTuple

from game.questions.knowledge import Past, Trace

GROWTH_FOR = {1: 0, 2: 20, 3: 70}  # by form
SUMS_FOR_A_POINT, MOST_FROM_SUMS = 2, 15  # the most is for one topic on one day
# A guesser makes questions secure by luck, so the last few answers must beat blind chance by this share of them,
LATELY, BETTER_THAN_CHANCE = 40, 0.15
MOST_LUCK = 1 / 200  # or else a guesser must have at most this chance of being right on so many days running


class Attempt(NamedTuple):
    answer: Past
    chance: float = 0.0  # that a blind guess would have been right
    is_easy_to_guess: bool = False
    is_pass: bool = False  # "I don't know", which is no guess


class Tally:
    """Takes one pupil's answers, in the order in which they were given."""

    def __init__(self) -> None:
        self.traces: dict[int, Trace] = defaultdict(Trace)  # by question
        self.first_right: dict[int, dict[int, int]] = defaultdict(dict)  # the day, by generated topic and level
        self.held_sums: Counter[tuple[int, int]] = Counter()  # by topic and day
        self.margins: deque[float] = deque(maxlen=LATELY)

    def add(self, attempt: Attempt) -> int:
        """Returns the growth that it gives."""
        answer = attempt.answer
        if not attempt.is_pass:
            self.margins.append(answer.right - attempt.chance)
        if not answer.question_id:
            return int(bool(answer.level and answer.right) and self._holds_a_level(answer))
        trace = self.traces[answer.question_id]
        return int(self._is_secured(trace, attempt) and not self._may_be_luck(trace, attempt))

    def _may_be_luck(self, trace: Trace, attempt: Attempt) -> bool:
        beats_chance = sum(self.margins) >= BETTER_THAN_CHANCE * len(self.margins)
        return not beats_chance and attempt.chance**trace.good_days_running > MOST_LUCK

    def _is_secured(self, trace: Trace, attempt: Attempt) -> bool:
        """Whether the day's first answer to a question made it secure, or kept it so."""
        answer, good_days = attempt.answer, trace.good_days
        trace.add(answer.right, answer.day)
        return trace.good_days > good_days and trace.state(answer.day, attempt.is_easy_to_guess) == "secure"

    def _holds_a_level(self, answer: Past) -> bool:
        """True for every few right sums at a level that the pupil had reached on an earlier day."""
        days = self.first_right[answer.topic_id]
        days.setdefault(answer.level, answer.day)
        if not any(level >= answer.level and day < answer.day for level, day in days.items()):
            return False
        self.held_sums[answer.topic_id, answer.day] += 1
        points, rest = divmod(self.held_sums[answer.topic_id, answer.day], SUMS_FOR_A_POINT)
        return not rest and points <= MOST_FROM_SUMS
