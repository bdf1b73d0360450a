"""Makes deleted data unrecoverable: at once in the live database, and by a deadline in the site's own backups.

Deleting a row is not enough. SQLite keeps its old pages in the write-ahead log, and even with `secure_delete` it
leaves stray copies of rows where it once moved them between pages. PostgreSQL only marks the row as dead.
"""

import logging
import sqlite3
import time
from collections.abc import Callable
from contextlib import closing
from datetime import date
from functools import partial
from typing import Any

from django.db import DatabaseError, OperationalError, connection, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from game.db import checkpoints
from game.i18n.formats import when
from game.jobs import folders
from game.models import Account, DailyJob
from game.upkeep import backups, expiry, postgres_backups, space

PATIENCE, PAUSE = 10, 0.05  # seconds to wait for readers of the old rows, and between tries
LARGEST_REWRITTEN = 32_000_000  # bytes; a rewrite blocks play, so above this only the accounts table is rewritten
ACCOUNTS, STATISTICS = Account._meta.db_table, "pg_statistic"
OLDER_SNAPSHOTS = (
    "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND age(backend_xmin) >= age(%s::xid)"
)
SAMPLED_TEXT_COLUMNS = """
    SELECT quote_ident(attname), format_type(atttypid, atttypmod) FROM pg_attribute JOIN pg_stats USING (attname)
    WHERE attrelid = quote_ident(%(table)s)::regclass AND schemaname = current_schema() AND tablename = %(table)s
    AND atttypid::regtype::text IN ('text', 'character varying', 'jsonb')
"""

logger = logging.getLogger(__name__)


def erase_deleted() -> None:
    """Call this once, after deleting accounts or anything of a pupil's. Inside a transaction, it waits for the commit.

    It wipes the deleted rows from the database's files, and gives each backup a deadline. It never raises, since the
    deletion has happened. If a long read or a full disk prevents the wipe, the daily jobs finish it later.
    """
    transaction.on_commit(_erase)


def gone_from_backups_by() -> date:
    """The day by which something that is deleted today is in no copy that the site made by itself."""
    return expiry.latest_deadline()


def erase_replaced() -> None:
    """`erase_deleted` for data that a restore or an upgrade replaced. It adds no row, so a restore is exact."""
    _set_deadlines()
    _wipe()


def finish_erasing() -> None:
    """Wipes the live database, if that has not been done since the last deletion."""
    waiting = DailyJob.objects.filter(name=DailyJob.ERASE, done_at=None)
    if (deletion := waiting.first()) and _wipe():
        waiting.filter(tried_at=deletion.tried_at).update(done_at=timezone.now())


def _erase() -> None:
    folders.delete_finished_files()
    _set_deadlines()
    try:
        DailyJob.objects.update_or_create(name=DailyJob.ERASE, defaults={"tried_at": timezone.now(), "done_at": None})
        finish_erasing()
    except DatabaseError as error:
        logger.error("A deletion could not be noted: %s", error)


def _set_deadlines() -> None:
    try:
        expiry.set_deadlines()
    except OSError as error:  # `expiry.catch_up` will set them later
        logger.error("The backups could not be given their deadlines yet: %s", error)


def _wipe() -> bool:
    try:
        return _wipe_sqlite() if backups.is_sqlite() else _wipe_postgresql()
    except (DatabaseError, sqlite3.Error, OSError) as error:
        logger.error("Deleted data could not be wiped from the database yet: %s", error)
        return False


def _wipe_sqlite() -> bool:
    # Not Django's connection, which enforces foreign keys: the accounts may be deleted and inserted again.
    with closing(sqlite3.connect(backups.database_path(), timeout=20, isolation_level=None)) as database:
        database.executescript("PRAGMA secure_delete=ON; PRAGMA temp_store=MEMORY; PRAGMA fullfsync=ON")
        checkpoints.disable_unsafe_checkpoints(database)
        if space.database_size().whole <= LARGEST_REWRITTEN:
            database.execute("VACUUM")
        else:
            database.executescript(
                f"BEGIN IMMEDIATE; CREATE TEMP TABLE kept AS SELECT * FROM {ACCOUNTS}; "
                f"DELETE FROM {ACCOUNTS}; INSERT INTO {ACCOUNTS} SELECT * FROM kept; COMMIT"
            )
    return _retry(partial(checkpoints.empty_the_log, backups.database_path()))


def _wipe_postgresql() -> bool:
    with connection.cursor() as cursor:
        sizes = {
            name: _row(cursor, "SELECT pg_total_relation_size(quote_ident(%s))", name)[0]
            for name in postgres_backups.tables()
            if name.startswith(("game_", "django_session"))
        }
        tables = [name for name, size in sizes.items() if size <= LARGEST_REWRITTEN or name == ACCOUNTS]
        cursor.execute("SET lock_timeout = '200ms'")  # turns queue behind a rewrite that waits for its table
        try:
            # The planner's statistics quote samples of the names, and are renewed as each table is rewritten.
            return _rewrite_all(cursor, tables) and _rewrite_all(cursor, [STATISTICS])
        finally:
            cursor.execute("RESET lock_timeout")


def _rewrite_all(cursor: Any, tables: list[str]) -> bool:
    (now,) = _row(cursor, "SELECT pg_current_xact_id()::xid::text")
    if not _retry(lambda: not _row(cursor, OLDER_SNAPSHOTS, now)):  # VACUUM keeps rows that older transactions can see
        return False
    return all(_retry(partial(_rewrite, cursor, name)) for name in tables)


def _rewrite(cursor: Any, table: str) -> bool:
    try:
        cursor.execute(f"VACUUM (FULL, ANALYZE) {connection.ops.quote_name(table)}")
        if table != STATISTICS:
            _drop_samples_if_empty(cursor, table)
    except OperationalError as error:
        if getattr(error.__cause__, "sqlstate", "") != "55P03":  # lock_not_available
            raise
        return False
    return True


def _drop_samples_if_empty(cursor: Any, table: str) -> None:
    """ANALYZE leaves an empty table's old statistics. Setting a column's type, even to the same, removes them."""
    quoted = connection.ops.quote_name(table)
    if _row(cursor, f"SELECT 1 FROM {quoted} LIMIT 1"):
        return
    cursor.execute(SAMPLED_TEXT_COLUMNS, {"table": table})
    for column, kind in cursor.fetchall():
        cursor.execute(f"ALTER TABLE {quoted} ALTER {column} TYPE {kind}")


def _row(cursor: Any, query: str, *values: str) -> Any:
    cursor.execute(query, values)
    return cursor.fetchone()


def _retry(succeeds: Callable[[], bool]) -> bool:
    deadline = time.monotonic() + PATIENCE
    while not succeeds():
        if time.monotonic() >= deadline:
            return False
        time.sleep(PAUSE)
    return True


def about_backups() -> str:
    """For a page that asks before pupils' data is deleted."""
    text = _("It is gone from the site at once, and from the site’s own backups by {date}. Downloaded backups keep it.")
    return text.format(date=when(gone_from_backups_by(), "date"))
