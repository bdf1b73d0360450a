"""How many weeks a companion takes to grow, for simulated pupils who are asked by the game's own chooser."""

import random
from collections.abc import Iterator
from statistics import median
from typing import NamedTuple

from benchmarks.term import SESSION, SESSION_DAYS, UNIT
from game.camp.growth import GROWTH_FOR, Attempt, Tally
from game.dice import QuickDice
from game.models import World
from game.questions.agenda import agenda_for
from game.questions.asked import TYPED, Asked
from game.questions.bank import Bank, Deck, Source
from game.questions.generators import GENERATORS
from game.questions.knowledge import Knowledge, Past
from game.questions.memory import Memory

SCHOOL_YEAR, PUPILS = 39, 21
SUMS = Source(1, "", generator="times", levels=(1, len(GENERATORS["times"].levels)))


class Pupil(NamedTuple):
    right: float  # the chance of each answer
    topic: Source | None = None  # with none, there is a new unit each week
    choices: int = 4
    days: tuple[int, ...] = SESSION_DAYS


def _unit(week: int, size: int = UNIT) -> Source:
    ids = range(1 + week * size, 1 + (week + 1) * size)
    return Source(1 + week, "", Deck(Asked(TYPED, ["yes"], id=pk, topic_id=1 + week) for pk in ids))


UNITS = [_unit(week) for week in range(SCHOOL_YEAR)]
KINDS = {
    "90% right, a new unit each week": Pupil(0.9),
    "90% right, once a week": Pupil(0.9, days=(1,)),
    "90% right, one maths topic": Pupil(0.9, SUMS),
    "70% right, a new unit each week": Pupil(0.7),
    "half right, a new unit each week": Pupil(0.5),
    "half right, a new unit each week, once a week": Pupil(0.5, days=(1,)),
    "half right, on level 1 of one maths topic": Pupil(0.5, SUMS._replace(levels=(1, 1))),
    "half right, on level 1, once a week": Pupil(0.5, SUMS._replace(levels=(1, 1)), days=(1,)),
    "half right, only ten questions": Pupil(0.5, _unit(0, 10)),
    "half right, only ten questions, once a week": Pupil(0.5, _unit(0, 10), days=(1,)),
    "guessing among four choices": Pupil(0.25),
    "guessing true or false": Pupil(0.5, choices=2),
}


def weekly_growth(pupil: Pupil, seed: int, weeks: int = SCHOOL_YEAR) -> Iterator[int]:
    """The total at the end of each week."""
    luck, dice, odds = random.Random(seed), QuickDice(str(seed)), World().odds
    knowledge, tally, growth = Knowledge(), Tally(), 0
    for week in range(weeks):
        taught = [each._replace(is_now=each is UNITS[week]) for each in UNITS[: week + 1]]
        bank = Bank.of([pupil.topic] if pupil.topic else taught, odds)
        for day in (1 + 7 * week + after for after in pupil.days):
            memory = Memory()
            memory.take_up(agenda_for(knowledge, bank, day, dice))
            for _ in range(SESSION):
                asked = memory.next_question(bank, dice)
                answer = Past(asked.topic_id, asked.id, asked.level, luck.random() < pupil.right, day)
                memory.learn(answer, dice)
                knowledge.add([answer])
                growth += tally.add(Attempt(answer, 1 / pupil.choices if asked.id else 0, pupil.choices == 2))
        yield growth


def growing() -> Iterator[tuple[str, str]]:
    """The aims: a quick pupil's last form within a term, and a slow one's within a year."""
    for name, pupil in KINDS.items():
        years = [list(weekly_growth(pupil, seed)) for seed in range(PUPILS)]
        figures = []
        for form in (2, 3):
            weeks = [1 + sum(total < GROWTH_FOR[form] for total in year) for year in years]
            usual, slowest = (each if each <= SCHOOL_YEAR else "none" for each in (median(weeks), max(weeks)))
            figures.append(f"form {form} in week {usual} (slowest {slowest})")
        yield name, f"{', '.join(figures)}, {median(year[-1] for year in years)} growth in a year"
