"""A school's morning: everyone logs in and plays, and then teachers set to work."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from django.db.models import F

from benchmarks.crowds import SECONDS_A_TURN, Dawdler, megabytes
from benchmarks.driving import Waits, by_the_clock, timed
from benchmarks.learning import add_answers
from benchmarks.players import Browser, Quester
from benchmarks.raids import Participant, Projector
from benchmarks.school import Lesson, let_the_database_settle, serve
from game.models import Question, Raid
from game.web.tickets import new_ticket
from rpgsite.timetable import FIRST_LOOK

CLASSES, CLASS_SIZE = 20, 30
ARRIVING, QUIET, BUSY = 120, 30, 90  # seconds
QUESTIONS, ANSWERS = 5000, 200_000
IMPORT = "/teach/library/import/"


class Child:
    """Logs in at their first turn, and then plays the Quest unless their teacher calls them to something else."""

    def __init__(self, lesson: Lesson, name: str) -> None:
        self.arrive = partial(Quester, lesson.server.port, name, lesson.world.slug)
        self.quester: Quester | None = None
        self.called_to = ""  # an address
        self.elsewhere: Participant | None = None

    def take_turn(self) -> None:
        if not self.quester:
            self.quester = self.arrive()
        elif self.called_to:
            url, self.called_to = self.called_to, ""
            self.elsewhere = Participant(self.quester, url, dawdles=url.startswith("/raids/"))
        elif self.elsewhere and "data-ended" not in self.elsewhere.page:
            self.elsewhere.take_turn()
        else:
            Dawdler(self.quester).take_turn()


class Class:
    def __init__(self, lesson: Lesson) -> None:
        lesson.set_up_quest()
        self.lesson, self.desk = lesson, f"/teach/classes/{lesson.classroom.pk}/"
        self.children = [Child(lesson, each.username) for each in lesson.enrol(CLASS_SIZE)]
        self.teacher = lesson.teacher()

    def raid(self, seconds: float) -> Waits:
        """Returns the waits of its projector."""
        self.teacher.go(self.desk + "raids/", {"world": self.lesson.world.slug, "length": "long", **_ticket()})
        raids = Raid.objects.filter(classroom=self.lesson.classroom)
        raids.update(**{name: F(name) * 100 for name in ("boss_hp", "boss_max_hp", "health", "max_health")})
        self._call(raids.get().get_absolute_url())
        return by_the_clock([Projector(self.lesson)], 1, seconds, lambda stop: None)

    def start_starter(self) -> None:
        self.teacher.go(self.desk + "starters/", {"count": "10", **_ticket()})
        self._call(f"/starters/{self.lesson.world.starters.get().pk}/")

    def _call(self, url: str) -> None:
        for child in self.children:
            child.called_to = url


def _ticket() -> dict[str, str]:
    return {"ticket": new_ticket()}


def import_questions(teacher: Browser) -> None:
    text = "Which of these is {n} sevenths of the way from the castle to the old stone bridge?,R{n},A,B,C\n"
    before = Question.objects.count()
    teacher.upload(
        IMPORT, {}, "question,right,wrong,wrong,wrong\n" + "".join(text.format(n=n) for n in range(QUESTIONS))
    )
    teacher.go(
        IMPORT, {name: teacher.field(name) for name in ("encoded", "filename", "fingerprint")} | {"import": "yes"}
    )
    assert Question.objects.count() == before + QUESTIONS


def morning() -> Iterator[tuple[str, str]]:
    """The aims are a p95 of 250 ms during the teachers' work, no failed turn, and 250 MB afterwards."""
    with serve(2, **{FIRST_LOOK: str(ARRIVING)}) as game, ThreadPoolExecutor(6) as pool:
        classes, old_class = [Class(Lesson(game, world="quest")) for _ in range(CLASSES)], Lesson(game)
        add_answers(old_class, ANSWERS)
        let_the_database_settle()
        importer, downloader = Lesson(game).teacher(), old_class.teacher()
        chores: dict[str, Callable[[], object]] = {
            f"Importing {QUESTIONS:,} questions": partial(import_questions, importer),
            f"Downloading {ANSWERS:,} answers": partial(
                downloader.go, f"/teach/classes/{old_class.classroom.pk}/answers.xlsx"
            ),
        }
        for teacher in (importer, downloader):
            teacher.hang_up_after(600)
        seconds: dict[str, float] = {}
        memory: list[float] = []

        def set_to_work(stop: float) -> None:
            time.sleep(stop - BUSY - time.monotonic())
            others = [pool.submit(each.raid, BUSY) for each in classes[:2]] + [pool.submit(classes[2].start_starter)]
            working = {name: pool.submit(timed, chore) for name, chore in chores.items()}
            while not all(each.done() for each in working.values()):
                memory.append(megabytes(game)[0])
                time.sleep(2)
            seconds.update({name: each.result() for name, each in working.items()})
            for each in others:
                each.result()

        children = [child for each in classes for child in each.children]
        waits = by_the_clock(children, SECONDS_A_TURN, ARRIVING + QUIET + BUSY, set_to_work, ARRIVING)
        began = ARRIVING + QUIET
        yield f"While {len(children)} pupils log in", str(waits.between(0, ARRIVING))
        yield "With everyone playing", str(waits.between(ARRIVING, began))
        yield "During the teachers' work", str(waits.between(began, began + max(seconds.values())))
        yield "The whole morning", str(waits)
        yield from ((name, f"{taken:.1f} s") for name, taken in seconds.items())
        yield "Memory (PSS)", f"{max(memory):.0f} MB at most, and {megabytes(game)[0]:.0f} MB afterwards"
