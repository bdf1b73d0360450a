"""Two servers behind nginx, on one PostgreSQL, of which one is killed."""

import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.crowds import SECONDS_A_TURN, Dawdler
from benchmarks.driving import by_the_clock
from benchmarks.nginx import Nginx
from benchmarks.school import Lesson, serve
from benchmarks.witnesses import Acknowledged, Witness
from game.models import Turn

PLAYERS, SECONDS = 200, 60


def two_servers() -> Iterator[tuple[str, str]]:
    """Each has one worker, so that together they are the size of the other benchmarks' one."""
    with (
        TemporaryDirectory() as folder,
        serve(workers=1, RPGSITE_DATA_DIR=f"{folder}/first", RPGSITE_TRUST_PROXY="1") as first,
        serve(workers=1, RPGSITE_DATA_DIR=f"{folder}/second", RPGSITE_TRUST_PROXY="1") as second,
        Nginx(Path(folder, "nginx"), [first.port, second.port]) as nginx,
    ):
        lesson = Lesson(nginx)
        seen: Acknowledged = []
        players = [Witness(nginx.port, each.username, lesson.world.slug, seen) for each in lesson.enrol(PLAYERS)]
        bots = list(map(Dawdler, players))

        def kill_half_way(stop: float) -> None:
            time.sleep(max(0, stop - SECONDS / 2 - time.monotonic()))
            first.kill()

        yield f"{PLAYERS} players, two servers", str(by_the_clock(bots, SECONDS_A_TURN, SECONDS, lambda stop: None))
        yield "The same, one killed half-way", str(by_the_clock(bots, SECONDS_A_TURN, SECONDS, kill_half_way))
        stored = set(Turn.objects.filter(player__world=lesson.world).values_list("player_id", "number"))
        yield "Acknowledged turns lost", f"{len(set(seen) - stored)} of {len(seen):,}"
        yield "Logins lost", f"{sum(not each.is_logged_in() for each in players)} of {PLAYERS}"
