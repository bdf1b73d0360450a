"""Chooses the next question in a run, a raid or a practice."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, filterfalse
from typing import Any

from game.dice import Dice
from game.questions.agenda import Agenda, sums_key
from game.questions.asked import Asked
from game.questions.bank import Bank, Deck, Source
from game.questions.knowledge import Past
from game.questions.levels import Levels, adapt, level_in

RETURNS_AFTER = (3, 6)  # the fewest and most other questions before a missed one returns


@dataclass
class Memory:
    """It is stored on the run as JSON, so its ids are text, and a new field needs a default.

    A missed question comes first when it is due, and then the queues of the day's agenda. With no agenda, as in a
    contest, topics take equal turns.
    """

    queues: dict[str, list[str]] = field(default_factory=dict)
    reviews_next: bool = False  # whether the queue "rest" has the next turn, or "now"
    # Ids of the questions asked, the least recent first. It is a string because a list of thousands would slow turns.
    order: str = ""
    waiting: dict[str, int] = field(default_factory=dict)  # missed ids, with the value of `asked` when each is due
    levels: Levels = field(default_factory=dict)
    seen_through: list[int] = field(default_factory=list)  # `Deck.mark` of topics with every question in `order`
    last_topic: int = 0
    last_homework_topic: int = 0
    last: str = ""  # the last question: its id, or its recipe's values if it was generated
    spelling: str = ""  # of the last right answer, if a slip in it was forgiven. The journal must not hold it
    asked: int = 0  # this count and those below are for the current run only
    answered: int = 0
    skipped: int = 0  # questions not asked because there was no topic to ask
    scored: int = 0
    actions: int = 0  # since the last question
    homework: list[list[Any]] = field(default_factory=list)  # each: [its id, right answers so far, its topics' ids]
    basis: list[Any] = field(default_factory=list)  # what the agenda was made from, to tell when it is out of date

    def take_up(self, agenda: Agenda) -> None:
        """A question that is waiting keeps its place. Other misses are due at once."""
        in_hand = [self.last] if self.last.isdecimal() and self.last not in agenda.answered_today else []
        order = [*agenda.answered_today, *in_hand]
        self.queues, self.levels, self.seen_through = agenda.queues, agenda.levels, []
        self.order, self.last = "".join(f" {key}" for key in order), self.last or "".join(order[-1:])
        self.waiting = {key: self.waiting.get(key, 0) for key in agenda.missed}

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

    def count(self, answer: Past) -> None:
        """Counts an answer, towards homework too."""
        self.answered += 1
        for each in self.homework if answer.right else ():
            each[1] += not each[2] or answer.topic_id in each[2]

    def learn(self, answer: Past, dice: Dice) -> None:
        """A miss returns until it is right once. Asking it yet again that day would teach less than a review."""
        key, due = str(answer.question_id), self.asked + dice.between("returns", *RETURNS_AFTER)
        if answer.question_id is None:
            if answer.level:
                adapt(self.levels, answer.topic_id, answer.level, answer.right)
        elif answer.right:
            self.waiting.pop(key, None)
        else:
            self.waiting[key] = due

    def next_question(self, bank: Bank, dice: Dice, adapts: bool = True) -> Asked:
        """Chooses the next question, and records that it was asked. The bank must have a topic."""
        waiting = sorted((due, int(key)) for key, due in self.waiting.items() if key in bank.questions)
        returning = next(((due, bank.questions[str(key)]) for due, key in waiting if str(key) != self.last), None)
        if returning and returning[0] <= self.asked:
            asked = returning[1]
        else:
            asked = self._chosen(bank, dice, adapts) or (returning[1] if returning else bank.questions[self.last])
        self.asked += 1
        self.last = _key(asked)
        if asked.id:
            self.order = f"{self.order} ".replace(f" {asked.id} ", " ") + self.last
        return asked

    def _chosen(self, bank: Bank, dice: Dice, adapts: bool) -> Asked | None:
        if self.asked % 2 == 0 and (
            asked := self._queued("homework", bank, dice)
            or self._in_turn(bank.homework, self.last_homework_topic, bank, dice, adapts)
        ):
            self.last_homework_topic = asked.topic_id
            return asked
        if not self.queues:
            if asked := self._in_turn(bank.topics, self.last_topic, bank, dice, adapts):
                self.last_topic = asked.topic_id
            return asked
        for side in ("rest", "now") if self.reviews_next else ("now", "rest"):
            if asked := self._queued(side, bank, dice):
                self.reviews_next = side == "now"
                return asked
        return self._longest_unasked(bank.questions)  # they have all been answered today

    def _queued(self, side: str, bank: Bank, dice: Dice) -> Asked | None:
        queue = self.queues.get(side, [])
        while queue:
            key = queue.pop(0)
            if key in bank.questions:
                if f" {key} " not in f"{self.order} " and key not in self.waiting:
                    return bank.questions[key]
            elif topic := next((each for each in chain(bank.topics, bank.homework) if sums_key(each) == key), None):
                return bank.new_sum(topic, level_in(self.levels, topic), dice, self._is_last)
        return None

    def _in_turn(self, topics: Sequence[Source], last: int, bank: Bank, dice: Dice, adapts: bool) -> Asked | None:
        for topic in sorted(topics, key=lambda each: each.id <= last):
            if topic.generator:
                level = level_in(self.levels, topic) if adapts else dice.between("level", *topic.levels)
                return bank.new_sum(topic, level, dice, self._is_last)
            if asked := self._draw(topic.deck, dice):
                return asked
        return None

    def _draw(self, deck: Deck, dice: Dice) -> Asked | None:
        """A question that has not been asked, or else the one that was asked longest ago."""
        start = dice.between("question", 0, len(deck.ids) - 1)
        if deck.mark not in self.seen_through:
            seen = set(self.order.split())
            for key in filterfalse(seen.__contains__, chain(deck.ids[start:], deck.ids[:start])):
                return deck.questions[key]
            self.seen_through.append(deck.mark)
        return self._longest_unasked(deck.questions)

    def _longest_unasked(self, questions: Mapping[str, Asked]) -> Asked | None:
        for key in (match[0] for match in re.finditer(r"\d+", self.order)):
            if key in questions and key != self.last and key not in self.waiting:
                return questions[key]
        return None

    def _is_last(self, asked: Asked) -> bool:
        return _key(asked) == self.last


def _key(asked: Asked) -> str:
    return " ".join(map(str, asked.recipe.values())) if asked.recipe else str(asked.id)
