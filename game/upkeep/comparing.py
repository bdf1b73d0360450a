"""A fingerprint of the site's data, which tells whether it has changed since a backup.

File dates cannot tell, because a health check writes too. Pruning is ignored as well: otherwise each idle day of a
holiday would make a backup, and push out the backups from term time.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from hashlib import sha256
from typing import Any

from django.db import connection

from game.models import Account
from game.upkeep import backups

TABLES = {
    "sqlite": "SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY 1",
    "postgresql": "SELECT tablename FROM pg_tables WHERE schemaname = current_schema() ORDER BY 1",
}
TRANSIENT = {"game_tally", "game_invitation", "game_dailyjob", "game_upload", "game_auditentry"}
JOURNALS = {"game_turn", "game_roll"}  # skipped, since a new row here also changes its run's turn number
ACCOUNT_COLUMNS = ", ".join(f'"{each.column}"' for each in Account._meta.concrete_fields if each.name != "used_on")
# Enough to show any change in the other tables that grow large. A mere login is no change.
SUMMARIES = {
    "game_mediafile": "SELECT name FROM game_mediafile ORDER BY name",
    "game_player": "SELECT id, turn, name, played_at FROM game_player ORDER BY id",
    "game_account": f"SELECT {ACCOUNT_COLUMNS} FROM game_account ORDER BY id",
    "game_answer": 'SELECT COUNT(*), SUM(id), SUM(CASE WHEN "right" THEN id END) FROM game_answer',
}


def fingerprint() -> str:
    digest = sha256()
    with _cursor() as cursor:
        cursor.execute(TABLES[connection.vendor])
        for (name,) in cursor.fetchall():
            if name.startswith("game_") and name not in TRANSIENT | JOURNALS:
                digest.update(name.encode())
                cursor.execute(SUMMARIES.get(name, f'SELECT * FROM "{name}" ORDER BY 1'))
                for row in cursor:
                    digest.update(repr(row).encode())
    return digest.hexdigest()


@contextmanager
def _cursor() -> Iterator[Any]:
    if backups.is_sqlite():  # Django's connection would spend most of the time parsing dates
        with closing(sqlite3.connect(backups.database_path(), timeout=20)) as database:
            yield database.cursor()
    else:
        with connection.cursor() as cursor:
            yield cursor
