"""What a raid's turns cost, and ten classes raiding at once."""

import html
import random
import re
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import count

from django.db.models import F

from benchmarks.cpu import PLAYERS, compare
from benchmarks.crowds import CHECKS_A_TURN, SECONDS_A_TURN
from benchmarks.driving import by_the_clock
from benchmarks.players import RIGHT_CHOICE, Browser, Pupil, sum_on
from benchmarks.school import Lesson, serve
from game.models import Raid
from game.raids import controls

CLASSES, SECONDS = 10, 60
CATCH_UP = re.compile(r'hx-get="([^"]*\?showing=[^"]*)"')
NEEDED = re.compile(r'value="(strike|special)"[^>]*class="sparked"')

_seeds = count()


class Watcher(Browser):
    """A page that asks for news."""

    def catch_up(self) -> None:
        url, page = self.url, self.page
        news = self.go(html.unescape(CATCH_UP.findall(page)[0]), in_page=True)
        self.url, self.page = url, news if 'class="fight' in news or self.field("turn") else page


class Projector(Watcher):
    def __init__(self, lesson: Lesson) -> None:
        super().__init__(lesson.server.port)
        self.log_in(lesson.classroom.teacher.username)
        self.go(f"/teach/classes/{lesson.classroom.pk}/projector/")

    def take_turn(self) -> None:
        self.catch_up()


class Participant(Watcher):
    """A pupil in a raid or a starter."""

    def __init__(self, logged_in: Browser, url: str, dawdles: bool) -> None:
        super().__init__(logged_in.connection.port)
        self.chooser, self.dawdles, self.cookies = random.Random(next(_seeds)), dawdles, logged_in.cookies
        if 'data-menu="role"' in self.go(url):
            self.choose(self.chooser.choice("khwt"))

    def take_turn(self) -> None:
        if self.dawdles and self.chooser.random() < CHECKS_A_TURN:
            self.catch_up()
        if right := RIGHT_CHOICE.search(self.page):
            self.choose(right[1] if self.chooser.random() < Pupil.accuracy else "pass")
        elif (answer := sum_on(self.page)) is not None:
            self.choose("answer", answer=str(answer if self.chooser.random() < Pupil.accuracy else answer + 1))
        else:
            self.choose(move[1] if (move := NEEDED.search(self.page)) else "continue")

    def choose(self, choice: str, **more: str) -> None:
        turn = int(self.field("turn"))
        self.go(self.url, {"turn": str(turn), "choice": choice, **more}, in_page=True)
        if "data-ended" not in self.page and self.field("turn") != str(turn + 1):
            raise RuntimeError(f"{choice} was not played")


def raiders_in(lesson: Lesson, dawdle: bool = False) -> list[Participant]:
    """Their boss and their Health will outlast the benchmark."""
    lesson.add_questions(500)
    accounts = lesson.enrol(PLAYERS)
    raid = controls.start(lesson.classroom, lesson.world, "long", "")
    Raid.objects.filter(pk=raid.pk).update(
        **{name: F(name) * 100 for name in ("boss_hp", "boss_max_hp", "health", "max_health")}
    )
    return [Participant(lesson.logged_in(each), raid.get_absolute_url(), dawdle) for each in accounts]


def raid_turns() -> Iterator[tuple[str, str]]:
    """The aim is at most 1.5 times the cost of a turn in a run."""
    with serve() as game:
        yield from compare(
            {
                "An ordinary turn": (game, Lesson(game).players(PLAYERS)),
                "A raid's turn": (game, raiders_in(Lesson(game))),
            }
        )


def ten_raids() -> Iterator[tuple[str, str]]:
    with serve() as game, ThreadPoolExecutor(1) as pool:
        lessons = [Lesson(game) for _ in range(CLASSES)]
        classes = [raiders_in(lesson, dawdle=True) for lesson in lessons]
        pupils = [pupil for abreast in zip(*classes, strict=True) for pupil in abreast]
        screens = pool.submit(by_the_clock, list(map(Projector, lessons)), 1, SECONDS, lambda stop: None)
        yield f"{CLASSES} classes of {PLAYERS}", str(by_the_clock(pupils, SECONDS_A_TURN, SECONDS, lambda stop: None))
        yield "Their projectors, each second", str(screens.result())
