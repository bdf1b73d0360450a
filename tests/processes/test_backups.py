import shutil

import pytest

from tests.processes.test_nothing_lost import NAMES, assert_whole, playing
from tests.servers import signed_up

ACCOUNTS = "SELECT username FROM game_account"
MIGRATIONS = "SELECT app, name FROM django_migrations ORDER BY id"
MIGRATIONS_IN = """
from pathlib import Path
from game.upkeep.backups import migrations_if_whole
print(len(migrations_if_whole(Path({file!r}))))
"""
KILLED_UPGRADE = """
import os
from django.db import connection
from game.upkeep.prepare import prepare_site

def die_half_way(execute, sql, *rest):
    if sql.startswith('CREATE TABLE "game_raid"'):
        os._exit(9)
    return execute(sql, *rest)

with connection.execute_wrapper(die_half_way):
    prepare_site()
"""


@pytest.fixture
def backup(site, tmp_path):
    assert site.manage("backup", tmp_path / "backup.sqlite3").returncode == 0
    return tmp_path / "backup.sqlite3"


def test_a_backup_made_during_play_restores_unasked_into_an_empty_folder(site, empty_site, tmp_path):
    server, seen = site.serve(), []
    for name in NAMES:
        signed_up(server, name)
    site.python("from tests.media.samples import stored_picture; stored_picture()")
    with playing(server, seen):
        before_the_backup = seen.copy()
        assert site.manage("backup", tmp_path / "copy").returncode == 0
    assert empty_site.manage("restore", tmp_path / "copy").returncode == 0
    assert_whole(empty_site, before_the_backup)
    assert [bytes(data)[:4] for (data,) in empty_site.sql("SELECT data FROM game_mediafile")] == [b"\x89PNG"]


@pytest.mark.slow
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


def test_restoring_over_data_asks_and_keeps_what_it_replaces(site, backup, empty_site):
    site.sql("UPDATE game_account SET username = 'Later'")
    assert site.manage("restore", backup, typed="").returncode == 1
    assert site.sql(ACCOUNTS) == [("Later",)]
    done = site.manage("restore", backup, typed="yes\n")
    assert site.sql(ACCOUNTS) == [("Head",)]
    empty_site.manage("restore", done.stdout.partition("What it replaced is in ")[2].strip())
    assert empty_site.sql(ACCOUNTS) == [("Later",)]


def test_a_damaged_backup_is_refused(site, backup):
    whole = backup.read_bytes()
    site.sql("UPDATE game_account SET username = 'Later'")
    # A dump's rows are compressed, each table's after a zlib header.
    at = whole.rindex(b"\x78\x9c", 0, len(whole) - 5000) + 4 if site.database else whole.index(b"Saucepan")
    one_byte_wrong = whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :]
    for damaged in (whole[:-4096], one_byte_wrong, b"", b"not a database"):
        backup.write_bytes(damaged)
        refusal = site.manage("restore", backup, "--noinput")
        assert (refusal.returncode, "is damaged" in refusal.stderr) == (1, True)
    assert site.sql(ACCOUNTS) == [("Later",)]


@pytest.mark.slow
@pytest.mark.sqlite
def test_a_ruined_database_is_reported_and_can_be_restored_over(site, backup):
    (site.folder / "game.sqlite3").write_bytes(b"ruined" * 1000)
    assert "Cannot use the database" in site.manage("simulate", "road").stderr
    assert site.manage("restore", backup, "--noinput").returncode == 0
    assert site.sql(ACCOUNTS) == [("Head",)]
    assert [kept.read_bytes()[:6] for kept in (site.folder / "backups").glob("*.sqlite3")] == [b"ruined"]


@pytest.mark.slow
def test_a_backup_of_the_other_kind_of_database_is_named_as_that(site, tmp_path):
    (tmp_path / "other").write_bytes(b"SQLite format 3\0" if site.database else b"PGDMP\1")
    assert "Check DATABASE_URL" in site.manage("restore", tmp_path / "other", "--noinput").stderr


def go_back_to_release_1_0(site):
    """With a finished run, so that later migrations have rows to change."""
    server = site.serve()
    signed_up(server).start("road").choose("north").go_to("quit").choose("yes")
    server.kill()
    site.python("Topic.objects.all().delete()")  # they have no world to go back to
    result = site.manage("migrate", "game", "0001")
    assert result.returncode == 0, result.stderr


@pytest.mark.slow
def test_a_killed_upgrade_leaves_the_database_as_it_was_and_its_copy_restores_by_name(site):
    go_back_to_release_1_0(site)
    before = site.sql(MIGRATIONS)
    assert site.manage("shell", "--command", KILLED_UPGRADE).returncode == 9
    assert site.sql(MIGRATIONS) == before
    server = site.serve()
    assert signed_up(server, "Bo")
    server.kill()
    first, second = sorted((site.folder / "backups").iterdir(), key=lambda file: file.stat().st_mtime)
    assert f"as it was is in {second}" in server.output
    assert site.python(MIGRATIONS_IN.format(file=str(second))) == f"{len(before)}\n"

    assert first.name in site.manage("restore", "before-upgrade").stderr
    restored = site.manage("restore", first.name, "--noinput")
    assert restored.returncode == 0, restored.stderr
    assert sorted(site.sql(ACCOUNTS)) == [("Ann",), ("Head",)]
    copies = sorted(file.name for file in (site.folder / "backups").iterdir())
    assert sorted(note.name.split("_")[2] for note in site.folder.glob("backup-notes/delete-by_*")) == copies


@pytest.mark.slow
@pytest.mark.postgres
def test_without_pg_dump_nothing_is_migrated_until_that_is_asked_for(site, tmp_path):
    site.manage("migrate", "sessions", "zero")
    before, bare = site.sql(MIGRATIONS), {"PATH": str(tmp_path)}
    for command in (["unlock", "--all"], ["backup", tmp_path / "file"]):
        refusal = site.manage(*command, **bare)
        assert (refusal.returncode, "pg_dump" in refusal.stderr, "Traceback" in refusal.stderr) == (1, True, False)
    assert site.sql(MIGRATIONS) == before
    assert [site.manage(*command, **bare).returncode for command in (["migrate"], ["unlock", "--all"])] == [0, 0]


@pytest.mark.slow
@pytest.mark.postgres
def test_a_restore_that_fails_half_way_changes_nothing_and_other_tables_are_left_alone(site, backup):
    site.sql("UPDATE game_account SET username = 'Later'", "CREATE TABLE timetable AS SELECT 'not ours' AS note")
    # Another table has taken a name that the backup needs.
    site.sql("DROP INDEX answers_by_pupil", "CREATE TABLE answers_by_pupil ()")
    assert "Could not restore" in site.manage("restore", backup, "--noinput").stderr
    assert site.sql(ACCOUNTS) == [("Later",)]
    site.sql("DROP TABLE answers_by_pupil")
    assert site.manage("restore", backup, "--noinput").returncode == 0
    assert (site.sql(ACCOUNTS), site.sql("SELECT note FROM timetable")) == ([("Head",)], [("not ours",)])
