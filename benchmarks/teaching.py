"""A teacher's heavy work, and what it does to pupils' turns."""

import re
import time
from collections.abc import Iterator
from functools import partial
from statistics import median

from benchmarks.crowds import until
from benchmarks.driving import by_the_clock, timed
from benchmarks.school import Lesson, serve

UPLOAD = "/admin/game/item/upload/"


def sheet(rows: int, price: int) -> str:
    return "name,kind,price,strength,description\n" + "".join(f"Hat {n},helm,{price},1,A hat.\n" for n in range(rows))


def sheets() -> Iterator[tuple[str, str]]:
    """The aims are a preview within 5 seconds, and no failed turn during imports."""
    with serve() as game:
        lesson = Lesson(game)
        teacher, world = lesson.teacher(), {"world": lesson.world.slug}
        for rows in (500, 2500, 5000):
            seconds = median(timed(partial(teacher.upload, UPLOAD, world, sheet(rows, 1))) for _ in range(3))
            assert f"Confirm: {rows} new" in teacher.page
            yield f"Preview of {rows:,} rows", f"{seconds:.2f} s"
        prices = iter(range(1, 1000))

        def import_500() -> None:
            teacher.upload(UPLOAD, world, sheet(500, next(prices)))
            fields = {name: teacher.field(name) for name in ("world", "filename", "fingerprint", "encoded")}
            assert "Imported items" in teacher.go(UPLOAD, fields)

        waits = by_the_clock(lesson.players(30), 0.5, 20, partial(until, action=import_500, pause=1))
        yield f"30 players during {next(prices) - 1} imports of 500 rows", str(waits)


def previews() -> Iterator[tuple[str, str]]:
    """The aim is a preview in about 2 seconds."""
    with serve(workers=1) as game:
        lesson = Lesson(game)
        teacher, players, seconds = lesson.teacher(), lesson.players(30), []

        def preview() -> None:
            seconds.append(timed(partial(teacher.go, f"/admin/game/world/{lesson.world.pk}/balance/")))

        yield "30 players, one worker", str(by_the_clock(players, 0.5, 15, lambda stop: time.sleep(0)))
        yield "The same during previews", str(by_the_clock(players, 0.5, 15, partial(until, action=preview, pause=0)))
        (samples,) = re.findall(r'data-samples="(\d+)"', teacher.page)
        yield "A world’s preview", f"at most {max(seconds):.1f} s, for {samples} runs a role"
