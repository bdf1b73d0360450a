import os
import signal
import subprocess
import sys
from contextlib import suppress

import pytest

from benchmarks.servers import MANAGE, Server, free_port
from game.db.checkpoints import FULL_LOG
from game.errors import SetupError
from game.web.reach import THIS_COMPUTER, Reach
from rpgsite import children
from rpgsite.bootstrap import LAUNCHER
from rpgsite.listeners import Listeners
from tests.processes.test_at_once import together
from tests.servers import signed_up, wait_until
from tests.visitors import HttpVisitor

posix_only = pytest.mark.skipif(os.name == "nt", reason="these are Unix signals")


@posix_only
@pytest.mark.parametrize("name", ["SIGHUP", "SIGKILL"])
@pytest.mark.slow
def test_no_worker_outlives_its_terminal_or_its_parent(site, name):
    before = signal.signal(signal.SIGHUP, signal.SIG_DFL)  # in case the tests themselves run under nohup
    server = site.serve(workers=2)
    signal.signal(signal.SIGHUP, before)
    server.process.send_signal(getattr(signal, name))
    server.wait_until_all_have_gone()
    assert "Traceback" not in server.output


@posix_only
@pytest.mark.slow
def test_under_nohup_it_goes_on(site):
    with Server(["nohup", *MANAGE, "serve", "--workers", "1"], site.environment) as server:
        server.process.send_signal(signal.SIGHUP)
        assert signed_up(server).start("road").choose("north").turn == 1
        assert server.process.poll() is None


@pytest.mark.slow
def test_it_stops_with_the_launcher_that_windows_needs(site):
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as launcher:
        server = site.serve(**{LAUNCHER: str(launcher.pid)})
        launcher.kill()
    server.wait_until_all_have_gone()
    assert server.process.wait() == 0


@pytest.mark.slow
def test_first_starts_at_once_share_one_key_and_one_database(empty_site):
    first, second = together([empty_site.serve] * 2)
    ann = signed_up(first)
    ann.base_url = second.url
    assert ann.get("/accounts/").url == "/accounts/"
    assert empty_site.sql("SELECT COUNT(*) FROM game_world") == [(5,)]


@pytest.mark.slow
def test_of_two_starts_at_once_on_one_port_one_gives_way(site, empty_site):
    command = [*MANAGE, "serve", "--workers", "1", "--port", str(free_port())]

    def start(whose):
        return subprocess.Popen(command, env=whose.environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)

    with start(site) as first, start(empty_site) as second:
        lines = sorted(each.stdout.readline().decode() for each in (first, second))
        for each in (first, second):
            with suppress(OSError):
                each.kill()
    assert ("is at http" in lines[0], "already in use" in lines[1]) == (True, True)


@pytest.mark.slow
@pytest.mark.sqlite
def test_a_start_clears_old_drafts_and_warns_of_a_synced_folder(site, tmp_path):
    folder = site.folder.rename(tmp_path / "OneDrive")
    for draft in (folder / ".draft-a", folder / "backups" / ".draft-b"):
        draft.mkdir(parents=True)
        (draft / "draft.sqlite3").touch()
    assert "Warning: The folder is in OneDrive" in site.serve(RPGSITE_DATA_DIR=str(folder)).output
    assert list(folder.rglob(".draft-*")) == []


@pytest.mark.slow
@pytest.mark.sqlite
def test_the_write_ahead_log_does_not_grow_for_ever(site):
    visitor, log = HttpVisitor(site.serve().url), site.folder / "game.sqlite3-wal"
    visitor.get("/healthz")
    site.sql("PRAGMA wal_autocheckpoint=0", f"CREATE TABLE filler AS SELECT zeroblob({2 * FULL_LOG})")
    sizes = [log.stat().st_size]
    while sizes[-1] > FULL_LOG and len(sizes) < 2000:
        visitor.get("/healthz")
        sizes.append(log.stat().st_size)
    assert sizes[0] > FULL_LOG >= sizes[-1]


@pytest.mark.slow
def test_a_worker_that_dies_is_replaced_and_a_server_that_dies_ends_serve(site):
    server = site.serve()
    (web_server,), (worker,) = server.process.children(), server.workers()
    worker.kill()
    wait_until(lambda: "Unexpected exit" in server.output and set(server.workers()) - {worker})
    web_server.kill()
    server.wait_until_all_have_gone()
    assert (server.process.wait(), "The web server has stopped." in server.output) == (1, True)


@pytest.mark.slow
def test_a_server_that_dies_before_it_is_seen_listening_is_reported_alike(monkeypatch):
    start = children.start
    monkeypatch.setattr(children, "start", lambda *_, **environment: start("no_such_module"))
    with pytest.raises(SetupError, match="The web server has stopped"):
        Listeners(workers=1).start(Reach("switch", THIS_COMPUTER, free_port(), False))
