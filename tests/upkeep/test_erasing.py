"""What was deleted goes from the bytes of the live database, and of the site's own copies."""

import sqlite3
from contextlib import closing
from datetime import date

import pytest
from django.db import transaction
from django.utils import timezone

from game.db import checkpoints
from game.models import DailyJob
from game.upkeep import backups, daily_backups, erasing, expiry, space, troubles
from game.upkeep.daily_jobs import do_what_is_due

pytestmark = pytest.mark.sqlite

NAME = "Wilhelmina Quagmire"
DEADLINE = date(2020, 7, 1)


def holding(folder, name=NAME):
    return sorted(file.name for file in folder.rglob("*") if file.is_file() and name.encode() in file.read_bytes())


def add_account(database, name):
    columns = [row[1] for row in database.execute("PRAGMA table_info(game_account)")][1:]
    values = [name if column in ("username", "key", "password") else 0 for column in columns]
    database.execute(f"INSERT INTO game_account VALUES (NULL{', ?' * len(values)})", values)


@pytest.fixture
def worker(live):
    """Another worker's connection, which keeps the log in being. It has stored the pupil."""
    with closing(sqlite3.connect(live.path, isolation_level=None)) as database:
        database.executescript("PRAGMA synchronous=OFF; PRAGMA secure_delete=ON; PRAGMA wal_autocheckpoint=0")
        add_account(database, NAME)
        yield database


@pytest.fixture
def delete(worker, django_capture_on_commit_callbacks):
    def delete(*names):
        worker.executemany("DELETE FROM game_account WHERE username = ?", [(each,) for each in names or [NAME]])
        with django_capture_on_commit_callbacks(execute=True):
            erasing.erase_deleted()

    return delete


@pytest.fixture
def copied(live, worker, clock, tmp_path):
    """The pupil is in each kind of copy, and in one of the owner's own."""
    do_what_is_due()
    for target in (*map(backups.new_backup_path, ("before-upgrade", "before-restore")), tmp_path / "backups/mine"):
        backups.back_up(target)
    assert len(holding(backups.backups_folder())) == 4
    return lambda: [name for name in holding(backups.backups_folder()) if name != "mine"]


def can_be_restored():
    return [copy.name for copy in expiry.copies() if backups.migrations_if_whole(copy)]


@pytest.fixture
def stray_copy(live, worker, tmp_path):
    """In the unused part of a page, where SQLite now and then leaves one when it moves rows."""
    add_account(worker, "Stays")
    worker.executescript(f"PRAGMA secure_delete=OFF; DELETE FROM game_account WHERE username = '{NAME}'")
    checkpoints.checkpoint(live.path)
    assert holding(tmp_path) == ["game.sqlite3", "game.sqlite3-wal"]


@pytest.mark.parametrize("largest", [10**9, 0], ids=["a small site", "a large one"])
def test_nothing_of_a_name_is_left_in_the_file_or_its_log(stray_copy, worker, delete, monkeypatch, tmp_path, largest):
    monkeypatch.setattr(erasing, "LARGEST_REWRITTEN", largest)
    before = worker.execute("SELECT * FROM game_account").fetchall()
    delete()
    assert (holding(tmp_path), holding(tmp_path, "Stays")) == ([], ["game.sqlite3"])
    assert worker.execute("SELECT * FROM game_account").fetchall() == before
    assert worker.execute("PRAGMA integrity_check").fetchone() == ("ok",)


def test_a_backup_takes_no_stray_copy_with_it(stray_copy, tmp_path):
    backups.back_up(tmp_path / "copy")
    assert ("copy" in holding(tmp_path), "copy" in holding(tmp_path, "Stays")) == (False, True)


def test_it_waits_for_a_reader_and_holds_up_no_writer(live, worker, delete, monkeypatch, tmp_path):
    def pause(seconds):
        worker.executescript("PRAGMA busy_timeout=0; UPDATE game_world SET start_health = 9")
        reader.rollback()

    monkeypatch.setattr(erasing.time, "sleep", pause)
    with closing(sqlite3.connect(live.path)) as reader:
        reader.executescript("BEGIN; SELECT * FROM game_account")
        delete()
        assert (reader.in_transaction, holding(tmp_path)) == (False, [])


def test_after_a_reader_that_takes_too_long_the_jobs_finish_it(live, delete, clock, monkeypatch, tmp_path, free_space):
    free_space(10**12)
    monkeypatch.setattr(erasing, "PATIENCE", 0)
    monkeypatch.setattr(troubles, "CAUGHT_UP_BY", timezone.now())
    with closing(sqlite3.connect(live.path)) as reader:
        reader.executescript("BEGIN; SELECT * FROM game_account")
        delete()
        clock(minutes=16)
        do_what_is_due()
        assert (holding(tmp_path), "not been wiped" in troubles.troubles()[0]) == (["game.sqlite3-wal"], True)
    do_what_is_due()
    assert (holding(tmp_path), troubles.troubles()) == ([], [])


def test_nothing_is_done_for_a_deletion_that_is_rolled_back(copied, django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks(execute=True), transaction.atomic():
        erasing.erase_deleted()
        transaction.set_rollback(True)
    assert expiry.deadlines() == {}


def test_over_an_idle_holiday_every_copy_goes_by_the_date_and_no_sooner_than_the_day_before(copied, delete, clock):
    delete()
    assert erasing.gone_from_backups_by() == DEADLINE
    clock(days=28)
    do_what_is_due()
    assert len(copied()) == 3
    clock(days=1)
    do_what_is_due()
    assert (holding(backups.backups_folder()), timezone.localdate() < DEADLINE) == (["mine"], True)
    assert can_be_restored()
    assert not list(backups.notes_folder().glob(expiry.DEADLINES))


def test_the_owners_page_gives_the_date(copied, delete, owner):
    delete()
    assert "gone by Wednesday 1 July" in owner.get("/teach/site/").text


def test_a_later_deletion_does_not_put_it_off(copied, delete, clock):
    delete()
    clock(days=20)
    delete("somebody else")
    clock(days=9)
    do_what_is_due()
    assert copied() == []


def test_a_laptop_that_was_shut_at_once_does_it_at_the_next_start(copied, delete, clock):
    delete()
    clock(days=200)
    assert do_what_is_due()
    assert (copied(), len(can_be_restored())) == ([], 1)


def test_old_backups_can_still_undo_the_first_deletion_after_a_holiday(copied, delete, clock):
    clock(days=60)
    delete()
    do_what_is_due()
    assert len(copied()) == 3


def test_age_alone_costs_no_daily_backup(live, clock):
    for days in (1, 1, 4000, -8000):
        live.change()
        do_what_is_due()
        clock(days=days)
    do_what_is_due()
    assert len(can_be_restored()) == 4


@pytest.mark.parametrize("error", [4000, -4000])
def test_a_clock_that_was_wrong_at_the_deletion_does_not_keep_them(copied, delete, clock, error):
    clock(days=error)
    delete()
    do_what_is_due()
    for days in (-error, 29):
        clock(days=days)
        do_what_is_due()
        assert can_be_restored()
    assert copied() == []


def test_on_a_full_disk_the_last_good_one_stays_and_the_owner_is_told(copied, delete, clock, free_space, monkeypatch):
    delete()
    free_space(1000)
    monkeypatch.setattr(troubles, "CAUGHT_UP_BY", timezone.now())
    clock(days=30)
    assert not do_what_is_due()
    assert len(copied()) == 1 and copied() == can_be_restored()
    assert any("past its date" in each for each in troubles.troubles())
    free_space(10**12)
    assert (do_what_is_due(), copied(), troubles.troubles()) == (True, [], [])


def test_a_newer_backup_that_is_spoilt_does_not_count_as_one(copied, delete, clock, free_space):
    delete()
    do_what_is_due()
    newest = daily_backups.newest_first()[0].path
    newest.write_bytes(newest.read_bytes().replace(b"Saucepan", b"Saucepen"))
    clock(days=30)
    free_space(1000)
    do_what_is_due()
    assert len(can_be_restored()) == 1


def test_a_backup_that_was_being_made_during_the_deletion_goes_too(live, delete, clock, monkeypatch):
    write = backups.sqlite_backups.write
    with monkeypatch.context() as patch:
        patch.setattr(backups.sqlite_backups, "write", lambda *how: (write(*how), delete()))
        do_what_is_due()
    assert holding(backups.backups_folder())
    clock(days=29)
    do_what_is_due()
    assert (holding(backups.backups_folder()), len(can_be_restored())) == ([], 1)


def test_old_copies_that_are_brought_to_a_new_site_are_not_deleted_before_they_can_be_restored(copied, clock):
    for note in backups.notes_folder().iterdir():
        note.unlink()
    DailyJob.objects.create(name=DailyJob.ERASE, tried_at=timezone.now(), done_at=timezone.now())
    clock(days=100)
    do_what_is_due()
    assert set(expiry.deadlines().values()) == {erasing.gone_from_backups_by()}
    assert len(expiry.deadlines()) == 3


def test_a_deletion_stands_though_nothing_can_be_written(copied, delete, monkeypatch, caplog):
    def full(*arguments):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(backups, "ensure_folder", full)
        patch.setattr(space, "database_size", full)
        delete()
    assert caplog.text.count("No space left") == 2
    do_what_is_due()
    assert (set(expiry.deadlines().values()), len(expiry.deadlines())) == ({DEADLINE}, 3)
    assert DailyJob.objects.get(name=DailyJob.ERASE).done_at
