"""Keeps clear of SQLite's WAL-reset bug (https://sqlite.org/wal.html#walresetbug).

Before 3.51.3, a checkpoint that starts just as another connection commits can lose that commit, or corrupt the
database. Python brings its own SQLite, which a teacher cannot upgrade. So on those versions SQLite makes no
checkpoints by itself, and ours hold the write lock.
"""

import logging
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from typing import Any

from django.db import connection

FIXED_IN = (3, 51, 3)
BACKPORTS = {(3, 44): 6, (3, 50): 7}
FULL_LOG = 4 * 1024 * 1024  # bytes; about where SQLite would checkpoint by itself
LOG_HEADER, FRAME_HEADER = 32, 24  # bytes
SECONDS_APART = 0.25  # a log looks full until the next write, and for as long as a long read lasts

logger = logging.getLogger(__name__)
_next_look = 0.0


def has_the_bug(version: tuple[int, int, int] = sqlite3.sqlite_version_info) -> bool:
    backport = BACKPORTS.get(version[:2])
    return version < FIXED_IN and (backport is None or version[2] < backport)


def disable_unsafe_checkpoints(database: sqlite3.Connection) -> None:
    database.execute(f"PRAGMA journal_size_limit={FULL_LOG}")  # the log shrinks again, so its size tells if it is full
    if has_the_bug():
        database.execute("PRAGMA wal_autocheckpoint=0")


def on_connection(connection: Any, **kwargs: Any) -> None:
    if connection.vendor == "sqlite":
        disable_unsafe_checkpoints(connection.connection)


def checkpoint_if_due(**kwargs: Any) -> None:
    """For the end of each request, and between the transactions of a long job."""
    global _next_look
    if time.monotonic() < _next_look or connection.vendor != "sqlite" or connection.in_atomic_block:
        return
    _next_look = time.monotonic() + SECONDS_APART
    database = Path(connection.settings_dict["NAME"])
    log = Path(f"{database}-wal")
    try:
        if has_the_bug() and log.exists() and log.stat().st_size > FULL_LOG:
            checkpoint(database)
    except (OSError, sqlite3.Error) as error:  # what was committed is safe in the log
        logger.warning("The write-ahead log could not be folded in, and will be tried again: %s", error)


def checkpoint(database: Path) -> bool:
    """Returns whether the whole log was copied into the database. A reader of older pages prevents that.

    A connection cannot checkpoint inside its own transaction, so `guard` holds the write lock while `worker` does it.
    """
    with closing(sqlite3.connect(database)) as guard, closing(sqlite3.connect(database)) as worker:
        guard.execute("BEGIN IMMEDIATE")
        worker.execute("PRAGMA fullfsync=ON")
        was_busy, frames, folded_in = worker.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()
    return not was_busy and frames == folded_in


def empty_the_log(database: Path) -> bool:
    """Truncates the write-ahead log. Returns whether all its old pages are gone; if not, try again.

    `wal_checkpoint(TRUNCATE)` would hold up writers while it waits for readers, and goes ahead without the write lock
    if it cannot get it. Instead, the first write after a whole checkpoint starts the log again, and cuts its file down
    to the writer's own limit.
    """
    with closing(sqlite3.connect(database, isolation_level=None)) as writer:
        writer.executescript("PRAGMA fullfsync=ON; PRAGMA wal_autocheckpoint=0; PRAGMA journal_size_limit=0")
        (page_size,) = writer.execute("PRAGMA page_size").fetchone()
        if not checkpoint(database):
            return False
        writer.execute("PRAGMA user_version=0")  # changes nothing, but forces a write
        return Path(f"{database.resolve()}-wal").stat().st_size <= LOG_HEADER + FRAME_HEADER + page_size
