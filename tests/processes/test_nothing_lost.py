import json
import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from http.client import HTTPException

import psutil
import pytest

from benchmarks.witnesses import Witness
from tests.relays import relay_to_database
from tests.servers import signed_up
from tests.visitors import IN_PAGE

NAMES = ["Ann", "Bo", "Cy", "Dee"]


@contextmanager
def playing(server, seen):
    """Enters once play is under way. The players stop when the block ends, or the server does."""
    stop, before = threading.Event(), len(seen)

    def play(player):
        with suppress(OSError, HTTPException):
            while not stop.is_set():
                player.take_turn()

    with ThreadPoolExecutor(len(NAMES)) as pool:
        players = list(pool.map(lambda name: Witness(server.port, name, "adventure", seen), NAMES))
        futures = [pool.submit(play, player) for player in players]
        try:
            while len(seen) < before + 15 and not any(future.done() for future in futures):
                time.sleep(0.01)
            yield
        finally:
            stop.set()
    for future in futures:
        future.result()


def assert_whole(site, seen):
    """Every acknowledged turn is stored, and every run is the sum of its turns."""
    turns = site.sql("SELECT player_id, number, CAST(changes AS TEXT) FROM game_turn ORDER BY number")
    assert set(seen) <= {(run, number) for run, number, _ in turns}
    for run, turn, score, gold, moves in site.sql("SELECT id, turn, score, gold, moves FROM game_player"):
        own = [(number, json.loads(changes)) for each, number, changes in turns if each == run]
        assert [number for number, _ in own] == list(range(turn + 1))
        assert (score, gold - 10_000) == tuple(sum(c.get(name, 0) for _, c in own) for name in ("score", "gold"))
        assert site.sql(f"SELECT COUNT(*) FROM game_roll WHERE player_id = {run} AND kind = 'ambush'") == [(moves,)]
    best = site.sql("SELECT account_id, MAX(score) FROM game_player GROUP BY account_id ORDER BY 1")
    assert site.sql("SELECT account_id, score FROM game_standing WHERE role = 'all' ORDER BY 1") == best


@pytest.mark.parametrize("kills", [2, pytest.param(8, marks=pytest.mark.slow)])
def test_sigkill_in_mid_play(site, kills):
    chooser, seen = random.Random(1), []
    for number in range(kills):
        server = site.serve(workers=2)
        for name in NAMES if number == 0 else []:
            signed_up(server, name)
        with playing(server, seen):
            time.sleep(chooser.random() / 20)
            server.kill()
    assert len(seen) >= 15 * kills
    assert_whole(site, seen)


def assert_outage_and_recovery(server, outage):
    ann = signed_up(server)
    page = ann.start("road").choose("north")
    with outage:
        for headers in (None, IN_PAGE, None):
            failed = page.play_on(headers=headers)
            assert (failed.status, failed.texts("h1")) == (503, ["The game cannot save just now"])
        assert ann.get("/healthz").status == 503
    assert [ann.get("/healthz").status for _ in range(4)] == [200] * 4
    assert page.play_on().turn == 2
    assert "OperationalError" in server.output


@pytest.mark.slow
@pytest.mark.sqlite
@pytest.mark.skipif(not hasattr(psutil, "RLIMIT_FSIZE"), reason="only Linux can limit another process's files")
def test_a_full_disk(site):
    server = site.serve()

    @contextmanager
    def no_room():
        server.for_each(lambda each: each.rlimit(psutil.RLIMIT_FSIZE, (0, psutil.RLIM_INFINITY)))
        yield
        server.for_each(lambda each: each.rlimit(psutil.RLIMIT_FSIZE, (psutil.RLIM_INFINITY, psutil.RLIM_INFINITY)))

    assert_outage_and_recovery(server, no_room())


@pytest.mark.postgres
def test_the_database_goes_away_and_comes_back(site):
    relay, url = relay_to_database(site)
    assert_outage_and_recovery(site.serve(DATABASE_URL=url), relay.cut())
