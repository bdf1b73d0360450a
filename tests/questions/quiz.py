"""Runs in memory, in worlds that ask questions."""

from game.dice import QuickDice, SeededDice
from game.models import Topic
from game.questions.agenda import agenda_for
from game.questions.knowledge import Knowledge
from game.rules import asking, menus
from game.rules.options import Move
from game.rules.run import Run
from tests.rules.table import built_in

TODAY = 1000
OWN_TOPICS = Topic.objects.written()


def topic_of(name, count):
    return [{"topic": name, "text": f"{name}{number}", "right": "yes"} for number in range(count)]


def quiz(questions=(), generated=(), world="road", role="knight", player=None, **numbers):
    topics = [{"name": name} for name in dict.fromkeys(each["topic"] for each in questions)]
    topics += [{"name": each["generator"], **each} for each in generated]
    numbers = {"ambush_chance": 0, "question_every": 1, **numbers}
    catalogue = built_in(world, topics=topics, questions=list(questions), **numbers)
    return Run.begin(catalogue, role, None, name="Pip", **{"seed": "seed", **(player or {})})


def turn(run, choice, text=""):
    dice = SeededDice(run.player.seed, run.player.roll_counts)
    menus.play(run, Move(run.player.menu, choice, answer=(text,)), dice)
    return dice


def reply(run, right):
    asked = asking.current(run)
    letter = next((letter for letter, choice in asked.lettered().items() if choice in asked.right), "answer")
    turn(run, letter if right else "pass", asked.right[0])
    if run.player.menu == "review":
        turn(run, "continue")
    return asked


def asked_in(run, count, knows=lambda asked: True):
    """Walks and answers. Gives the questions in order."""
    found = []
    for _ in range(count):
        turn(run, "north")
        found.append(reply(run, knows(asking.current(run))))
    return found


def texts(questions):
    return [each.text for each in questions]


def with_agenda(run, answers=(), today=0):
    run.memory.take_up(agenda_for(Knowledge.of(answers), run.bank, today or TODAY, QuickDice(run.player.seed)))
    return run


def next_run(run):
    """Later on the same day."""
    answers = [row.past._replace(day=TODAY) for row in run.new_rows]
    return with_agenda(Run.begin(run.catalogue, "knight", None, seed=f"{run.player.seed} again"), answers)


def missing(*times):
    """Knows everything, but for the questions at these positions, from 0."""
    count = iter(range(10**6))
    return lambda asked: next(count) not in times
