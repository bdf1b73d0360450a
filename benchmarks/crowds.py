"""Many people at once."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from secrets import token_hex
from statistics import median

from benchmarks.driving import Bot, by_the_clock, flat_out, timed
from benchmarks.players import Browser, GamePlayer, YardstickPlayer
from benchmarks.school import Lesson, new_accounts, serve, serve_yardstick
from benchmarks.servers import Server
from game.models import Account, Membership
from game.rosters import slips

SECONDS_A_TURN = 3
CHECKS_A_TURN = 0.36  # 1 / (e^(4/3) − 1), if the gaps between turns are random
P95_AIM, TRIAL = 250, 24  # ms; seconds
STEPS = (800, 400, 200, 100, 50)
MOST_PLAYERS = sum(STEPS)
WARM_UP = 3  # turns. Otherwise a trial would begin with all its new players in the shop at once


def until(stop: float, action: Callable[[], object], pause: float) -> None:
    while time.monotonic() < stop:
        action()
        time.sleep(pause)


class Dawdler:
    """Stops to think now and then. Its page asks about Pause after every four seconds with no turn."""

    def __init__(self, player: GamePlayer) -> None:
        self.player = player

    def take_turn(self) -> None:
        if self.player.chooser.random() < CHECKS_A_TURN:
            self.player.ask_the_bell()
        self.player.take_turn()


def watched(lesson: Lesson) -> Callable[[float], None]:
    """A projector that asks for news until play stops."""
    refresh = partial(lesson.teacher().go, f"/teach/classes/{lesson.classroom.pk}/projector/", in_page=True)
    return partial(until, action=refresh, pause=4)


def school() -> Iterator[tuple[str, str]]:
    for size in (500, 1000):
        with serve() as game:
            lesson = Lesson(game)
            waits = by_the_clock(list(map(Dawdler, lesson.players(size))), SECONDS_A_TURN, 60, watched(lesson))
            yield f"{size:,} players and a projector", str(waits)


def carried() -> Iterator[tuple[str, str]]:
    """The most players whose p95 stays within the aim, found by halving. The rivals' trials alternate."""
    with serve() as game, serve_yardstick() as yard:
        adventure, quest = Lesson(game), Lesson(game, world="quest")
        rivals: dict[str, tuple[list[Bot], Callable[[float], None]]] = {
            "yardstick": ([YardstickPlayer(yard.port) for _ in range(MOST_PLAYERS)], lambda stop: None),
            "adventure": (list(map(Dawdler, adventure.players(MOST_PLAYERS))), watched(adventure)),
            "quest": (list(map(Dawdler, quest.questers(MOST_PLAYERS))), watched(quest)),
        }
        for bots, _ in rivals.values():
            for bot in bots * WARM_UP:
                bot.take_turn()
        most = dict.fromkeys(rivals, 0)
        for step in STEPS:
            for name, (bots, meanwhile) in rivals.items():
                waits = by_the_clock(bots[: most[name] + step], SECONDS_A_TURN, TRIAL, meanwhile)
                yield f"  {most[name] + step:,} players, {name}", str(waits)
                if not waits.errors and waits.percentile(0.95) < P95_AIM:
                    most[name] += step
    for name, players in most.items():
        yield f"Most players carried, {name}", f"{players:,} ({players / max(1, most['yardstick']):.2f}×)"


def class_of_thirty(game: Server) -> list[Account]:
    pupils, classroom = new_accounts(30), Lesson(game, world="quest").classroom
    Membership.objects.bulk_create(Membership(classroom=classroom, account=each) for each in pupils)
    return pupils


def log_in_together(game: Server) -> float:
    """The seconds that a class of 30 takes, from pressing the button to having their home pages."""
    names, browsers = [each.username for each in class_of_thirty(game)], [Browser(game.port) for _ in range(30)]
    for browser in browsers:
        browser.go("/accounts/login/")
    with ThreadPoolExecutor(30) as pool:
        return timed(lambda: list(pool.map(Browser.submit_login, browsers, names)))


def scan_together(game: Server) -> float:
    """The same by card, from the opening of its link."""
    pupils = class_of_thirty(game)
    given = slips.replace(
        pupils, slips.Order(token_hex(), with_passwords=False), {e.pk: slips.fingerprint(e) for e in pupils}, pupils[0]
    )
    with ThreadPoolExecutor(30) as pool:
        return timed(lambda: list(pool.map(lambda slip: Browser(game.port).scan(slip.card), given.slips)))


def logins() -> Iterator[tuple[str, str]]:
    with serve() as game:
        for way, together in (("password", log_in_together), ("card", scan_together)):
            seconds = [together(game) for _ in range(5)]
            yield (
                f"30 logins at once by {way}",
                f"all in within {median(seconds):.2f} s (worst of five: {max(seconds):.2f} s)",
            )


def megabytes(server: Server) -> tuple[float, float]:
    """With shared pages counted once, where the system can tell, and then counted for every process."""
    sizes = server.for_each(lambda each: each.memory_full_info())
    return sum(getattr(size, "pss", size.rss) for size in sizes) / 1e6, sum(size.rss for size in sizes) / 1e6


def soak() -> Iterator[tuple[str, str]]:
    """The aim is a p95 under 250 ms."""
    with serve() as game:
        readings = []

        def read_every_minute(stop: float) -> None:
            for minutes_left in range(4, -1, -1):
                time.sleep(max(0, stop - 60 * minutes_left - time.monotonic()))
                readings.append(megabytes(game))

        waits = by_the_clock(list(map(Dawdler, Lesson(game).players(500))), SECONDS_A_TURN, 300, read_every_minute)
    yield "Five-minute soak, 500 players", str(waits)
    yield "Memory each minute (PSS)", ", ".join(f"{pss:.0f}" for pss, _ in readings) + " MB"
    yield "Memory each minute (RSS summed)", ", ".join(f"{rss:.0f}" for _, rss in readings) + " MB"


def memory() -> Iterator[tuple[str, str]]:
    """Lesson after lesson, a class logs in and both worlds are played flat out. The aim is a steady 250 MB or less."""
    with serve() as game:
        bots = [*Lesson(game).players(20), *Lesson(game, world="quest").questers(20)]
        for lesson in range(1, 9):
            log_in_together(game)
            flat_out(game, bots, 750)
            yield f"Memory after {lesson * 750 * len(bots):,} turns (PSS)", f"{megabytes(game)[0]:.0f} MB"
