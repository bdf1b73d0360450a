"""Private folders for files that must appear whole or not at all.

`tempfile` is not used: on Windows it takes an unwritable folder for a name in use, and tries two billion more.
"""

import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from game.files.locks import Held, lock

PREFIX, DRAFT, LOCK = ".draft-", "draft.sqlite3", "lock"


@contextmanager
def draft_in(folder: Path) -> Iterator[Path]:
    """An empty file that only this user can read. Unless it is moved away, it goes when the block ends."""
    clear_abandoned(folder)
    private = folder / (PREFIX + secrets.token_hex(8))
    private.mkdir(mode=0o700)
    try:
        with lock(private / LOCK):
            (private / DRAFT).touch(0o600)
            yield private / DRAFT
    finally:
        shutil.rmtree(private, ignore_errors=True)


def clear_abandoned(folder: Path) -> None:
    """Remove what killed processes left. A draft is made after its lock is taken, so a free one is abandoned."""
    for draft in folder.glob(f"{PREFIX}*/{DRAFT}"):
        with suppress(Held):
            with lock(draft.with_name(LOCK), wait=False):
                pass  # let go again first: Windows cannot remove an open file
            shutil.rmtree(draft.parent, ignore_errors=True)
