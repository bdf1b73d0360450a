"""How large the database is, and whether a disk has room for a copy of it."""

import errno
import shutil
from pathlib import Path
from typing import NamedTuple

from django.db import connection

SPARE = 200 * 1024 * 1024  # bytes that a backup leaves for the turns that are played meanwhile, and afterwards
SIZE_QUERIES = {
    "sqlite": "SELECT page_count * page_size, freelist_count * page_size "
    "FROM pragma_page_count, pragma_freelist_count, pragma_page_size",
    "postgresql": "SELECT pg_database_size(current_database()), 0",
}


class Size(NamedTuple):
    whole: int  # bytes
    empty: int  # bytes of `whole` that are free for new rows. Always 0 on PostgreSQL


def database_size() -> Size:
    with connection.cursor() as cursor:
        cursor.execute(SIZE_QUERIES[connection.vendor])
        return Size(*cursor.fetchone())


def free_beside(file: Path) -> int:
    return shutil.disk_usage(next(filter(Path.exists, file.parents))).free


def require(file: Path, size: int) -> None:
    """Raises ENOSPC, as a full disk would, unless `size` bytes fit with SPARE left over."""
    if (free := free_beside(file)) < size + SPARE:
        raise OSError(errno.ENOSPC, f"{(size + SPARE) >> 20:,} MB must be free, and only {free >> 20:,} MB is")
