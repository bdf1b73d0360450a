"""Six questions for a room with no devices, chosen for the class as a whole."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain, zip_longest
from statistics import median_low

from game.dice import QuickDice
from game.questions.agenda import FIRST_LOOK
from game.questions.asked import Asked
from game.questions.bank import Bank, Source
from game.questions.kinds import shuffled
from game.questions.knowledge import Knowledge, Trace, level_key
from game.questions.levels import level_in

SIX = 6
MOST_CHARACTERS = 320  # of a question with its choices. Six longer ones are hard to read from the back
TYPE_SIZES = {"longest": 700, "longer": MOST_CHARACTERS, "long": 140}  # for questions of more characters than these


def choose(bank: Bank, pupils: Iterable[Knowledge], today: int, skip: int = 0) -> list[str]:
    """Half are from the topics that are now. Each is a question's id or a `level_key`. `skip` gives a later six."""
    worth, levels = defaultdict[str, float](float), defaultdict(list)
    generated = [each for each in bank.topics if each.generator]
    for knowledge in pupils:
        for key in bank.questions:
            worth[key] += _worth(knowledge.traces.get(key), today)
        for topic in generated:
            levels[topic.id].append(level_in(knowledge.levels, topic))
    dice = QuickDice(str(today))  # it settles ties, so a class that never logs in gets other questions each day
    tie_break = {key: dice.between("question", 0, 10**9) for key in bank.questions}

    def ranked(topics: Sequence[Source]) -> list[str]:
        """Generated topics have their share of the places, at the level of the class's middle pupil."""
        keys = [key for topic in topics for key in topic.deck.ids]
        keys.sort(key=lambda key: (_length(bank.questions[key]) > MOST_CHARACTERS, -worth[key], tie_break[key]))
        keys = _turned(keys, skip * (SIX // 2 if 0 < len(topics) < len(bank.topics) else SIX))
        sums = [level_key(each.id, median_low(levels[each.id] or each.levels[:1])) for each in topics if each.generator]
        return _in_turns(keys[:SIX], (_turned(sums, today + skip) * SIX)[:SIX])

    now, revisit = ([each for each in bank.topics if each.is_now == is_now] for is_now in (True, False))
    return _in_turns(ranked(now), ranked(revisit))[:SIX]


def _worth(trace: Trace | None, today: int) -> float:
    """As for one pupil's agenda, but a question that they missed when they last met it is worth going through."""
    if not trace:
        return FIRST_LOOK
    return (0 if trace.day == today else trace.gain(today)) + (0 if trace.good_days_running else 2 * FIRST_LOOK)


def type_size(questions: Iterable[Asked]) -> str:
    """A CSS class, which makes the type small enough for the longest question."""
    longest = max(map(_length, questions), default=0)
    return next((name for name, length in TYPE_SIZES.items() if longest > length), "")


def _length(asked: Asked) -> int:
    """A line of its own takes the room of many characters, and a picture that of a few lines."""
    lines = asked.text.count("\n") + len(asked.parts) + 4 * bool(asked.picture)
    return len(asked.text) + sum(map(len, asked.choices)) + 40 * lines


def _turned(keys: list[str], by: int) -> list[str]:
    start = by % (len(keys) or 1)
    return keys[start:] + keys[:start]


def _in_turns(first: list[str], second: list[str]) -> list[str]:
    return list(filter(None, chain.from_iterable(zip_longest(first, second))))


def questions_for(bank: Bank, keys: Sequence[str], seed: str) -> list[Asked]:
    """The same keys and seed give the same sums and the same order of choices. Those no longer asked are left out."""
    dice, found = QuickDice(seed), list[Asked]()
    sums = {
        level_key(each.id, level): (each, level)
        for each in bank.topics
        if each.generator
        for level in range(each.levels[0], each.levels[1] + 1)
    }
    for key in keys[:SIX]:
        if key in bank.questions:
            found.append(shuffled(bank.questions[key], QuickDice(f"{seed} {key}")))
        elif key in sums:
            found.append(
                bank.new_sum(*sums[key], dice, lambda asked: any(asked.recipe == each.recipe for each in found))
            )
    return found
