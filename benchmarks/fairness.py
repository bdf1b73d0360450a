"""What one account's greed, or one teacher's deleting or copying, does to everybody else."""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from http.client import HTTPException
from statistics import median

from benchmarks.crowds import until
from benchmarks.driving import Waits, by_the_clock, flat_out, timed
from benchmarks.players import Browser, GamePlayer
from benchmarks.school import Lesson, serve
from game.models import Item, Player, Roll, Turn, World
from game.web.tickets import new_ticket
from game.worlds.adding import add_world

CONNECTIONS, SECONDS = 24, 15


def _beside(players: list[GamePlayer], others: dict[str, Callable[[], object]], greedy: Browser, url: str) -> str:
    """Turns and the other actions, while `greedy` fetches `url` over many connections. With no `url`, a quiet site."""
    waits = {name: Waits([], []) for name in others}
    tabs = [greedy.in_another_tab() for _ in range(CONNECTIONS if url else 0)]
    fetched: list[int] = []

    def fetch(tab: Browser, stop: float) -> None:
        with suppress(OSError, HTTPException):  # its tab is closed at the end
            until(stop, lambda: fetched.append(len(tab.go(url))), 0)

    def act() -> None:
        for name, action in others.items():
            waits[name].ms.append(1000 * timed(action))

    def meanwhile(stop: float) -> None:
        with ThreadPoolExecutor(CONNECTIONS) as pool:
            fetching = [pool.submit(fetch, tab, stop) for tab in tabs]
            time.sleep(1)
            until(stop, act, 0.2)
            for tab in tabs:
                tab.hang_up()
        for each in fetching:
            each.result()

    turns = by_the_clock(players, 0.5, SECONDS, meanwhile)
    figures = ", ".join(f"{name} {each.percentile(0.95):,.0f} ms" for name, each in {"turn": turns, **waits}.items())
    return f"p95 {figures}; {len(turns.errors)} turns failed; {len(fetched)} pages fetched"


def greedy() -> Iterator[tuple[str, str]]:
    """The aim for each p95 is three times the quiet figure, or 250 ms."""
    with serve() as game:
        lesson, elsewhere = Lesson(game), Lesson(game)
        hog, *players = lesson.players(9)
        flat_out(game, [hog], 20)
        run_id = int(hog.run_url.split("/")[2])
        lesson.add_rolls(300_000)
        lesson.lengthen_journals([run_id], 10_000)
        teacher, (newcomer,) = elsewhere.teacher(), lesson.enrol(1)
        others: dict[str, Callable[[], object]] = {
            # Another class's, so that these players can go on. It includes the class page that follows.
            "Pause": partial(teacher.go, f"/teach/classes/{elsewhere.classroom.pk}/switch/", {"action": "pause"}),
            "login": lambda: Browser(game.port).log_in(newcomer.username),
        }
        yield "A quiet site", _beside(players, others, hog, "")
        class_dice = f"/classes/{lesson.classroom.pk}/dice"
        own = [f"/runs/{run_id}/{page}" for page in ("transcript.txt", "dice/", "journal/", "buy/")]
        for url in [class_dice + "/", class_dice + ".csv", *own]:
            yield f"{CONNECTIONS} connections on {url}", _beside(players, others, hog, url)
            time.sleep(3)  # for the last page that was begun


def deleting() -> Iterator[tuple[str, str]]:
    with serve() as game:
        doomed, players = Lesson(game), Lesson(game).players(30)
        doomed.add_finished_runs(pupils=35, runs_each=40)
        doomed.lengthen_journals(list(doomed.world.players.values_list("pk", flat=True)), 400)
        doomed.add_rolls(400_000)
        turns, rolls = (rows.objects.filter(player__world=doomed.world).count() for rows in (Turn, Roll))
        size = f"{turns:,} turns and {rolls:,} rolls"
        teacher, seconds = doomed.teacher(), []

        def delete(stop: float) -> None:
            time.sleep(2)
            teacher.hang_up_after(600)
            seconds.append(timed(partial(teacher.go, f"/teach/classes/{doomed.classroom.pk}/delete/", {})))

        waits = by_the_clock(players, 1, 40, delete)
        assert not Player.objects.filter(world=doomed.world).exists()
        yield f"Deleting a class with {size}", f"{seconds[0]:.1f} s"
        yield "30 players in another class meanwhile", str(waits)


def copying() -> Iterator[tuple[str, str]]:
    with serve() as game:
        old, players = Lesson(game), Lesson(game).players(30)
        old.add_questions(5000)
        for _ in range(4):
            add_world(old.classroom, old.world)
        teacher, seconds = old.teacher(), []
        teacher.hang_up_after(600)

        def copy() -> None:
            fields = {"name": "8B", "ticket": new_ticket()}
            seconds.append(timed(partial(teacher.go, f"/teach/classes/{old.classroom.pk}/year/", fields)))

        yield "30 players, a quiet site", str(by_the_clock(players, 1, 20, lambda stop: time.sleep(0)))
        waits = by_the_clock(players, 1, 20, partial(until, action=copy, pause=0))
        assert World.objects.filter(classroom__name="8B").count() == 5 * len(seconds)
        yield "Copying a class with five worlds and 5,000 questions", f"{median(seconds):.1f} s"
        yield "30 players in another class meanwhile", str(waits)


def big_shop() -> Iterator[tuple[str, str]]:
    with serve(workers=1) as game:
        lesson = Lesson(game)
        (player,) = lesson.players(1)
        Item.objects.bulk_create(Item(world=lesson.world, name=f"Hat {n}", kind="helm", price=n) for n in range(5000))
        first, *later = (timed(partial(player.go, player.run_url + "buy/")) for _ in range(12))
        figures = f"{1000 * median(later):.0f} ms ({1000 * first:.0f} ms after an edit), {len(player.page) // 1000} kB"
        yield "A page of a shop of 5,000 items", figures
