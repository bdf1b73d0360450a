"""Photographs: a class that meets one together, and an import of 200."""

import html
import random
import time
import zipfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from io import BytesIO

import psutil
from PIL import Image

from benchmarks.crowds import megabytes
from benchmarks.driving import by_the_clock, timed
from benchmarks.players import Browser
from benchmarks.school import Lesson, serve
from game.models import MediaFile, Question

IMPORT = "/teach/library/import/"


def photograph(seed: int, size: tuple[int, int], grain: int, quality: int) -> bytes:
    """Blurred noise. The finer its grain, the larger the file."""
    small = size[0] // grain, size[1] // grain
    noise, file = Image.frombytes("RGB", small, random.Random(seed).randbytes(3 * small[0] * small[1])), BytesIO()
    noise.resize(size, Image.Resampling.BILINEAR).save(file, "JPEG", quality=quality)
    return file.getvalue()


def quiz_of(photographs: list[bytes]) -> bytes:
    file = BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        rows = "".join(f"What is in photograph {n}?,Right,Wrong,{n}.jpg\n" for n in range(len(photographs)))
        archive.writestr("questions.csv", "question,right,wrong,picture\n" + rows)
        for number, each in enumerate(photographs):
            archive.writestr(f"{number}.jpg", each)
    return file.getvalue()


def bring_in(teacher: Browser, lesson: Lesson, quiz: bytes) -> None:
    url, before = f"{IMPORT}?class={lesson.classroom.pk}", Question.objects.count()
    teacher.upload(url, {}, quiz)
    fields = {name: html.unescape(teacher.field(name)) for name in ("encoded", "filename", "stored")}
    teacher.go(url, fields | {"import": "yes", "classes": str(lesson.classroom.pk)})
    assert Question.objects.count() > before


def new_picture() -> Iterator[tuple[str, str]]:
    """The aims are that the last of 30 pupils has it within 1 s, and that another class's turns are not slowed."""
    with serve() as game:
        lesson, others = Lesson(game), Lesson(game).players(30)
        bring_in(lesson.teacher(), lesson, quiz_of([photograph(n, (1600, 1200), 5, 90) for n in range(10)]))
        pupils, files = lesson.players(30), list(MediaFile.objects.values_list("name", "size"))
        seconds = []

        def meet_each(stop: float) -> None:
            with ThreadPoolExecutor(len(pupils)) as pool:
                for name, _size in files:
                    time.sleep(1.5)
                    start = time.perf_counter()
                    list(pool.map(partial(Browser.go, url=f"/files/{name}"), pupils))
                    seconds.append(time.perf_counter() - start)

        yield "30 players on a quiet site", str(by_the_clock(others, 0.5, 20, lambda stop: None))
        yield "The same while a class meets ten pictures", str(by_the_clock(others, 0.5, 20, meet_each))
        yield f"30 pupils fetching a picture of {files[0][1] // 1000} kB", f"at most {max(seconds):.2f} s"


def photographs() -> Iterator[tuple[str, str]]:
    """The aims are 60 s and 400 MB. They have 12 megapixels each, and together they nearly fill the largest zip."""
    quiz = quiz_of([photograph(n, (4000, 3000), 90, 58) for n in range(200)])
    with serve() as game, ThreadPoolExecutor(1) as pool:
        lesson = Lesson(game)
        teacher, players, memory, seconds = lesson.teacher(), Lesson(game).players(30), [], []
        teacher.hang_up_after(300)

        def bring_and_watch(stop: float) -> None:
            importing = pool.submit(timed, partial(bring_in, teacher, lesson, quiz))
            while not importing.done():
                with suppress(psutil.NoSuchProcess):
                    memory.append(megabytes(game)[0])
                time.sleep(0.2)
            seconds.append(importing.result())

        waits = by_the_clock(players, 3, 45, bring_and_watch)
        assert Question.objects.filter(topic__owner=lesson.classroom.teacher).exclude(picture="").count() == 200
        yield f"Importing 200 questions and photographs, {len(quiz) / 2**20:.0f} MB", f"{seconds[0]:.0f} s"
        yield "The whole server's memory (PSS)", f"{memory[0]:.0f} MB before, and {max(memory):.0f} MB at most"
        yield "30 players meanwhile", str(waits)
