"""The questions that a pupil can be asked, by topic."""

import zlib
from collections import ChainMap
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from game.dice import Dice
from game.questions.asked import Asked
from game.questions.generators import GENERATORS, Odds
from game.questions.kinds import kind_of

TRIES_FOR_A_NEW_SUM = 20


class Deck:
    """One topic's questions. Every class that uses the topic shares it, so nothing may change it."""

    def __init__(self, questions: Iterable[Asked]) -> None:
        self.questions = {str(each.id): each for each in questions}
        self.ids = list(self.questions)
        self.easy_to_guess = {key for key, each in self.questions.items() if kind_of(each).odds(each) == (1, 2)}
        self.mark = zlib.crc32(" ".join([*self.ids, *sorted(self.easy_to_guess)]).encode())


NO_QUESTIONS = Deck(())


class Source(NamedTuple):
    """A topic, as one class is asked it."""

    id: int
    name: str
    deck: Deck = NO_QUESTIONS
    generator: str = ""
    levels: tuple[int, int] = (1, 1)
    is_now: bool = True  # as against a topic to revisit


class Bank(NamedTuple):
    """All that a pupil can be asked in a world."""

    topics: Sequence[Source]  # in the order of their ids
    questions: Mapping[str, Asked]  # by id
    odds: Odds
    homework: Sequence[Source] = ()  # these take every second turn

    @classmethod
    def of(cls, sources: Iterable[Source], odds: Odds) -> "Bank":
        topics = _askable(sources)
        return cls(topics, {key: asked for each in topics for key, asked in each.deck.questions.items()}, odds)

    def with_homework(self, sources: Iterable[Source]) -> "Bank":
        homework = _askable(sources)
        questions = ChainMap(self.questions, *(each.deck.questions for each in homework))  # type: ignore[arg-type]
        return Bank(self.topics or homework, questions, self.odds, homework)

    def new_sum(self, topic: Source, level: int, dice: Dice, is_repeat: Callable[[Asked], bool]) -> Asked:
        """A question from a generated topic. It is a repeat only if the level has very few."""
        for _ in range(TRIES_FOR_A_NEW_SUM):
            asked = GENERATORS[topic.generator].ask(level, dice, self.odds)
            if not is_repeat(asked):
                break
        return asked._replace(topic_id=topic.id, topic=topic.name)


def _askable(sources: Iterable[Source]) -> list[Source]:
    return [each for each in sources if each.generator or each.deck.ids]
