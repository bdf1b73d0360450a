import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest
from django.db import connection
from django.utils import timezone

from game.upkeep import backups


@pytest.fixture
def clock(monkeypatch):
    """Call it to move it. It stands at a noon long past, so that no login lapses, whenever the tests are run."""
    times = [datetime(2020, 6, 1, 12, tzinfo=UTC)]
    monkeypatch.setattr(timezone, "now", lambda: times[-1])
    monkeypatch.setattr("game.upkeep.checkup._database_clock", timezone.now)
    return lambda **length: times.append(times[-1] + timedelta(**length))


@pytest.fixture
def live(db, tmp_path, settings, monkeypatch):
    """The file that gets backed up. It is a copy of the tests' own, to which a test cannot commit."""
    settings.DATA_DIR, path = tmp_path, tmp_path / "game.sqlite3"
    with closing(sqlite3.connect(connection.settings_dict["NAME"])) as source, closing(sqlite3.connect(path)) as copy:
        source.backup(copy)
        copy.execute("PRAGMA journal_mode=WAL")
    monkeypatch.setattr(backups, "database_path", lambda: path)

    def sql(script):
        with closing(sqlite3.connect(path)) as database:
            database.executescript(f"PRAGMA synchronous=OFF; {script}")

    return SimpleNamespace(
        path=path,
        sql=sql,
        change=lambda: sql("UPDATE game_world SET start_health = start_health + 1"),
        files=lambda: sorted(each.name for each in backups.backups_folder().iterdir()),
    )


@pytest.fixture
def free_space(monkeypatch):
    """Give it what the disk is to say, each time that it is asked. The last answer is repeated."""

    def answer(*sizes):
        left = list(sizes)
        monkeypatch.setattr("game.upkeep.space.free_beside", lambda file: left.pop(0) if left[1:] else left[0])

    return answer
