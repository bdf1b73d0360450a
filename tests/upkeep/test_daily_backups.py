import sqlite3
from contextlib import closing

import pytest

from game.models import DailyJob
from game.upkeep import backups, daily_backups, expiry, space, sqlite_backups
from game.upkeep.comparing import fingerprint
from game.upkeep.daily_jobs import do_before_stopping, do_what_is_due

pytestmark = pytest.mark.sqlite

PLENTY = 10**12


def numbers():
    return [each.number for each in daily_backups.newest_first()]


def fault():
    return DailyJob.objects.get(name="backup").fault


def after_work(live):
    live.change()
    assert do_what_is_due()
    return numbers()


def test_one_is_made_whenever_work_has_been_done_and_the_last_of_each_day_is_kept(live, clock):
    assert (do_what_is_due(), numbers()) == (True, [1])
    clock(minutes=5)
    assert after_work(live) == [2]
    clock(days=1)
    assert (do_what_is_due(), numbers(), fault()) == (True, [2], "")
    assert [after_work(live), after_work(live)] == [[3, 2], [4, 2]]


def test_one_from_before_a_deletion_is_not_replaced_but_a_day_keeps_three_at_most(live):
    do_what_is_due()
    kept = []
    for _ in range(3):
        expiry.set_deadlines()
        kept.append(after_work(live))
    assert kept == [[2, 1], [3, 2, 1], [4, 2, 1]]


def test_a_large_one_is_made_less_often_but_not_put_off_by_a_stop(live, clock, monkeypatch):
    do_what_is_due()
    monkeypatch.setattr(daily_backups, "BYTES_A_LOOK", daily_backups.newest_first()[0].size // 3)
    clock(minutes=14)
    assert after_work(live) == [1]
    clock(minutes=1)
    assert [after_work(live), after_work(live)] == [[2], [2]]
    assert (do_before_stopping(), numbers()) == (True, [3])


def test_one_that_was_spoilt_is_made_again(live):
    do_what_is_due()
    daily_backups.newest_first()[0].path.write_text("spoilt")
    assert (do_what_is_due(), numbers()) == (True, [2])


def test_it_is_private_and_restore_accepts_it(live):
    do_what_is_due()
    (made,) = daily_backups.newest_first()
    assert [path.stat().st_mode & 0o077 for path in (made.path, made.path.parent)] == [0, 0]
    with backups.checked_copy(made.path) as copy:
        assert copy.read_bytes()[68:72] == b"C&D1"


def test_the_last_seven_are_kept_whatever_the_clock_says_and_no_other_file_is_touched(live, clock):
    others = ["before-restore-20010101-000000.sqlite3", "before-upgrade-20010101-000000.sqlite3", "monday.sqlite3"]
    others += ["daily-mine.sqlite3", "daily-0001-20010101-000000 copy.sqlite3", "daily-0001-99999999-000000.sqlite3"]
    backups.backups_folder().mkdir()
    for name in (*others, *(f"daily-{number:04}-2999010{number}-000000.sqlite3" for number in range(1, 8))):
        (backups.backups_folder() / name).write_text("old")
    do_what_is_due()
    assert numbers() == [8, 7, 6, 5, 4, 3, 2]
    clock(days=-400)
    do_what_is_due()
    assert numbers()[0] == 8
    live.change()
    do_what_is_due()
    assert numbers() == [9, 8, 7, 6, 5, 4, 3]
    assert set(others) < set(live.files())


def damage(live):
    """An index no longer matches its table. The file can still be read and copied."""
    live.sql(
        "PRAGMA writable_schema=ON; "
        "UPDATE sqlite_master SET sql = replace(sql, '(\"world_id\")', '(\"price\")') WHERE tbl_name = 'game_item'"
    )


@pytest.mark.parametrize(
    ("mishap", "cause"),
    [
        (lambda live, free_space: damage(live), "damaged"),
        (lambda live, free_space: live.path.write_bytes(b"ruined" * 1000), "damaged"),
        (lambda live, free_space: free_space(space.SPARE + 1000), "no_room"),
        (lambda live, free_space: free_space(PLENTY, space.SPARE - 1), "no_room"),
    ],
    ids=["a bad index", "no database at all", "too little room", "the room goes half way"],
)
def test_a_failed_one_is_noted_and_costs_no_older_one(live, clock, free_space, monkeypatch, mishap, cause):
    monkeypatch.setattr(daily_backups, "KEPT", 1)
    monkeypatch.setattr(sqlite_backups, "INSTRUCTIONS_A_STEP", 2000)
    do_what_is_due()
    live.change()
    before, whole = live.files(), live.path.read_bytes()
    clock(days=1)
    mishap(live, free_space)
    assert (do_what_is_due(), fault(), live.files()) == (False, cause, before)
    live.path.write_bytes(whole)
    free_space(PLENTY)
    assert (do_what_is_due(), fault(), numbers()) == (True, "", [2])


def test_play_goes_on_between_its_steps_and_does_not_start_it_again(live, monkeypatch):
    steps = []
    monkeypatch.setattr(sqlite_backups, "INSTRUCTIONS_A_STEP", 1000)
    monkeypatch.setattr(space, "require", lambda *_: len(steps) < 50 and steps.append(live.change()))
    do_what_is_due()
    assert 2 < len(steps) < 50
    assert not daily_backups.holds_everything(daily_backups.newest_first()[0])


@pytest.mark.parametrize(
    ("statement", "counts"),
    [
        ("UPDATE game_item SET price = price + 1 WHERE id = 1", True),
        ("DELETE FROM game_scene WHERE id = (SELECT MAX(id) FROM game_scene)", True),
        ("UPDATE game_player SET turn = turn + 1", True),
        ("DELETE FROM game_player", True),
        ('UPDATE game_answer SET "right" = 1', True),
        ("CREATE TABLE game_later (id)", True),
        ("INSERT INTO game_tally VALUES ('health checks', 1, '2030-01-01')", False),
        ("INSERT INTO game_invitation VALUES (1, 'each start makes one', 1, '2030-01-01', '')", False),
        ("INSERT INTO django_session VALUES ('key', '', '2030-01-01')", False),
        ("INSERT INTO game_dailyjob (name, tried_at, fault) VALUES ('backup', '2030-01-01', '')", False),
        ("DELETE FROM game_turn; UPDATE game_player SET pruned_at = '2030-01-01', recent = '[]'", False),
    ],
)
def test_what_counts_as_a_change(live, statement, counts):
    with closing(sqlite3.connect(live.path)) as database, database:
        for table in ("game_player", "game_turn", "game_answer"):  # a row of each, with 0 in every column
            columns = database.execute(f"PRAGMA table_info({table})").fetchall()
            database.execute(f"INSERT INTO {table} VALUES (1{', 0' * (len(columns) - 1)})")
    before = fingerprint()
    live.sql(statement)
    assert (fingerprint() != before) == counts
