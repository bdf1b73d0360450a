"""A large library's pages."""

from collections.abc import Iterator
from functools import partial
from statistics import median

from benchmarks.driving import timed
from benchmarks.learning import add_answers
from benchmarks.school import Lesson, let_the_database_settle, serve
from game.models import PlanEntry, Question, Topic

QUESTIONS, ANSWERS = 50_000, 200_000
TEXT = "In which part of a plant’s cell, shown in figure {n} of your book, does photosynthesis take place?"
EXPLANATION = "Chloroplasts hold chlorophyll, which takes in the light that the reaction needs."


def fill(lesson: Lesson, topics: int) -> list[Topic]:
    """Twelve topics go to a folder, and sixty are in the class's plan."""
    made = Topic.objects.bulk_create(
        Topic(owner=lesson.classroom.teacher, folder=f"Term {n // 12}", name=f"Unit {n}") for n in range(topics)
    )
    Question.objects.bulk_create(
        Question(
            topic=made[n * topics // QUESTIONS],
            text=TEXT.format(n=n),
            right=[f"Part {n}"],
            wrong=["Nucleus", "Wall"],
            explanation=EXPLANATION,
        )
        for n in range(QUESTIONS)
    )
    PlanEntry.objects.bulk_create(PlanEntry(classroom=lesson.classroom, topic=each) for each in made[:60])
    return made


def library() -> Iterator[tuple[str, str]]:
    """The aim is to list and search 50,000 questions within 0.3 s. The teacher's class has 200,000 answers."""
    with serve() as game:
        for topics in (10, 250, 2500):
            lesson = Lesson(game)
            add_answers(lesson, ANSWERS)
            first = fill(lesson, topics)[0]
            let_the_database_settle()
            teacher = lesson.teacher()
            for name, url in {
                "the list": "/teach/library/",
                "a search that finds one": "/teach/library/?q=figure+49999",
                "a search that finds all": "/teach/library/?q=chlorophyll",
                "a topic’s page": first.get_absolute_url(),
                "the plan": f"/teach/classes/{lesson.classroom.pk}/plan/",
            }.items():
                seconds = median(timed(partial(teacher.go, url)) for _ in range(9))
                yield f"{QUESTIONS:,} questions in {topics:,} topics, {name}", f"{seconds:.2f} s"
