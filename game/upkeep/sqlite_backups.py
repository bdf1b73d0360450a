"""Writes, checks and loads the backups of a SQLite site.

A backup is an ordinary SQLite file. Two header fields that SQLite leaves to applications mark it as a
backup and hold a CRC-32 of the rest, because SQLite's own check cannot see a changed byte inside a row.
"""

import os
import sqlite3
import zlib
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from game.db import checkpoints

ENDING, FIRST_BYTES = ".sqlite3", b"SQLite format 3"
CHECKSUM_AT, MARK_AT, HEADER_SIZE = 60, 68, 100  # user_version and application_id
MARK = b"C&D1"
INSTRUCTIONS_A_STEP = 200_000  # SQLite virtual machine instructions: enough to copy a few megabytes


def write(live: Path, draft: Path, after_each_step: Callable[[], None]) -> None:
    """It copies rows and not pages, since a page's unused space can hold part of a deleted row."""
    with draft.open("r+b") as file, closing(sqlite3.connect(live, timeout=20)) as database:
        failures: list[OSError] = []

        def should_stop() -> bool:
            try:
                os.fsync(file.fileno())  # sync often, or one huge flush would delay turns' writes
                after_each_step()
            except OSError as error:  # sqlite3 would swallow it
                failures.append(error)
            return bool(failures)

        database.set_progress_handler(should_stop, INSTRUCTIONS_A_STEP)
        try:
            database.execute("VACUUM INTO ?", [str(draft.absolute())])
        except sqlite3.Error:
            if not failures:
                raise
        if failures:
            raise failures[0]
        file.seek(MARK_AT)
        file.write(MARK)
        file.flush()
        checksum = _checksum(draft)
        file.seek(CHECKSUM_AT)
        file.write(checksum)
        file.flush()
        os.fsync(file.fileno())


def migrations_if_whole(backup: Path) -> set[tuple[str, str]]:
    """The migrations recorded in the backup. Empty if it is damaged."""
    with backup.open("rb") as file:
        header = file.read(HEADER_SIZE)
    # A plain copy of a stopped site's database has neither mark nor checksum, and is welcome too.
    checksum = header[CHECKSUM_AT : CHECKSUM_AT + 4]
    if (any(checksum) or any(header[MARK_AT : MARK_AT + 4])) and checksum != _checksum(backup):
        return set()
    try:
        with closing(sqlite3.connect(backup)) as database:
            is_whole = database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            return set(database.execute("SELECT app, name FROM django_migrations")) if is_whole else set()
    except sqlite3.Error:
        return set()


def load(checked: Path, live: Path) -> None:
    """Uses SQLite's backup API and not a file copy, so that a running server never sees a half-restored database."""
    with closing(sqlite3.connect(checked)) as old, closing(sqlite3.connect(live, timeout=20)) as new:
        old.executescript("PRAGMA user_version=0; PRAGMA application_id=0")
        new.execute("PRAGMA fullfsync=ON")
        checkpoints.disable_unsafe_checkpoints(new)
        old.backup(new)


def _checksum(path: Path) -> bytes:
    with path.open("rb") as file:
        header = file.read(HEADER_SIZE)
        checksum = zlib.crc32(header[:CHECKSUM_AT] + header[CHECKSUM_AT + 4 :])
        while block := file.read(1 << 20):
            checksum = zlib.crc32(block, checksum)
    return checksum.to_bytes(4)
