import shutil

import pytest

from tests.processes.test_nothing_lost import NAMES, assert_whole, playing
from tests.servers import signed_up

pytestmark = pytest.mark.slow

ACCOUNTS = "SELECT username FROM game_account"


@pytest.fixture
def backup(site, tmp_path):
    assert site.manage("backup", tmp_path / "backup.sqlite3").returncode == 0
    return tmp_path / "backup.sqlite3"


@pytest.mark.sqlite
def test_a_backup_made_during_play_restores_unasked_into_an_empty_folder(site, empty_site, tmp_path):
    server, seen = site.serve(), []
    for name in NAMES:
        signed_up(server, name)
    with playing(server, seen):
        before_the_backup = seen.copy()
        assert site.manage("backup", tmp_path / "copy").returncode == 0
    assert empty_site.manage("restore", tmp_path / "copy").returncode == 0
    assert_whole(empty_site, before_the_backup)


@pytest.mark.sqlite
@pytest.mark.parametrize(("stop", "files"), [("interrupt", "game.sqlite3"), ("kill", "game.sqlite3*")])
def test_a_plain_copy_of_a_stopped_site_is_whole(site, empty_site, tmp_path, stop, files):
    server = site.serve()
    signed_up(server)
    getattr(server, stop)()
    for file in site.folder.glob(files):
        shutil.copy(file, tmp_path)
    empty_site.manage("restore", tmp_path / "game.sqlite3")
    assert sorted(empty_site.sql(ACCOUNTS)) == [("Ann",), ("Head",)]


@pytest.mark.sqlite
def test_restoring_over_data_asks_and_keeps_what_it_replaces(site, backup, empty_site):
    site.sql("UPDATE game_account SET username = 'Later'")
    assert site.manage("restore", backup, typed="").returncode == 1
    assert site.sql(ACCOUNTS) == [("Later",)]
    done = site.manage("restore", backup, typed="yes\n")
    assert site.sql(ACCOUNTS) == [("Head",)]
    empty_site.manage("restore", done.stdout.partition("What it replaced is in ")[2].strip())
    assert empty_site.sql(ACCOUNTS) == [("Later",)]


@pytest.mark.sqlite
def test_a_damaged_backup_is_refused(site, backup):
    whole = backup.read_bytes()
    site.sql("UPDATE game_account SET username = 'Later'")
    for damaged in (whole[:-4096], whole.replace(b"Saucepan", b"Saucepen"), b"", b"not a database"):
        backup.write_bytes(damaged)
        refusal = site.manage("restore", backup, "--noinput")
        assert (refusal.returncode, "is damaged" in refusal.stderr) == (1, True)
    assert site.sql(ACCOUNTS) == [("Later",)]


@pytest.mark.sqlite
def test_a_ruined_database_is_reported_and_can_be_restored_over(site, backup):
    (site.folder / "game.sqlite3").write_bytes(b"ruined" * 1000)
    assert "Cannot use the database" in site.manage("simulate", "road").stderr
    assert site.manage("restore", backup, "--noinput").returncode == 0
    assert site.sql(ACCOUNTS) == [("Head",)]
    assert [kept.read_bytes()[:6] for kept in (site.folder / "backups").glob("*.sqlite3")] == [b"ruined"]


@pytest.mark.sqlite
def test_serve_backs_up_before_it_migrates(site):
    site.manage("migrate", "sessions", "zero")
    server = site.serve()
    (kept,) = (site.folder / "backups").iterdir()
    assert str(kept) in server.output
    assert b"django_session" not in kept.read_bytes()
    assert signed_up(server)


@pytest.mark.postgres
@pytest.mark.parametrize("command", ["backup", "restore"])
def test_on_postgresql_both_point_to_pg_dump(site, tmp_path, command):
    refusal = site.manage(command, tmp_path / "file")
    assert (refusal.returncode, "pg_dump" in refusal.stderr) == (1, True)
