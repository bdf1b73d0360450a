"""Locks between processes, which the system lets go of if their holder dies.

They are SQLite's, because the standard library has no other that works on every system, and the bootstrap,
which can import nothing else, needs them too.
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
    """Where the file cannot be made there is no lock: whatever writes there next reports that better."""
    with ExitStack() as held:
        while True:
            try:
                # A download's draft is let go of by another thread than the one that made it.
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
