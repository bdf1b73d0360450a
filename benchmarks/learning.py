"""The learning page of a class with years of answers, and what open pages cost those who are playing."""

import random
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from datetime import timedelta
from functools import partial
from statistics import median

from django.db import transaction
from django.utils import timezone

from benchmarks.crowds import until
from benchmarks.driving import by_the_clock, timed
from benchmarks.players import Browser, Pupil
from benchmarks.school import Lesson, let_the_database_settle, serve
from game.dice import QuickDice
from game.models import Account, Answer, Homework, PlanEntry, Player, Question, Topic
from game.questions.generators import GENERATORS

PUPILS, ANSWERS_A_RUN, ACCURACY = 35, 20, 0.72
OWN_TOPICS, QUESTIONS_EACH = 8, 60


@transaction.atomic
def add_answers(lesson: Lesson, how_many: int, topics: int = OWN_TOPICS, size: int = QUESTIONS_EACH) -> None:
    """Over the past year. A third are to generated questions, and a fifth of the misses are "I don't know"."""
    chooser, dice, world, now = random.Random(1), QuickDice("answers"), lesson.world, timezone.now()
    own = Topic.objects.bulk_create(Topic(owner=lesson.classroom.teacher, name=f"Topic {n}") for n in range(topics))
    questions = Question.objects.bulk_create(
        Question(topic=topic, text=f"What is the capital of country number {n}?", right=["Right"])
        for topic in own
        for n in range(size)
    )
    generated = list(Topic.objects.generated()[:4])
    lesson.classroom.plan.all().delete()
    PlanEntry.objects.bulk_create(PlanEntry(classroom=lesson.classroom, topic=each) for each in (*own, *generated))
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


def add_history(lesson: Lesson, pupil: Account, questions: list[Question], how_many: int) -> None:
    """Over the past year, going round the questions in a new order each time, so that every answer is a review."""
    chooser, now = random.Random(pupil.pk), timezone.now()
    asked = [each for _ in range(how_many // len(questions)) for each in chooser.sample(questions, len(questions))]
    Answer.objects.bulk_create(
        Answer(
            account=pupil,
            world=lesson.world,
            topic_id=each.topic_id,
            question_id=each.pk,
            right=chooser.random() < ACCURACY,
            given_at=now - timedelta(days=1 + 364 * (1 - number / how_many)),
        )
        for number, each in enumerate(asked)
    )


def long_memory() -> Iterator[tuple[str, str]]:
    """The aim is to start a run within 0.15 s. Its agenda is made at its first question, so that is timed too."""
    with serve(workers=1) as game:
        lesson = Lesson(game)
        questions = lesson.add_questions(2000, topics=100)
        lesson.classroom.worlds.update(ambush_chance=0, has_wilds=False, question_every=1)
        seconds = defaultdict(list)
        for account in lesson.enrol(7):
            pupil = Pupil(game.port, account.username, lesson.world.slug)
            add_history(lesson, account, questions, 20_000)
            let_the_database_settle()
            for when in ("with nothing worked out yet", "after that"):
                Player.objects.filter(account=account).update(ending="quit")
                seconds["Starting a run", when].append(timed(pupil.begin))
                seconds["Its first question", when].append(timed(partial(pupil.choose, pupil.run_url, "north")))
                assert 'data-menu="question"' in pupil.page
                pupil.choose(pupil.run_url, pupil.pick())
        for (what, when), times in seconds.items():
            yield f"{what} with 20,000 answers, {when}", f"{median(times):.3f} s"


def _seconds(teacher: Browser, url: str, times: int = 9) -> float:
    return median(timed(partial(teacher.go, url)) for _ in range(times))


def _answer_a_lessons_worth(lesson: Lesson) -> None:
    copies = [each for pupil in lesson.classroom.pupils() for each in pupil.answers.order_by("-pk")[:30]]
    for each in copies:
        each.pk, each.given_at = None, timezone.now()
    Answer.objects.bulk_create(copies)


def many_topics() -> Iterator[tuple[str, str]]:
    """The aim is a learning page of under 300 kB."""
    with serve() as game:
        for size in (20_000, 200_000):
            lesson = Lesson(game)
            add_answers(lesson, size, topics=300, size=15)
            let_the_database_settle()
            teacher = lesson.teacher()
            seconds = _seconds(teacher, f"/teach/classes/{lesson.classroom.pk}/learning/")
            yield (
                f"Learning page, 300 topics, {size:,} answers",
                f"{len(teacher.page.encode()) / 1000:.0f} kB, {seconds:.2f} s",
            )


def learning() -> Iterator[tuple[str, str]]:
    """The aims are half a second, and at most ten times as long for ten times the answers."""
    with serve() as game:
        seconds = []
        for size in (20_000, 200_000):
            lesson = Lesson(game)
            add_answers(lesson, size)
            let_the_database_settle()
            teacher, desk = lesson.teacher(), f"/teach/classes/{lesson.classroom.pk}/"
            yield (
                f"Learning page, {size:,} answers, with nothing worked out yet",
                f"{_seconds(teacher, desk + 'learning/', 1):.2f} s",
            )
            seconds.append(_seconds(teacher, desk + "learning/"))
            assert teacher.page.count("data-asked") == PUPILS * (OWN_TOPICS + 4)
            yield f"Learning page, {size:,} answers", f"{seconds[-1]:.2f} s"
        yield "Ten times the answers", f"{seconds[1] / seconds[0]:.1f}×"
        after_a_lesson = []
        for _ in range(5):
            _answer_a_lessons_worth(lesson)
            after_a_lesson.append(_seconds(teacher, desk + "learning/", 1))
        yield "The same, just after a lesson", f"{median(after_a_lesson):.2f} s"
        pupil = Player.objects.filter(world=lesson.world).values_list("account_id", flat=True)[0]
        for name, below in [
            ("The same, narrowed to dates that hold them all", "learning/?since=2001-01-01&until=2999-01-01"),
            ("A pupil’s sheet", f"learning/pupils/{pupil}/"),
            ("The class page", ""),
        ]:
            yield name, f"{_seconds(teacher, desk + below):.2f} s"
        teacher.hang_up_after(600)
        for name in ("answers.csv", "answers.xlsx"):
            yield name, f"{_seconds(teacher, desk + name, times=3):.1f} s"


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
