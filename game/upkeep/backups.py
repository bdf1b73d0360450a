"""Backups of a SQLite site.

A backup is an ordinary SQLite file. Two header fields that SQLite leaves to applications mark it as a
backup and hold a CRC-32 of the rest, because SQLite's own check cannot see a changed byte inside a row.
"""

import os
import shutil
import sqlite3
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from game.upkeep import checkpoints, space
from game.upkeep.drafts import draft_in
from game.upkeep.errors import Damaged, SetupError, is_damage

CHECKSUM_AT, MARK_AT, HEADER_SIZE = 60, 68, 100  # user_version and application_id
MARK = b"C&D1"
COMPANION_FILES = ("-wal", "-shm", "-journal")
TIME_IN_A_NAME = "%Y%m%d-%H%M%S"  # in UTC
PAGES_A_STEP = 1024  # 4 MB


def database_path() -> Path:
    if connection.vendor != "sqlite":
        raise SetupError("This site uses PostgreSQL. Back it up with pg_dump, and restore it with pg_restore.")
    return Path(connection.settings_dict["NAME"])


def has_data() -> bool:
    return database_path().exists() and database_path().stat().st_size > 0


def settle() -> None:
    """Fold the write-ahead log into the database, so that a stopped site is one file that can be copied."""
    if connection.vendor == "sqlite":
        with suppress(sqlite3.Error), closing(sqlite3.connect(database_path())) as database:
            database.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def is_from_newer_release(applied: set[tuple[str, str]]) -> bool:
    loader = MigrationLoader(None)
    return any(key[0] in loader.migrated_apps and key not in loader.disk_migrations for key in applied)


def backups_folder() -> Path:
    return settings.DATA_DIR / "backups"


def _made_backups_folder() -> Path:
    backups_folder().mkdir(mode=0o700, exist_ok=True)
    return backups_folder()


def new_backup_path(occasion: str) -> Path:
    folder = _made_backups_folder()
    stem = f"{occasion}-{datetime.now(UTC):{TIME_IN_A_NAME}}"
    paths = (folder / (f"{stem}-{number}.sqlite3" if number > 1 else f"{stem}.sqlite3") for number in count(1))
    return next(path for path in paths if not path.exists())


def back_up(target: Path) -> None:
    """A consistent copy, even during play. The target appears whole or not at all."""
    source = database_path()
    if not has_data():
        raise SetupError(f"There is nothing to back up: {source} does not exist.")
    if target.resolve() in {Path(f"{source.resolve()}{ending}") for ending in ("", *COMPANION_FILES)}:
        raise SetupError("That is the live database. Choose another name for the backup.")
    try:
        with draft_in(target.parent) as draft:
            _write_backup(draft)
            draft.replace(target)
    except (OSError, sqlite3.Error) as error:
        raise SetupError(f"Could not back up to {target}: {getattr(error, 'strerror', error)}.") from error


@contextmanager
def checked_backup() -> Iterator[Path]:
    """A draft of a backup that `restore` would accept. It gives up sooner than fill the disk under the database."""
    with draft_in(_made_backups_folder()) as draft:
        space.require(draft, space.database_size().whole)
        _write_backup(draft, after_each_step=lambda: space.require(draft, 0))
        if not _migrations_if_whole(draft):
            raise Damaged("The copy of the database did not pass its check.")
        yield draft


@contextmanager
def checked_copy(backup: Path) -> Iterator[Path]:
    """A private copy of the backup, once it is known to be whole and to fit this release."""
    with draft_in(database_path().parent) as draft:
        try:
            shutil.copyfile(backup, draft)
            if Path(f"{backup}-wal").exists():  # the latest turns of a site that was not stopped cleanly
                shutil.copyfile(f"{backup}-wal", f"{draft}-wal")
        except OSError as error:
            raise SetupError(f"Cannot read {backup}: {error.strerror}.") from error
        if not (applied := _migrations_if_whole(draft)):
            raise Damaged(f"{backup} is damaged, or is not a Chalk & Dagger backup. Nothing was changed.")
        if is_from_newer_release(applied):
            raise SetupError(f"{backup} is from a newer release of Chalk & Dagger. Nothing was changed.")
        yield draft


def restore(checked: Path) -> Path | None:
    """Returns where the data that it replaced is kept."""
    live, kept = database_path(), None
    if has_data():
        kept = new_backup_path("before-restore")
        try:
            back_up(kept)
        except SetupError as error:
            if not is_damage(error):
                raise
            for ending in ("", *COMPANION_FILES):  # too damaged to copy properly, so it is moved as it is
                if Path(f"{live}{ending}").exists():
                    shutil.move(f"{live}{ending}", f"{kept}{ending}")
    try:
        with closing(sqlite3.connect(checked)) as unmarked:
            unmarked.executescript("PRAGMA user_version=0; PRAGMA application_id=0")
        # Through SQLite, not over the file, so that a server that is still running sees no half-way state.
        _copy(checked, live)
    except sqlite3.Error as error:
        raise SetupError(f"Could not restore: {error}.") from error
    return kept


def _write_backup(draft: Path, after_each_step: Callable[[], None] = lambda: None) -> None:
    with draft.open("r+b") as file:

        def flush() -> None:
            os.fsync(file.fileno())  # left to pile up, gigabytes would reach the disk at once, ahead of turns
            after_each_step()

        _copy(database_path(), draft, "PRAGMA journal_mode=DELETE", flush)
        file.seek(MARK_AT)
        file.write(MARK)
        file.flush()
        checksum = _checksum(draft)
        file.seek(CHECKSUM_AT)
        file.write(checksum)
        file.flush()
        os.fsync(file.fileno())


def _migrations_if_whole(draft: Path) -> set[tuple[str, str]]:
    """Those that were applied to it. Empty if it is damaged, or is not this game's."""
    with draft.open("rb") as file:
        header = file.read(HEADER_SIZE)
    # A plain copy of a stopped site's database has neither mark nor checksum, and is welcome too.
    checksum = header[CHECKSUM_AT : CHECKSUM_AT + 4]
    if (any(checksum) or any(header[MARK_AT : MARK_AT + 4])) and checksum != _checksum(draft):
        return set()
    try:
        with closing(sqlite3.connect(draft)) as database:
            is_whole = database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            applied = set(database.execute("SELECT app, name FROM django_migrations"))
    except sqlite3.Error:
        return set()
    return applied if is_whole and any(app == "game" for app, _ in applied) else set()


def _checksum(path: Path) -> bytes:
    with path.open("rb") as file:
        header = file.read(HEADER_SIZE)
        checksum = zlib.crc32(header[:CHECKSUM_AT] + header[CHECKSUM_AT + 4 :])
        while block := file.read(1 << 20):
            checksum = zlib.crc32(block, checksum)
    return checksum.to_bytes(4)


def _copy(source: Path, target: Path, afterwards: str = "", after_each_step: Callable[[], None] = lambda: None) -> None:
    with (
        closing(sqlite3.connect(source, timeout=20)) as old,
        closing(sqlite3.connect(target, timeout=20)) as new,
    ):
        new.execute("PRAGMA fullfsync=ON")
        checkpoints.stop_unsafe_ones(new)
        # One read from first to last, or every turn that was played between two steps would start the copy again.
        old.executescript("BEGIN; PRAGMA schema_version")
        old.backup(new, pages=PAGES_A_STEP, progress=lambda *_: after_each_step())
        new.executescript(afterwards)
