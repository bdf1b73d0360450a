"""Backs a site up and restores it, on either kind of database. No backup is kept or loaded without being checked."""

import shutil
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC
from itertools import count
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from game.db import checkpoints
from game.errors import SetupError
from game.files.drafts import draft_in
from game.files.private import OWNER_ONLY
from game.upkeep import postgres_backups, space, sqlite_backups
from game.upkeep.errors import Damaged, is_damage, is_lack_of_room

COMPANION_FILES = ("-wal", "-shm", "-journal")
TIME_IN_A_NAME = "%Y%m%d-%H%M%S"  # in UTC


def is_sqlite() -> bool:
    return connection.vendor == "sqlite"


def ending() -> str:
    return sqlite_backups.ENDING if is_sqlite() else postgres_backups.ENDING


def database_path() -> Path:
    """On PostgreSQL this is only the database's name."""
    return Path(connection.settings_dict["NAME"])


def with_companions(database: Path) -> list[Path]:
    return [Path(f"{database}{suffix}") for suffix in ("", *COMPANION_FILES)]


def has_data() -> bool:
    if not is_sqlite():
        return bool(postgres_backups.tables())
    return database_path().exists() and database_path().stat().st_size > 0


def checkpoint_database() -> None:
    """Fold the write-ahead log into the database, so that a stopped site is one file that can be copied."""
    if is_sqlite():
        with suppress(sqlite3.Error):
            checkpoints.checkpoint(database_path())


def is_from_newer_release(applied: set[tuple[str, str]]) -> bool:
    loader = MigrationLoader(None)
    return any(key[0] in loader.migrated_apps and key not in loader.disk_migrations for key in applied)


def backups_folder() -> Path:
    return settings.DATA_DIR / "backups"


def beside_the_data() -> Path:
    """A path on the disk that holds the database or, for PostgreSQL, its backups."""
    return database_path().resolve() if is_sqlite() else backups_folder()


def notes_folder() -> Path:
    """What this server knows about its backups. It is not in the database, which a restore replaces."""
    return settings.DATA_DIR / "backup-notes"


def ensure_folder(folder: Path) -> Path:
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder


def time_for_a_name() -> str:
    return timezone.now().astimezone(UTC).strftime(TIME_IN_A_NAME)


def new_backup_path(occasion: str) -> Path:
    folder, stem = ensure_folder(backups_folder()), f"{occasion}-{time_for_a_name()}"
    paths = (folder / f"{stem}{f'-{number}' if number > 1 else ''}{ending()}" for number in count(1))
    return next(path for path in paths if not path.exists())


def back_up(target: Path) -> None:
    """A consistent copy, even during play. The target appears whole or not at all."""
    if not has_data():
        raise SetupError(f"There is nothing to back up: the database {database_path()} is empty.")
    if is_sqlite() and target.resolve() in with_companions(database_path().resolve()):
        raise SetupError("That is the live database. Choose another name for the backup.")
    try:
        with draft_in(target.parent) as draft:
            _write_and_check(draft)
            draft.replace(target)
    except (OSError, sqlite3.Error) as error:
        raise SetupError(f"Could not back up to {target}: {getattr(error, 'strerror', error)}.") from error


@contextmanager
def checked_backup() -> Iterator[Path]:
    """Yields a temporary backup that has passed its check. It gives up rather than fill the disk."""
    with draft_in(ensure_folder(backups_folder())) as draft:
        size = space.database_size()
        space.require(draft, size.whole - size.empty if is_sqlite() else 0)  # a dump's size cannot be predicted
        _write_and_check(draft, after_each_step=lambda: space.require(draft, 0))
        yield draft


@contextmanager
def checked_copy(backup: Path) -> Iterator[Path]:
    """A private copy of the backup, once it is known to be whole and to fit this site and this release."""
    with draft_in(database_path().parent if is_sqlite() else settings.DATA_DIR) as draft:
        try:
            shutil.copyfile(backup, draft)
            if Path(f"{backup}-wal").exists():  # the latest turns of a site that was not stopped cleanly
                shutil.copyfile(f"{backup}-wal", f"{draft}-wal")
        except OSError as error:
            failure = "Cannot copy" if is_lack_of_room(error) else "Cannot read"
            raise SetupError(f"{failure} {backup}: {error.strerror}.") from error
        if _is_of_the_other_kind(draft):
            raise SetupError(
                f"{backup} is from a site on {'PostgreSQL' if is_sqlite() else 'SQLite'}, and this one is on "
                f"{connection.display_name}. Nothing was changed. Check DATABASE_URL, or see docs/server.md to move."
            )
        if not (applied := migrations_if_whole(draft)):
            raise Damaged(f"{backup} is damaged, or is not a Chalk & Dagger backup. Nothing was changed.")
        if is_from_newer_release(applied):
            raise SetupError(f"{backup} is from a newer release of Chalk & Dagger. Nothing was changed.")
        yield draft


def restore(checked: Path) -> Path | None:
    """Returns where the data that it replaced is kept."""
    kept = _keep_what_is_there() if has_data() else None
    try:
        if is_sqlite():
            database_path().touch(OWNER_ONLY)
            sqlite_backups.load(checked, database_path())
        else:
            postgres_backups.load(checked)
    except (OSError, sqlite3.Error, SetupError) as error:
        raise SetupError(f"Could not restore: {error}") from error
    return kept


def migrations_if_whole(backup: Path) -> set[tuple[str, str]]:
    """The migrations recorded in the backup. Empty if it is damaged, or is not this game's."""
    applied = (sqlite_backups if is_sqlite() else postgres_backups).migrations_if_whole(backup)
    return applied if any(app == "game" for app, _ in applied) else set()


def _write_and_check(draft: Path, after_each_step: Callable[[], None] = lambda: None) -> None:
    if is_sqlite():
        sqlite_backups.write(database_path(), draft, after_each_step)
    else:
        postgres_backups.write(draft, after_each_step)
    if not migrations_if_whole(draft):
        raise Damaged("The copy of the database did not pass its check. The database is damaged: restore a backup.")


def _keep_what_is_there() -> Path:
    kept = new_backup_path("before-restore")
    try:
        back_up(kept)
    except SetupError as error:
        if not (is_sqlite() and is_damage(error)):
            raise
        # The database is too damaged to back up, so its files are moved aside as they are.
        for file, place in zip(with_companions(database_path()), with_companions(kept), strict=True):
            if file.exists():
                shutil.move(file, place)
    return kept


def _is_of_the_other_kind(backup: Path) -> bool:
    first_bytes = (postgres_backups if is_sqlite() else sqlite_backups).FIRST_BYTES
    with backup.open("rb") as file:
        return file.read(len(first_bytes)) == first_bytes
