"""How well a pupil knows a whole topic."""

from collections import Counter
from typing import NamedTuple

from game.questions.bank import Source
from game.questions.generators import GENERATORS
from game.questions.knowledge import Knowledge, level_key
from game.questions.levels import level_in


class Grasp(NamedTuple):
    """Counts of questions. A generated topic counts as one question: the level that the pupil has reached."""

    new: int = 0
    learning: int = 0
    secure: int = 0
    fading: int = 0
    ready: int = 0  # to practise: the new, the missed, and those due for a review
    level: int = 0
    missed: int = 0  # of those that are being learnt, the ones whose last answer was a miss

    @property
    def size(self) -> int:
        return self.new + self.learning + self.secure + self.fading


def grasp_of(knowledge: Knowledge, topic: Source, today: int) -> Grasp:
    if topic.generator:
        trace = knowledge.at_level(topic)
        state: str = trace.state(today) if trace else "new"
        ready, missed = not trace or trace.is_due(today), int(bool(trace and trace.is_missed and state == "learning"))
        return Grasp(**{state: 1}, ready=ready, level=level_in(knowledge.levels, topic), missed=missed)
    seen = {key: knowledge.traces[key] for key in topic.deck.ids if key in knowledge.traces}
    states = {key: trace.state(today, key in topic.deck.easy_to_guess) for key, trace in seen.items()}
    new, due = len(topic.deck.ids) - len(seen), sum(trace.is_due(today) for trace in seen.values())
    missed = sum(trace.is_missed and states[key] == "learning" for key, trace in seen.items())
    return Grasp(**Counter[str](states.values()), new=new, ready=new + due, missed=missed)


def known_on(knowledge: Knowledge, topic: Source, days: list[int]) -> list[float]:
    """The share of a topic that the pupil was likely to know on each day. What they have never been asked counts 0."""
    if topic.generator:
        return [_known_of_levels(knowledge, topic, day) for day in days]
    traces = list(filter(None, map(knowledge.traces.get, topic.deck.ids)))
    return [sum([trace.recall(day) for trace in traces]) / len(topic.deck.ids) for day in days]


def _known_of_levels(knowledge: Knowledge, topic: Source, day: int) -> float:
    """Harder sums keep the easier ones fresh, so a level is known at least as well as those above it."""
    lowest, highest = topic.levels
    keys = [level_key(topic.id, level) for level in range(lowest, len(GENERATORS[topic.generator].levels) + 1)]
    recalls = [trace.recall(day) if (trace := knowledge.traces.get(key)) else 0.0 for key in keys]
    count = highest - lowest + 1
    return sum(max(recalls[place:]) for place in range(count)) / count
