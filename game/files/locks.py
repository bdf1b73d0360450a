"""Locks between processes, which the operating system releases if their holder dies.

They use SQLite's file locking, the only portable kind in the standard library. `rpgsite/bootstrap.py` needs them
too, and can import only the standard library.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

PATIENCE = 0.2  # seconds at a time, since Ctrl-C cannot interrupt SQLite's own waiting


class Held(Exception):
    """Somebody else has the lock."""


@contextmanager
def lock(path: Path, wait: bool = True) -> Iterator[None]:
    """Goes ahead unlocked if the lock file cannot be made: the next write there will give a clearer error."""
    with ExitStack() as held:
        while True:
            try:
                # A download's lock is released by a different thread from the one that took it.
                file = sqlite3.connect(path, timeout=PATIENCE, isolation_level=None, check_same_thread=False)
                held.enter_context(closing(file))
                file.executescript("PRAGMA journal_mode=OFF; BEGIN EXCLUSIVE")
                break
            except sqlite3.Error as error:
                held.close()
                if error.sqlite_errorname != "SQLITE_BUSY":
                    break
                if not wait:
                    raise Held from error
        yield
