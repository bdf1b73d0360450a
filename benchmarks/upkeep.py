"""What the daily backup and pruning do to play, and what pruning saves."""

import subprocess
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import count

from django.db import connection
from django.db.models import Sum

from benchmarks.driving import Waits, flat_out, timed
from benchmarks.players import GamePlayer
from benchmarks.school import Lesson, serve
from benchmarks.servers import MANAGE
from game.models import Player, Roll, Turn
from game.upkeep import daily_backups, space

PLAYERS, SECONDS_A_TURN = 30, 1
BACK_UP = "from game.jobs.processes import Child; from rpgsite.timetable import do_daily_jobs as jobs\n"
BACK_UP += "child = Child(); child.begin(jobs); child.result(None)"
PRUNE = [*MANAGE, "prune", "--days=0", "--no-backup"]


def _beside(players: list[GamePlayer], command: list[str]) -> str:
    """Play lasts exactly as long as the command, so that quiet seconds cannot flatter the figures."""
    waits, start = Waits([], []), time.monotonic()

    def play(player: GamePlayer, first: float) -> None:
        for due in count(first, SECONDS_A_TURN):
            time.sleep(max(0, due - time.monotonic()))
            if job.returncode is not None:
                return
            try:
                player.take_turn()
            except Exception as error:
                waits.errors.append(error)
            waits.ms.append(1000 * (time.monotonic() - due))

    with (
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as job,
        ThreadPoolExecutor(len(players)) as pool,
    ):
        for number, player in enumerate(players):
            pool.submit(play, player, start + SECONDS_A_TURN * number / len(players))
        seconds = timed(job.wait)
    assert job.returncode == 0
    return f"{seconds:.0f} s; {waits}"


def _long_journals(lesson: Lesson, doublings: int) -> None:
    """1,400 ended runs with 100 turns and 70 rolls each. Each doubling is made in SQL, which is far quicker."""
    lesson.add_finished_runs(pupils=35, runs_each=40)
    lesson.lengthen_journals(list(lesson.world.players.values_list("pk", flat=True)), 100)
    lesson.add_rolls(98_000)
    runs = f"player_id IN (SELECT id FROM game_player WHERE world_id = {lesson.world.pk})"
    rolls = "player_id, turn, kind, encounter, odds, hit"
    with connection.cursor() as cursor:
        for doubling in range(doublings):
            cursor.execute(
                "INSERT INTO game_turn (player_id, number, choice, events, changes) "
                f"SELECT player_id, number + {100 << doubling}, choice, events, changes FROM game_turn WHERE {runs}"
            )
            cursor.execute(f"INSERT INTO game_roll ({rolls}) SELECT {rolls} FROM game_roll WHERE {runs}")


def _idle(players: list[GamePlayer]) -> tuple[str, str]:
    return f"{PLAYERS} players on a quiet site", _beside(players, [sys.executable, "-c", "import time; time.sleep(10)"])


def daily_backup() -> Iterator[tuple[str, str]]:
    with serve() as game:
        _long_journals(Lesson(game), doublings=4)
        players = Lesson(game).players(PLAYERS)
        yield _idle(players)
        figures = _beside(players, [*MANAGE, "shell", "--command", BACK_UP])
        yield f"During a checked backup of {daily_backups.newest_first()[0].size / 1e6:,.0f} MB", figures


def pruning() -> Iterator[tuple[str, str]]:
    with serve() as game:
        _long_journals(Lesson(game), doublings=2)
        players = Lesson(game).players(PLAYERS)
        yield _idle(players)
        turns, rolls = (rows.objects.exclude(player__ending="").count() for rows in (Turn, Roll))
        yield f"While {turns:,} turns and {rolls:,} rolls are pruned", _beside(players, PRUNE)


def bytes_a_turn() -> Iterator[tuple[str, str]]:
    """Of runs that are really played, with all that they store. It counts SQLite's pages in use."""

    def in_use() -> int:
        size = space.database_size()
        return size.whole - size.empty

    prune = partial(subprocess.run, PRUNE, check=True, stdout=subprocess.DEVNULL)
    prune()  # whatever other benchmarks have left
    with serve() as game:
        lesson = Lesson(game)
        players, empty = lesson.players(10), in_use()
        flat_out(game, players, 500)
    runs = Player.objects.filter(world=lesson.world)
    runs.filter(ending="").update(ending="quit")
    turns = runs.aggregate(turns=Sum("turn"))["turns"]
    played = in_use()
    prune()
    before, after = ((each - empty) / turns for each in (played, in_use()))
    yield f"Bytes a turn, over {turns:,} turns in {runs.count()} runs", f"{before:.0f}, and {after:.0f} once pruned"
