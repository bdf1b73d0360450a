"""What a pupil remembers, worked out from their answers. A day is a date's ordinal, in the site's time zone."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

import msgspec

from game.questions import forgetting
from game.questions.bank import Source
from game.questions.levels import Levels, adapt, level_in

DAYS_TO_SECURE = 2
DAYS_TO_SECURE_A_GUESS = 3  # running, for a question with two choices, which a coin gets right half of the time
LIKELY = 0.8  # the least recall of a secure question
DUE_BELOW = 0.9  # the recall at which FSRS would schedule a review
HISTORY = 17 * 7  # days for which earlier reviews are kept, for the term's chart

State = Literal["new", "learning", "secure", "fading"]


class Past(NamedTuple):
    """An answer that was given."""

    topic_id: int
    question_id: int | None
    level: int  # 0 if it says nothing of the pupil's level
    right: bool
    day: int = 0


class Trace(msgspec.Struct, array_like=True, gc=False):
    """The memory of one question, or of one level of a generated topic."""

    stability: float = 0.0
    difficulty: float = 0.0
    day: int = 0  # of the last review
    good_days: int = 0  # on which the first answer was right
    good_days_running: int = 0
    times: int = 0  # answered on that day
    serial: int = 0  # the place of its last answer among all of the pupil's
    history: list[tuple[int, float]] = []  # each review's day and stability, which is 0 if the day ended on a miss

    @property
    def is_missed(self) -> bool:
        """Whether its last answer was a miss."""
        return not self.history[-1][1]

    def add(self, right: bool, day: int) -> None:
        """A day's first answer is the review. Later ones only say whether a miss has been put right."""
        if day != self.day:
            days = max(1, day - self.day) if self.stability else 0  # a clock may have been put back
            self.stability, self.difficulty = forgetting.reviewed(self.stability, self.difficulty, days, right)
            is_good_day = right and day > self.day
            self.good_days += is_good_day
            self.good_days_running = self.good_days_running + is_good_day if right else 0
            self.day, self.times = day, 0
        self.times += 1
        history = self.history
        while history and history[-1][0] >= day:
            history.pop()
        history.append((day, self.stability if right else 0.0))
        while len(history) > 1 and history[1][0] < day - HISTORY:
            del history[0]

    def recall(self, day: int) -> float:
        """FSRS gives 100% on the day of any review, even a failed one, so that day is given the next day's figure."""
        for reviewed_on, stability in reversed(self.history):
            if reviewed_on <= day:
                return forgetting.recall(stability, max(1, day - reviewed_on))
        return 0.0

    def state(self, today: int, is_easy_to_guess: bool = False) -> State:
        days = DAYS_TO_SECURE_A_GUESS if is_easy_to_guess else DAYS_TO_SECURE
        if (self.good_days_running if is_easy_to_guess else self.good_days) < days:
            return "learning"
        is_likely = self.good_days_running and self.recall(max(today, self.day)) >= LIKELY
        return "secure" if is_likely else "fading"

    def is_due(self, today: int) -> bool:
        return self.is_missed or (self.day != today and self.recall(today) < DUE_BELOW)

    def gain(self, today: int) -> float:
        return forgetting.gain(self.stability, self.difficulty, today - self.day)


class Knowledge(msgspec.Struct):
    traces: dict[str, Trace] = {}  # by a question's id, or by `level_key`
    levels: Levels = {}
    answers: int = 0

    @classmethod
    def of(cls, answers: Iterable[Past]) -> "Knowledge":
        knowledge = cls()
        knowledge.add(answers)
        return knowledge

    def add(self, answers: Iterable[Past]) -> None:
        """In the order in which they were given."""
        for topic_id, question_id, level, right, day in answers:
            if question_id:
                key = str(question_id)
            elif level:
                key = level_key(topic_id, level)
                adapt(self.levels, topic_id, level, right)
            else:
                continue
            if (trace := self.traces.get(key)) is None:
                trace = self.traces[key] = Trace()
            trace.add(right, day)
            trace.serial = self.answers = self.answers + 1

    def at_level(self, topic: Source) -> Trace | None:
        """The memory of a generated topic, at the level that the pupil has reached."""
        return self.traces.get(level_key(topic.id, level_in(self.levels, topic)))

    def state(self, key: str, today: int, is_easy_to_guess: bool = False) -> State:
        return trace.state(today, is_easy_to_guess) if (trace := self.traces.get(key)) else "new"


def level_key(topic_id: int, level: int) -> str:
    return f"{topic_id}/{level}"
