import pytest

from benchmarks.databases import postgres
from tests.processes.test_nothing_lost import NAMES, assert_whole, playing
from tests.servers import POSTGRES, signed_up
from tests.visitors import HttpVisitor

# Another test's open transaction would put off the wipe, as the last test here shows.
pytestmark = [pytest.mark.slow, pytest.mark.alone_on_postgres]


def files_that_hold(site, name):
    if not site.database:
        return [file.name for file in site.folder.glob("game.sqlite3*") if name.encode() in file.read_bytes()]
    return site.sql(
        "CHECKPOINT",
        "SELECT relname FROM pg_class WHERE NOT relisshared "
        f"AND position('{name}'::bytea IN pg_read_binary_file(pg_relation_filepath(oid))) > 0",
    )


def test_a_pupil_who_is_deleted_during_play_is_gone_from_the_databases_files_and_no_turn_is_lost(site):
    server, seen = site.serve(workers=2), []
    for name in NAMES:
        signed_up(server, name)
    signed_up(server, "Wilhelmina").start("road", name="Wilhelmina").choose("north")
    ((pk,),) = site.sql("ANALYZE" if site.database else "SELECT 1", "SELECT MAX(id) FROM game_account")
    head = HttpVisitor(server.url)
    head.log_in("Head")
    form = head.get(f"/admin/game/account/{pk}/delete/")
    assert files_that_hold(site, "ilhelmina")
    with playing(server, seen):
        form.submit()
        assert files_that_hold(site, "ilhelmina") == []
    assert_whole(site, seen)


LATE_READER = """
import os, threading, psycopg
from game.upkeep import erasing

reader, rewrite = psycopg.connect(os.environ["DATABASE_URL"]), erasing._rewrite
reader.isolation_level = psycopg.IsolationLevel.REPEATABLE_READ

def beside_a_reader(cursor, table):
    if table == erasing.ACCOUNTS:
        reader.execute("SELECT 1")
        threading.Timer(2, reader.rollback).start()
    return rewrite(cursor, table)

erasing._rewrite = beside_a_reader
Account.objects.get(username="Wilhelmina").delete()
erasing.erase_deleted()
"""


@pytest.mark.postgres
def test_a_reader_who_comes_during_the_wipe_keeps_no_name_in_the_planners_statistics(site):
    site.python("Account.objects.create_user('Wilhelmina')")
    site.sql("ANALYZE")
    assert ("pg_statistic",) in files_that_hold(site, "ilhelmina")
    site.python(LATE_READER)
    assert files_that_hold(site, "ilhelmina") == []


@pytest.mark.postgres
def test_the_statistics_of_a_table_that_a_deletion_empties_go_too(site):
    server = site.serve()
    for account in ("Ann", "Bo"):
        signed_up(server, account).start("road", name="Wilhelmina").choose("north")
    site.sql("ANALYZE")
    assert ("pg_statistic",) in files_that_hold(site, "ilhelmina")
    indexes = "SELECT indexdef FROM pg_indexes WHERE schemaname = 'public' ORDER BY 1"
    before = site.sql(indexes)
    site.python("from game.upkeep import erasing; Account.objects.exclude(pk=1).delete(); erasing.erase_deleted()")
    assert (files_that_hold(site, "ilhelmina"), site.sql(indexes)) == ([], before)
    assert signed_up(server, "Cy").start("road").choose("north").turn == 1


@pytest.mark.postgres
def test_a_wipe_that_waits_for_another_database_of_the_server_is_finished_later(site):
    site.python("Account.objects.create_user('Wilhelmina')")
    impatient = "from game.upkeep import erasing; erasing.PATIENCE = 0"
    with postgres(POSTGRES) as other, other.transaction():
        other.execute("SELECT pg_current_xact_id()")
        site.python(f"{impatient}; Account.objects.exclude(pk=1).delete(); erasing.erase_deleted()")
        assert files_that_hold(site, "ilhelmina")
    site.python("from game.upkeep.daily_jobs import do_what_is_due; do_what_is_due()")
    assert files_that_hold(site, "ilhelmina") == []
