"""A simulated term, played through the game's own chooser."""

import random
from collections.abc import Iterator
from statistics import mean
from typing import NamedTuple

from benchmarks.pupil_models import MODELS, Item
from game.dice import Dice, QuickDice
from game.questions.agenda import agenda_for
from game.questions.asked import TYPED, Asked
from game.questions.bank import Bank, Deck, Source
from game.questions.knowledge import Knowledge, Past
from game.questions.memory import Memory

WEEKS, UNIT, SESSION, TEST_AFTER = 12, 20, 30, 28
SESSION_DAYS = (1, 4)  # after the lesson, which goes over each of the unit's questions once
DAY, A_QUESTION = 86_400, 30
SPREAD = 0.7  # of pupils' strength, and of questions' easiness
PUPILS = 200

THIS_WEEK, EQUAL_TURNS, ONE_RETURN = "this week’s only", "equal turns", "equal turns with one return"
REMEMBERING = "the game"


class TwiceRunning(Memory):
    """The chooser of release 1.1: topics take equal turns, and a miss returns until it is right twice running."""

    def __init__(self) -> None:
        super().__init__()
        self.just_missed: set[int | None] = set()

    def learn(self, answer: Past, dice: Dice) -> None:
        super().learn(answer._replace(right=answer.right and answer.question_id not in self.just_missed), dice)
        (self.just_missed.discard if answer.right else self.just_missed.add)(answer.question_id)


class Outcome(NamedTuple):
    known: float  # the expected score in the test
    covered: float  # the share of the questions that were ever asked
    right: float  # the share of answers that were right


def _unit(week: int) -> Deck:
    ids = range(1 + week * UNIT, 1 + (week + 1) * UNIT)
    return Deck(Asked(TYPED, ["yes"], id=pk, topic_id=1 + week) for pk in ids)


UNITS = [_unit(week) for week in range(WEEKS)]


def one_pupil(model: type[Item], policy: str, seed: int) -> Outcome:
    """One seed is the same pupil, meeting the same questions, under every policy."""
    luck, dice = random.Random(seed), QuickDice(str(seed))
    strength = luck.gauss(0, SPREAD)
    items = {key: model(strength + luck.gauss(0, SPREAD)) for unit in UNITS for key in unit.ids}
    knowledge, memory, marks = Knowledge(), Memory() if policy == ONE_RETURN else TwiceRunning(), []
    for week, unit in enumerate(UNITS):
        for key in unit.ids:
            items[key].study((1 + 7 * week) * DAY, recalled=False)
        taught = range(week if policy == THIS_WEEK else 0, week + 1)
        bank = Bank.of([Source(1 + each, "", UNITS[each], is_now=each == week) for each in taught], {})
        for day in (1 + 7 * week + after for after in SESSION_DAYS):
            if policy == REMEMBERING:
                memory = Memory()
                memory.take_up(agenda_for(knowledge, bank, day, dice))
            else:  # with no agenda, topics take equal turns. Misses from the last session are due at once
                memory.waiting = dict.fromkeys(memory.waiting, 0)
            for at in range(day * DAY, day * DAY + SESSION * A_QUESTION, A_QUESTION):
                asked = memory.next_question(bank, dice)
                item = items[str(asked.id)]
                marks.append(luck.random() < item.recall(at))
                item.study(at, marks[-1])
                answer = Past(asked.topic_id, asked.id, 0, marks[-1], day)
                memory.learn(answer, dice)
                knowledge.add([answer])
    test = (7 * WEEKS + TEST_AFTER) * DAY
    return Outcome(mean(each.recall(test) for each in items.values()), len(knowledge.traces) / len(items), mean(marks))


def average(outcomes: list[Outcome]) -> Outcome:
    return Outcome(*map(mean, zip(*outcomes, strict=True)))


def term() -> Iterator[tuple[str, str]]:
    """The aims: 10% more known than by either rival, 90% asked, and at most 5 points fewer right than equal turns."""
    for name, model in MODELS.items():
        policies = (THIS_WEEK, EQUAL_TURNS, ONE_RETURN, REMEMBERING)
        pupils = {policy: [one_pupil(model, policy, seed) for seed in range(PUPILS)] for policy in policies}
        weakest = sorted(range(PUPILS), key=lambda seed: pupils[THIS_WEEK][seed].known)[: PUPILS // 4]
        for policy, outcomes in pupils.items():
            known, covered, right = average(outcomes)
            weak = average([outcomes[seed] for seed in weakest])
            yield (
                f"{name}, {policy}",
                f"{known:.1%} known, {covered:.0%} asked, {right:.1%} right. "
                f"The weakest quarter: {weak.known:.1%} known, {weak.right:.1%} right",
            )
        for rival in (THIS_WEEK, EQUAL_TURNS):
            more = average(pupils[REMEMBERING]).known / average(pupils[rival]).known - 1
            yield f"{name}, known against {rival}", f"{more:+.1%}"
