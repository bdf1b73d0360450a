"""Which questions will do a pupil most good today, in order."""

import heapq
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, count, cycle, islice
from operator import itemgetter
from typing import NamedTuple

from game.dice import Dice
from game.questions.bank import Bank, Source
from game.questions.knowledge import Knowledge
from game.questions.levels import Levels

LENGTH = 60  # of each queue, and so the questions after which an agenda is made again
# FSRS would put any unseen question ahead of every review, so a large backlog would stop all reviewing. Instead the
# first is worth more than any review, and each further one of the day is worth less. So is each further sum.
FIRST_LOOK, WORTH_HALF_AFTER = 0.3, 8
MOST_OLD_MISSES = 3  # from earlier days, that return at once. The others take their turn by gain

Worth = tuple[float, str]  # a gain, and an entry in a queue


class Agenda(NamedTuple):
    """A queue holds questions' ids, and `sums_key` for a question from a generated topic."""

    queues: dict[str, list[str]]
    answered_today: list[str]  # the least recent first
    missed: list[str]  # the questions that must return
    levels: Levels


def sums_key(topic: Source) -> str:
    return f"g{topic.id}"


def agenda_for(knowledge: Knowledge, bank: Bank, today: int, dice: Dice) -> Agenda:
    now, revisit = [each for each in bank.topics if each.is_now], [each for each in bank.topics if not each.is_now]
    reviews = {each.id: _reviews(knowledge, each, today) for each in (*bank.topics, *bank.homework)}

    def best_reviews(topics: Iterable[Source]) -> list[Worth]:
        return heapq.nlargest(LENGTH, chain.from_iterable(reviews[each.id] for each in topics), key=itemgetter(0))

    def unseen_first(topics: Sequence[Source]) -> Iterator[str]:
        start = knowledge.answers % (len(topics) or 1)  # or short lessons would never get past the first few topics
        topics = [*topics[start:], *topics[:start]]
        written = chain(unseen(knowledge, topics, dice), (key for _gain, key in best_reviews(topics)))
        return _in_turns(topics, written)

    rest = heapq.merge(
        best_reviews(bank.topics),
        zip(_diminishing(FIRST_LOOK), unseen(knowledge, revisit[::-1], dice), strict=False),
        *(_sums(knowledge, each, today) for each in revisit if each.generator),
        key=itemgetter(0),
        reverse=True,
    )
    queues = {"now": unseen_first(now), "rest": (key for _gain, key in rest), "homework": unseen_first(bank.homework)}
    recent = sorted(
        (trace.serial, key, trace.day == today, trace.is_missed)
        for key, trace in knowledge.traces.items()
        if (trace.day == today or trace.is_missed) and key in bank.questions
    )
    old_misses = [key for _serial, key, is_todays, _missed in recent if not is_todays][-MOST_OLD_MISSES:]
    return Agenda(
        {side: list(islice(queue, LENGTH)) for side, queue in queues.items()},
        [key for _serial, key, is_todays, _missed in recent if is_todays],
        [*old_misses, *(key for _serial, key, is_todays, is_missed in recent if is_todays and is_missed)],
        knowledge.levels,
    )


def _reviews(knowledge: Knowledge, topic: Source, today: int) -> list[Worth]:
    """A question that has been answered today has nothing more to give."""
    traces = zip(map(knowledge.traces.get, topic.deck.ids), topic.deck.ids, strict=True)
    return [(trace.gain(today), key) for trace, key in traces if trace and trace.day != today]


def unseen(knowledge: Knowledge, topics: Sequence[Source], dice: Dice) -> Iterator[str]:
    """The topics take turns, and each one's questions come in a random order."""
    piles = [[key for key in topic.deck.ids if key not in knowledge.traces] for topic in topics]
    while piles := [pile for pile in piles if pile]:
        for pile in piles:
            yield pile.pop(dice.between("question", 0, len(pile) - 1))


def _in_turns(topics: Sequence[Source], written: Iterator[str]) -> Iterator[str]:
    """Each generated topic has a turn of its own. The written topics' turns go to the next of `written`."""
    if not any(topic.generator for topic in topics):
        return written
    return filter(None, (sums_key(topic) if topic.generator else next(written, "") for topic in cycle(topics)))


def _sums(knowledge: Knowledge, topic: Source, today: int) -> Iterator[Worth]:
    trace = knowledge.at_level(topic)
    done_today = trace.times if trace and trace.day == today else 0
    gains = _diminishing(trace.gain(today) if trace else FIRST_LOOK, done_today)
    return ((gain, sums_key(topic)) for gain in gains)


def _diminishing(gain: float, start: int = 0) -> Iterator[float]:
    return (gain / (1 + place / WORTH_HALF_AFTER) for place in count(start))
