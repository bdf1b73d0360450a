"""Pages that read a great deal, and the simulator."""

from collections.abc import Iterator
from functools import partial
from statistics import median

from benchmarks.driving import timed
from benchmarks.players import Browser
from benchmarks.school import Lesson, fill_board, let_the_database_settle, new_accounts, serve
from game.balance.simulator import play_one
from game.models import Standing, World
from game.roles import ROLES
from game.turns.catalogues import catalogue_of


def time_to_fetch(browser: Browser, url: str, times: int) -> float:
    """The median, in milliseconds."""
    return 1000 * median(timed(partial(browser.go, url)) for _ in range(times))


def median_ms(browser: Browser, url: str, times: int) -> str:
    return f"{time_to_fetch(browser, url, times):,.0f} ms"


def simulator() -> Iterator[tuple[str, str]]:
    """The aim is at most 15 seconds, on one core."""
    catalogue = catalogue_of(World.objects.get(built_in="adventure"))
    seconds = timed(lambda: [play_one(catalogue, role, "careful", str(n)) for role in ROLES for n in range(250)])
    yield "1,000 careful adventure runs", f"{seconds:.1f} s"


def dice() -> Iterator[tuple[str, str]]:
    """The aim is at most 1 second."""
    with serve() as game:
        lesson = Lesson(game)
        lesson.players(30)
        lesson.add_rolls(300_000)
        yield "Dice report of 300,000 rolls", median_ms(lesson.teacher(), f"/classes/{lesson.classroom.pk}/dice/", 7)


def leaderboard() -> Iterator[tuple[str, str]]:
    world = World.objects.get(built_in="road")
    fill_board(world, new_accounts(100_000), runs_each=10)
    let_the_database_settle()
    last = Standing.objects.filter(season__world=world).earliest("score").account
    with serve() as game:
        viewer = Browser(game.port)
        viewer.log_in(last.username)
        for name, query in [("first page", ""), ("one role", "?role=thief"), ("middle page", "?page=1000")]:
            figure = median_ms(viewer, f"/worlds/{world.slug}/leaderboard/{query}", 51)
            yield f"Leaderboard of a million runs, seen from last place: {name}", figure
