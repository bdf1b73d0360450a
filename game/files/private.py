"""Keeps files from the computer's other users.

Each file is made private, and not its folder: a folder that the owner chose may be shared for other purposes.
"""

import os
import stat
from contextlib import suppress
from pathlib import Path

OWNER_ONLY = 0o600
GROUP_AND_OTHERS = 0o077


def make_private(path: Path) -> None:
    """For a file that may exist already. A folder or a device is left alone, and so is another user's file."""
    with suppress(OSError):
        mode = path.stat().st_mode
        if mode & GROUP_AND_OTHERS and stat.S_ISREG(mode):
            path.chmod(stat.S_IMODE(mode) & ~GROUP_AND_OTHERS)


def private_opener(path: str, flags: int) -> int:
    """An `opener` for `open`. It makes the file private, new or not, before anything is written to it."""
    make_private(Path(path))
    return os.open(path, flags, OWNER_ONLY)
