"""Reading and writing the files that commands are given."""

from pathlib import Path

from django.core.management.base import CommandError

from game.files.grid import MOST_BYTES
from game.files.private import private_opener


def read_file(file: Path) -> bytes:
    """Reads one byte past the limit, so that the caller can tell that the file is too large."""
    try:
        with Path(file).open("rb") as opened:
            return opened.read(MOST_BYTES + 1)
    except OSError as error:
        raise CommandError(f"Cannot read {file}: {error.strerror}.") from error


def write_file(file: Path, data: bytes) -> None:
    """Writes a file that only this user can read, since an export holds the right answers."""
    try:
        with open(file, "wb", opener=private_opener) as opened:
            opened.write(data)
    except OSError as error:
        raise CommandError(f"Cannot write {file}: {error.strerror}.") from error
