"""The daily jobs and the download, under real servers."""

import os
import socket
import sys
import time
from contextlib import contextmanager, suppress

import psutil
import pytest

from game.files.locks import lock
from game.upkeep.exclusive import ADVISORY_LOCKS
from rpgsite.timetable import FIRST_LOOK
from tests.processes.test_at_once import together
from tests.processes.test_nothing_lost import NAMES, assert_whole, playing
from tests.servers import postgres, signed_up
from tests.visitors import HttpVisitor

pytestmark = pytest.mark.slow

AT_ONCE = {FIRST_LOOK: "0"}
DONE = "SELECT * FROM game_dailyjob WHERE name NOT LIKE 'backup%' ORDER BY name"
DOWNLOAD = "/teach/site/backup.sqlite3"


def eventually(found):
    deadline = time.monotonic() + 90
    while not (result := found()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return result


def jobs_of(server):
    """The runner's oldest child, unless that is the spare, which is always its newest."""
    for process in server.family():
        with suppress(psutil.NoSuchProcess):
            if process.nice() > server.process.nice() and len(children := process.children()) > 1:
                return min(children, key=lambda each: (each.create_time(), each.pid))
    return None


def logged_in(server):
    head = HttpVisitor(server.url)
    head.log_in("Head")
    return head


def dailies(site):
    return sorted(site.folder.glob("backups/daily-*"))


def backup_looked_at(site):
    return site.sql("SELECT done_at FROM game_dailyjob WHERE name LIKE 'backup%'")


def add_an_old_run(site):
    server = site.serve()
    signed_up(server).start("road").go_to("quit").choose("yes")
    server.kill()
    site.sql("UPDATE game_player SET played_at = '2020-01-01 00:00:00'")


@contextmanager
def jobs_held_up(site):
    if site.database:
        with postgres(site.environment["DATABASE_URL"]) as database:
            database.execute(f"SELECT pg_advisory_lock({ADVISORY_LOCKS['daily']})")
            yield
    else:
        with lock(site.folder / "daily.lock"):
            yield


def test_two_servers_on_one_folder_make_one_backup_during_play_and_it_restores(site, empty_site):
    with jobs_held_up(site):
        servers, seen = together([lambda: site.serve(**AT_ONCE)] * 2), []
        for name in NAMES:
            signed_up(servers[0], name)
        with playing(servers[0], seen):
            before_the_backup = seen.copy()
        eventually(lambda: all(map(jobs_of, servers)))
    with playing(servers[0], seen):
        eventually(lambda: not any(map(jobs_of, servers)))
    (backup,) = dailies(site)
    assert empty_site.manage("restore", backup).returncode == 0
    assert_whole(empty_site, before_the_backup)
    assert [each for server in servers for each in server.process.open_files() if "game.sqlite3" in each.path] == []


def test_restarts_logins_health_checks_and_pruning_make_no_new_backup(site):
    add_an_old_run(site)
    server = site.serve(**AT_ONCE)
    first = eventually(lambda: dailies(site))
    logged_in(server).get("/teach/site/")
    server.interrupt()
    server = site.serve(**AT_ONCE, RPGSITE_PRUNE_AFTER_DAYS="30")
    eventually(lambda: not site.sql("SELECT id FROM game_turn"))
    server.interrupt()
    assert dailies(site) == first


@pytest.mark.parametrize("stop", ["ctrl-c", "terminate"])
def test_a_laptop_that_serves_one_lesson_has_it_backed_up_when_it_stops(site, empty_site, stop):
    server = site.serve(**AT_ONCE)
    eventually(lambda: backup_looked_at(site))
    signed_up(server).start("road").choose("north")
    server.interrupt() if stop == "ctrl-c" else server.process.terminate()
    server.wait_until_all_have_gone()
    assert empty_site.manage("restore", dailies(site)[-1]).returncode == 0
    assert empty_site.sql("SELECT turn FROM game_player") == [(1,)]
    assert (server.process.wait(), "Traceback" in server.output) == (0, False)


@pytest.mark.parametrize("stop", ["terminate", "kill"])
def test_the_jobs_stop_with_serve(site, stop):
    with jobs_held_up(site):
        server = site.serve(**AT_ONCE)
        eventually(lambda: jobs_of(server))
        jobs = jobs_of(server)
        getattr(server.process, stop)()
        jobs.wait(90)
    server.wait_until_all_have_gone()
    assert "Traceback" not in server.output


@pytest.mark.sqlite
def test_a_backup_that_is_killed_half_way_leaves_nothing_and_is_made_at_the_next_start(site):
    site.sql("CREATE TABLE filler AS SELECT zeroblob(200000000)")
    server = site.serve(**AT_ONCE)
    eventually(lambda: list(site.folder.glob("backups/.draft-*/draft.sqlite3")))
    server.kill()
    assert dailies(site) == []
    site.serve(**AT_ONCE)
    eventually(lambda: backup_looked_at(site))
    assert list((site.folder / "backups").iterdir()) == dailies(site) != []


@pytest.mark.postgres
def test_when_a_server_dies_in_mid_job_another_finishes_it_and_a_third_does_not_repeat_it(site, tmp_path):
    def serve(folder):
        return site.serve(**AT_ONCE, RPGSITE_PRUNE_AFTER_DAYS="30", RPGSITE_DATA_DIR=str(tmp_path / folder))

    def waiting(kind):
        here = "datname = current_database()"
        return site.sql(f"SELECT pid FROM pg_stat_activity WHERE {here} AND wait_event = '{kind}'")

    add_an_old_run(site)
    with postgres(site.environment["DATABASE_URL"]) as database, database.transaction():
        database.execute("SELECT id FROM game_turn FOR UPDATE")
        first = serve("first")
        eventually(lambda: waiting("transactionid"))
        second = serve("second")
        eventually(lambda: waiting("advisory"))
        first.kill()
    eventually(lambda: not jobs_of(second))
    done = site.sql(DONE)
    assert ([row[0] for row in done], site.sql("SELECT id FROM game_turn")) == (
        ["files", "prune", "sessions", "unused"],
        [],
    )
    with jobs_held_up(site):
        third = serve("third")
        eventually(lambda: waiting("advisory"))
    eventually(lambda: not jobs_of(third))
    assert site.sql(DONE) == done
    stories = [logged_in(each).get("/teach/site/").texts(".note, #space dd") for each in (second, third)]
    assert [line for line in stories[0] if "MB" not in line] == [line for line in stories[1] if "MB" not in line]
    assert "Last cleared" in stories[0][-2]
    assert all(list(tmp_path.glob(f"{folder}/backups/daily-*.dump")) for folder in ("first", "second", "third"))


@pytest.mark.sqlite
def test_a_download_is_streamed_and_restores(site, empty_site, tmp_path):
    site.sql(
        "CREATE TABLE filler AS WITH RECURSIVE n(a) AS (SELECT 1 UNION SELECT a + 1 FROM n LIMIT 2000) "
        "SELECT zeroblob(100000) FROM n"
    )
    server = site.serve()
    head, worker = logged_in(server), server.workers()[0]
    before = worker.memory_info().rss
    with head.session.get(server.url + DOWNLOAD, stream=True) as response, (tmp_path / "copy").open("wb") as file:
        assert head.get("/teach/site/").status == 200  # while it waits for a slow browser
        assert worker.memory_info().rss - before < 50_000_000
        file.writelines(response.iter_content(1 << 20))
    assert ("Content-Encoding" in response.headers, response.headers["Cache-Control"]) == (False, "no-store")
    head.session.get(server.url + DOWNLOAD, stream=True).close()  # given up
    eventually(lambda: not [*site.folder.glob("backups/*"), *site.folder.glob("jobs/*/*/content")])
    assert empty_site.manage("restore", tmp_path / "copy").returncode == 0
    assert empty_site.sql("SELECT username FROM game_account") == [("Head",)]
    assert "Traceback" not in server.output


@pytest.mark.sqlite
@pytest.mark.parametrize(
    ("target", "version", "status"),
    [(DOWNLOAD, "1.1", b"200"), (DOWNLOAD, "1.0", b"302"), (f"https://127.0.0.1{DOWNLOAD}", "1.0", b"302")],
)
def test_a_proxy_that_adds_no_header_is_known_by_its_old_http(site, target, version, status):
    server = site.serve()
    session = logged_in(server).session.cookies["sessionid"]
    with socket.create_connection(("127.0.0.1", server.port)) as proxy:
        proxy.sendall(f"GET {target} HTTP/{version}\r\nHost: 127.0.0.1\r\nCookie: sessionid={session}\r\n\r\n".encode())
        assert proxy.recv(12)[9:] == status


@pytest.mark.sqlite
@pytest.mark.skipif(sys.platform != "linux" or os.geteuid() != 0, reason="Being another user needs Linux and root.")
def test_a_proxy_that_shows_no_sign_is_known_by_its_user(site):
    server = site.serve()
    session = logged_in(server).session.cookies["sessionid"]

    def status_for(user, target):
        os.seteuid(user)
        try:
            connection = socket.create_connection(("127.0.0.1", server.port))
        finally:
            os.seteuid(0)
        with connection:
            cookie = f"Cookie: sessionid={session}\r\n" * (target == DOWNLOAD)
            connection.sendall(f"GET {target} HTTP/1.1\r\nHost: 127.0.0.1\r\n{cookie}\r\n".encode())
            return connection.recv(12)[9:]

    for target in (DOWNLOAD, "/leaderboard/"):
        assert [status_for(user, target) for user in (0, 65534)] == [b"200", b"302"]


def test_prune_works_before_the_first_start(empty_site):
    assert empty_site.manage("prune", "--days", 0).stdout == "Dropped 0 turns and 0 rolls of 0 runs.\n"
