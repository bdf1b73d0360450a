"""How well a pupil knows a whole topic."""

from collections import Counter
from typing import NamedTuple

from game.questions.bank import Source
from game.questions.generators import GENERATORS
from game.questions.knowledge import Knowledge, State, level_key
from game.questions.levels import level_in


class Grasp(NamedTuple):
    """Counts of questions. A generated topic counts as one question: the level that the pupil has reached."""

    new: int = 0
    learning: int = 0
    secure: int = 0
    fading: int = 0
    ready: int = 0  # to practise: the new, the missed, and those due for a review
    level: int = 0

    @property
    def size(self) -> int:
        return self.new + self.learning + self.secure + self.fading


def grasp_of(knowledge: Knowledge, topic: Source, today: int) -> Grasp:
    if topic.generator:
        trace = knowledge.at_level(topic)
        state: str = trace.state(today) if trace else "new"
        return Grasp(**{state: 1}, ready=int(not trace or trace.is_due(today)), level=level_in(knowledge.levels, topic))
    seen = [(key, knowledge.traces[key]) for key in topic.deck.ids if key in knowledge.traces]
    states = Counter[State](trace.state(today, key in topic.deck.easy_to_guess) for key, trace in seen)
    due = sum(trace.is_due(today) for _key, trace in seen)
    new = len(topic.deck.ids) - len(seen)
    return Grasp(new, states["learning"], states["secure"], states["fading"], ready=new + due)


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
