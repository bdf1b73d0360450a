"""A lock for work that only one of the servers on a database may do at a time. It is freed if its holder dies."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db import connection

from game.files.locks import lock

ADVISORY_LOCKS = {"start": 0x43264431, "daily": 0x43264432}  # any numbers, so long as every server uses them


@contextmanager
def one_server_at_a_time(work: str) -> Iterator[None]:
    if connection.vendor != "postgresql":
        with lock(settings.DATA_DIR / f"{work}.lock"):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [ADVISORY_LOCKS[work]])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [ADVISORY_LOCKS[work]])
