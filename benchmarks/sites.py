"""What a pupil's lists cost on a site with a great many worlds."""

from collections.abc import Iterator
from contextlib import contextmanager
from statistics import median

from benchmarks.players import Browser
from benchmarks.records import time_to_fetch
from benchmarks.school import Lesson, let_the_database_settle, serve
from game.models import Account, Classroom, Season, World

PAGES = ("/", "/leaderboard/")
FEW, MANY, ROUNDS, FETCHES = 10, 1000, 7, 31


@contextmanager
def site_of(size: int, teacher: Account | None) -> Iterator[None]:
    """Adds worlds for a while: public ones, or else each in a class of that teacher's."""
    numbers = range(size - World.objects.count())
    classes = Classroom.objects.bulk_create(
        Classroom(teacher=teacher, name=f"Class {n}", code=f"{n:06}") for n in numbers if teacher
    )
    worlds = World.objects.bulk_create(
        World(slug=f"added-{n}", name=f"World {n}", classroom=classes[n] if classes else None) for n in numbers
    )
    Season.objects.bulk_create(Season(world=each, number=1) for each in worlds)
    let_the_database_settle()
    yield
    World.objects.filter(slug__startswith="added-").delete()
    Classroom.objects.filter(pk__in=[each.pk for each in classes]).delete()


def _times(pupil: Browser, size: int, teacher: Account | None) -> list[float]:
    with site_of(size, teacher):
        return [time_to_fetch(pupil, url, FETCHES) for url in PAGES]


def many_worlds() -> Iterator[tuple[str, str]]:
    """The site grows and shrinks in alternate rounds. It must have under ten worlds to begin with.

    The aim is at most 1.5 times the time with ten worlds.
    """
    with serve() as game:
        lesson = Lesson(game)
        [pupil] = lesson.players(1)
        for whose, teacher in (("other classes’", lesson.classroom.teacher), ("public", None)):
            rounds = [(_times(pupil, FEW, teacher), _times(pupil, MANY, teacher)) for _ in range(ROUNDS)]
            for at, url in enumerate(PAGES):
                ms = median(many[at] for _, many in rounds)
                ratio = median(many[at] / few[at] for few, many in rounds)
                yield f"{url} with {MANY:,} worlds, mostly {whose}", f"{ms:.1f} ms ({ratio:.2f}× that with {FEW})"
