import sqlite3
from contextlib import closing

import pytest
from django.db import connection

from game.db import checkpoints


@pytest.mark.parametrize(
    ("version", "affected"),
    [
        *(((3, 40, 1), True), ((3, 44, 5), True), ((3, 44, 6), False), ((3, 45, 9), True), ((3, 50, 6), True)),
        *(((3, 50, 7), False), ((3, 51, 2), True), ((3, 51, 3), False), ((3, 53, 0), False)),
    ],
)
def test_which_versions_have_the_bug(version, affected):
    assert checkpoints.has_the_bug(version) == affected


@pytest.mark.sqlite
def test_the_sites_connections_are_set_up_for_safety(db):
    def pragma(name):
        return connection.cursor().execute(f"PRAGMA {name}").fetchone()[0]

    assert (pragma("fullfsync"), pragma("synchronous")) == (1, 2)
    assert pragma("wal_autocheckpoint") == (0 if checkpoints.has_the_bug() else 1000)


def test_nobody_can_write_during_our_checkpoint(tmp_path, monkeypatch):
    path, connect, refusals = tmp_path / "game.sqlite3", sqlite3.connect, []

    def write_meanwhile(statement):
        if "wal_checkpoint" in statement:
            try:
                writer.execute("INSERT INTO turns VALUES ('late')")
            except sqlite3.OperationalError as error:
                refusals.append(error.sqlite_errorname)

    def watched(*arguments):
        database = connect(*arguments)
        database.set_trace_callback(write_meanwhile)
        return database

    with closing(connect(path, timeout=0, isolation_level=None)) as writer:
        writer.executescript("PRAGMA journal_mode=WAL; CREATE TABLE turns (a); INSERT INTO turns VALUES ('folded in')")
        monkeypatch.setattr(sqlite3, "connect", watched)
        checkpoints.checkpoint(path)
        assert (refusals, b"folded in" in path.read_bytes()) == (["SQLITE_BUSY"], True)
