"""The learning page of a class with years of answers, and what open pages cost those who are playing."""

import random
import time
from collections.abc import Callable, Iterator
from datetime import timedelta
from functools import partial
from statistics import median

from django.db import transaction
from django.utils import timezone

from benchmarks.crowds import until
from benchmarks.driving import by_the_clock, timed
from benchmarks.players import Browser
from benchmarks.school import Lesson, let_the_database_settle, serve
from game.dice import QuickDice
from game.models import Answer, Homework, Player, Question, Topic
from game.questions.generators import GENERATORS

PUPILS, ANSWERS_A_RUN, ACCURACY = 35, 20, 0.72
OWN_TOPICS, QUESTIONS_EACH = 8, 60


@transaction.atomic
def add_answers(lesson: Lesson, how_many: int) -> None:
    """Over the past year. A third are to generated questions, and a fifth of the misses are "I don't know"."""
    chooser, dice, world, now = random.Random(1), QuickDice("answers"), lesson.world, timezone.now()
    own = Topic.objects.bulk_create(Topic(owner=lesson.classroom.teacher, name=f"Topic {n}") for n in range(OWN_TOPICS))
    questions = Question.objects.bulk_create(
        Question(topic=topic, text=f"What is the capital of country number {n}?", right="Right")
        for topic in own
        for n in range(QUESTIONS_EACH)
    )
    generated = list(Topic.objects.generated()[:4])
    lesson.add_finished_runs(PUPILS, how_many // ANSWERS_A_RUN // PUPILS)
    world.players.update(played_at=now - timedelta(days=1))
    runs = list(world.players.values_list("pk", "account_id"))

    def answer(number: int) -> Answer:
        if chooser.random() < 1 / 3:
            topic = chooser.choice(generated)
            asked = GENERATORS[topic.generator].ask(chooser.randint(1, 3), dice, world.odds)
        else:
            topic = (question := chooser.choice(questions)).topic
            asked = question.asked(topic)
        right, (run, account) = chooser.random() < ACCURACY, runs[number // ANSWERS_A_RUN % len(runs)]
        return Answer(
            account_id=account,
            world=world,
            player_id=run,
            topic_id=topic.pk,
            topic=topic.name,
            question_id=asked.id,
            text=asked.text,
            recipe=asked.recipe,
            level=asked.level,
            given=asked.right[0] if right else chooser.choice(["", "11", "12", "13", "14"]),
            right=right,
            given_at=now - timedelta(days=1 + 364 * (1 - number / how_many)),
        )

    for start in range(0, how_many, 10_000):
        Answer.objects.bulk_create(map(answer, range(start, start + 10_000)))
    Homework.objects.create(world=world, target=20, due=timezone.localdate(), set_at=now - timedelta(days=7))


def _seconds(teacher: Browser, url: str, times: int = 9) -> float:
    return median(timed(partial(teacher.go, url)) for _ in range(times))


def learning() -> Iterator[tuple[str, str]]:
    """The aims are half a second, and at most ten times as long for ten times the answers."""
    with serve() as game:
        seconds = []
        for size in (20_000, 200_000):
            lesson = Lesson(game)
            add_answers(lesson, size)
            let_the_database_settle()
            teacher, desk = lesson.teacher(), f"/teach/classes/{lesson.classroom.pk}/"
            seconds.append(_seconds(teacher, desk + "learning/"))
            assert teacher.page.count("data-asked") == PUPILS * (OWN_TOPICS + 4)
            yield f"Learning page, {size:,} answers", f"{seconds[-1]:.2f} s"
        yield "Ten times the answers", f"{seconds[1] / seconds[0]:.1f}×"
        pupil = Player.objects.filter(world=lesson.world).values_list("account_id", flat=True)[0]
        for name, below in [
            ("The same, narrowed to dates that hold them all", "learning/?since=2001-01-01&until=2999-01-01"),
            ("A pupil’s sheet", f"learning/pupils/{pupil}/"),
            ("The class page", ""),
        ]:
            yield name, f"{_seconds(teacher, desk + below):.2f} s"
        teacher.hang_up_after(600)
        for name in ("answers.csv", "answers.xlsx"):
            yield name, f"{_seconds(teacher, desk + name, times=1):.1f} s"


def open_pages() -> Iterator[tuple[str, str]]:
    """On one worker, so that the teacher's page and the turns must share it.

    The aim is that turns are no slower while the class page is open.
    """
    with serve(workers=1) as game:
        lesson = Lesson(game)
        add_answers(lesson, 200_000)
        let_the_database_settle()
        players, teacher = lesson.players(PUPILS), lesson.teacher()
        refresh = partial(teacher.go, f"/teach/classes/{lesson.classroom.pk}/", in_page=True)
        rivals: dict[str, Callable[[float], object]] = {
            "closed": lambda stop: time.sleep(0),
            "open": partial(until, action=refresh, pause=5),
        }
        for _ in range(2):
            for name, meanwhile in rivals.items():
                yield f"35 players, class page {name}", str(by_the_clock(players, 1, 30, meanwhile))
        for name, action in (
            ("A refresh of the class page", refresh),
            ("An idle page’s check", players[0].ask_the_bell),
        ):
            cpu = game.cpu_seconds()
            for _ in range(200):
                action()
            yield name, f"{1000 * (game.cpu_seconds() - cpu) / 200:.1f} ms of CPU"
