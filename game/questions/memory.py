"""What a pupil knows, and so which question comes next."""

import re
import zlib
from collections import ChainMap
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, filterfalse
from typing import NamedTuple

from game.dice import Dice
from game.questions.asked import Asked
from game.questions.generators import GENERATORS, Odds

RETURNS_AFTER = (3, 6)  # the fewest and most other questions before a missed one returns
RIGHT_TO_MASTER = 2
RIGHT_TO_RISE, WRONG_TO_FALL = 3, 2
TRIES_FOR_A_NEW_SUM = 20


class Deck:
    """One topic's questions. Every class that uses the topic shares it, so nothing may change it."""

    def __init__(self, questions: Iterable[Asked]) -> None:
        self.questions = {str(each.id): each for each in questions}
        self.ids = list(self.questions)
        self.mark = zlib.crc32(" ".join(self.ids).encode())


NO_QUESTIONS = Deck(())


class Source(NamedTuple):
    """A topic, as one class is asked it."""

    id: int
    name: str
    deck: Deck = NO_QUESTIONS
    generator: str = ""
    levels: tuple[int, int] = (1, 1)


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


def _askable(sources: Iterable[Source]) -> list[Source]:
    return [each for each in sources if each.generator or each.deck.ids]


class Past(NamedTuple):
    """An answer that was given."""

    topic_id: int
    question_id: int | None
    level: int  # 0 if it says nothing of the pupil's level
    right: bool


@dataclass
class Memory:
    """A pupil's progress. It is stored on the run as JSON, so its ids are text, and a new field needs a default."""

    # Ids of the questions asked, the least recent first. It is a string because a list of thousands would slow turns.
    order: str = ""
    waiting: dict[str, list[int]] = field(default_factory=dict)  # missed ids: [when due, right answers since]
    levels: dict[str, list[int]] = field(default_factory=dict)  # by topic: [level, streak of right (+) or wrong (−)]
    seen_through: list[int] = field(default_factory=list)  # `Deck.mark` of topics with no unseen question left
    last_topic: int = 0
    last_homework_topic: int = 0
    last: str = ""  # the last question: its id, or its recipe's values if it was generated
    spelling: str = ""  # of the last right answer, if a slip in it was forgiven. The journal must not hold it
    asked: int = 0  # this count and those below are for the current run only
    skipped: int = 0  # questions not asked because there was no topic to ask
    scored: int = 0
    actions: int = 0  # since the last question

    @classmethod
    def of(cls, answers: Iterable[Past]) -> "Memory":
        """Builds it from a pupil's answers, the oldest first. Missed questions not yet mastered are due at once."""
        memory, order = cls(), dict[str, None]()
        for answer in answers:
            memory.learn(answer, due=0)
            memory.last_topic, memory.last = answer.topic_id, str(answer.question_id or "")
            order.pop(memory.last, None)
            order[memory.last] = None
        memory.order = "".join(f" {each}" for each in order if each)
        return memory

    def renumbered(self, topics: Mapping[int, int], questions: Mapping[int, int]) -> "Memory":
        """The same memory, of copies of some written topics. Both maps give new ids by old ones."""
        keys = {str(old): str(new) for old, new in questions.items()}
        return replace(
            self,
            order="".join(f" {keys.get(key, key)}" for key in self.order.split()),
            waiting={keys.get(key, key): value for key, value in self.waiting.items()},
            seen_through=[],
            last=keys.get(self.last, self.last),
            last_topic=topics.get(self.last_topic, self.last_topic),
        )

    def learn(self, answer: Past, due: int) -> None:
        key = str(answer.question_id)
        if answer.question_id is None:
            if answer.level:
                self._adapt(answer)
        elif not answer.right:
            self.waiting[key] = [due, 0]
        elif key in self.waiting and (times := self.waiting.pop(key)[1] + 1) < RIGHT_TO_MASTER:
            self.waiting[key] = [due, times]

    def due_again(self, dice: Dice) -> int:
        """The value of `asked` at which the question just answered is due again, if it has to return."""
        return self.asked + dice.between("returns", *RETURNS_AFTER)

    def _adapt(self, answer: Past) -> None:
        level, streak = self.levels.get(str(answer.topic_id), (0, 0))
        if level != answer.level or (streak > 0) != answer.right:
            streak = 0
        streak += 1 if answer.right else -1
        change = (streak == RIGHT_TO_RISE) - (streak == -WRONG_TO_FALL)
        self.levels[str(answer.topic_id)] = [answer.level + change, 0 if change else streak]

    def level_in(self, topic: Source) -> int:
        lowest, highest = topic.levels
        return max(lowest, min(highest, self.levels.get(str(topic.id), [lowest])[0]))

    def next_question(self, bank: Bank, dice: Dice, adapts: bool = True) -> Asked:
        """Chooses the next question, and records that it was asked. The bank must have a topic."""
        waiting = sorted((due, int(key)) for key, (due, _) in self.waiting.items() if key in bank.questions)
        returning = next(((due, bank.questions[str(key)]) for due, key in waiting if str(key) != self.last), None)
        if returning and returning[0] <= self.asked:
            asked = returning[1]
        else:
            asked = self._by_topic(bank, dice, adapts) or (returning[1] if returning else bank.questions[self.last])
        self.asked += 1
        self.last = _key(asked)
        if asked.id:
            self.order = f"{self.order} ".replace(f" {asked.id} ", " ") + self.last
        return asked

    def _by_topic(self, bank: Bank, dice: Dice, adapts: bool) -> Asked | None:
        if self.asked % 2 == 0 and (
            asked := self._next_of(bank.homework, self.last_homework_topic, bank, dice, adapts)
        ):
            self.last_homework_topic = asked.topic_id
        elif asked := self._next_of(bank.topics, self.last_topic, bank, dice, adapts):
            self.last_topic = asked.topic_id
        return asked

    def _next_of(self, topics: Sequence[Source], last: int, bank: Bank, dice: Dice, adapts: bool) -> Asked | None:
        for topic in sorted(topics, key=lambda each: each.id <= last):
            if asked := self._generate(bank, topic, dice, adapts) if topic.generator else self._draw(topic.deck, dice):
                return asked
        return None

    def _draw(self, deck: Deck, dice: Dice) -> Asked | None:
        start = dice.between("question", 0, len(deck.ids) - 1)
        if deck.mark not in self.seen_through:
            seen = set(self.order.split())
            for key in filterfalse(seen.__contains__, chain(deck.ids[start:], deck.ids[:start])):
                return deck.questions[key]
            self.seen_through.append(deck.mark)
        for key in (match[0] for match in re.finditer(r"\d+", self.order)):
            if key in deck.questions and key != self.last and key not in self.waiting:
                return deck.questions[key]
        return None

    def _generate(self, bank: Bank, topic: Source, dice: Dice, adapts: bool) -> Asked:
        level = self.level_in(topic) if adapts else dice.between("level", *topic.levels)
        for _ in range(TRIES_FOR_A_NEW_SUM):
            asked = GENERATORS[topic.generator].ask(level, dice, bank.odds)
            if _key(asked) != self.last:
                break
        return asked._replace(topic_id=topic.id, topic=topic.name)


def _key(asked: Asked) -> str:
    return " ".join(map(str, asked.recipe.values())) if asked.recipe else str(asked.id)
