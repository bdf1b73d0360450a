"""Private folders for files that must appear whole or not at all.

`tempfile` is not used: on Windows it mistakes an unwritable folder for a name clash, and retries two billion times.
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
    """Removes the drafts of killed processes. A draft in use is always locked, so an unlocked one is abandoned."""
    for draft in folder.glob(f"{PREFIX}*/{DRAFT}"):
        with suppress(Held):
            with lock(draft.with_name(LOCK), wait=False):
                pass  # release the lock first: Windows cannot remove an open file
            shutil.rmtree(draft.parent, ignore_errors=True)
