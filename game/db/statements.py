"""SQL that is built once and run again and again.

Building a query's SQL costs several times as much as running it, and every turn makes the same few.
"""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections


class Statement:
    def __init__(self, sql: str) -> None:
        self._sql = sql
        self._for_sqlite = sql % (("?",) * sql.count("%s"))

    def run(self, parameters: Sequence[Any]) -> tuple[list[tuple[Any, ...]], int]:
        """The rows that it found, and how many it changed."""
        database = connections[DEFAULT_DB_ALIAS]
        adapt = database.ops.adapt_datetimefield_value
        given = [adapt(each) if isinstance(each, datetime) else each for each in parameters]
        is_watched = database.queries_logged or database.execute_wrappers
        if database.vendor == "sqlite" and database.connection and not is_watched:
            # Django's cursor would search the SQL for placeholders each time, which takes as long as running it.
            with database.wrap_database_errors:
                direct = database.connection.execute(self._for_sqlite, given)
                return direct.fetchall(), direct.rowcount
        with database.cursor() as cursor:
            cursor.execute(self._sql, given)
            return cursor.fetchall() if cursor.description else [], cursor.rowcount
