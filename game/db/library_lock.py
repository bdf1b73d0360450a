"""The one lock for every library and plan, since one topic can be in everybody's."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction

ADVISORY_LOCK = 0x43264433  # any number, so long as every server uses it and nothing else does


@contextmanager
def library_lock() -> Iterator[None]:
    """Take it before any world's lock. On SQLite, the transaction itself is the lock."""
    with transaction.atomic(savepoint=False):
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [ADVISORY_LOCK])
        yield
