"""Gets the database ready before `serve` or a command uses it."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, connection, transaction
from django.db.migrations.executor import MigrationExecutor

from game.accounts import digests
from game.errors import SetupError, unwritable
from game.files.drafts import clear_abandoned, draft_in
from game.upkeep import backups, erasing, sharing
from game.upkeep.exclusive import one_server_at_a_time
from game.worlds.added_stories import add_to_stored_worlds
from game.worlds.built_in_worlds import install_built_in_worlds


def prepare_site() -> None:
    """Migrates the database, adds missing built-in worlds and stories, and adopts a secret key that it holds."""
    try:
        with draft_in(settings.DATA_DIR):  # shows that the folder can be written to
            clear_abandoned(backups.backups_folder())
    except OSError as error:
        raise unwritable(settings.DATA_DIR, error) from error
    with database_errors_explained():
        with one_server_at_a_time("start"):
            was_upgraded = _migrate()
            install_built_in_worlds()
            add_to_stored_worlds()
        if was_upgraded:  # a migration may drop data, and not every release wiped what it deleted
            erasing.erase_replaced()
        sharing.use_the_sites_key()
        digests.store_current_keys()


@contextmanager
def database_errors_explained() -> Iterator[None]:
    try:
        yield
    except DatabaseError as error:
        cause = " ".join(str(error).split())
        raise SetupError(f"Cannot use the database {settings.DATABASES['default']['NAME']}: {cause}") from error


def _migrate() -> bool:
    """Returns whether an existing site was upgraded."""
    executor = MigrationExecutor(connection, progress_callback=_run_deferred_checks)
    applied, targets = set(executor.loader.applied_migrations), executor.loader.graph.leaf_nodes()
    if backups.is_from_newer_release(applied):
        raise SetupError("The database is from a newer release of Chalk & Dagger. Upgrade, or restore a backup.")
    if not executor.migration_plan(targets):
        return False
    is_upgrade = any(app == "game" for app, _ in applied)
    if is_upgrade:
        _keep_a_copy()
    # One transaction for them all, so that an upgrade which is killed leaves the database as it was.
    # SQLite can switch its foreign keys off, as its migrations need, only outside a transaction.
    with connection.constraint_checks_disabled(), transaction.atomic():
        executor.migrate(targets)
        call_command("migrate", interactive=False, verbosity=0)  # which adds content types and permissions
    return is_upgrade


def _keep_a_copy() -> None:
    copy = backups.new_backup_path("before-upgrade")
    try:
        backups.back_up(copy)
    except SetupError as error:
        raise SetupError(
            f"The database needs upgrading, but could not be backed up first, so it was left as it is. {error}\n"
            "Put that right and start again. Or make a backup of your own, and run the command `migrate`."
        ) from error
    print(f"Upgrading the database. A copy of it as it was is in {copy}", file=sys.stderr)


def _run_deferred_checks(action: str, *details: object) -> None:
    """PostgreSQL will not alter a table while an earlier migration's deferred constraint checks are pending."""
    if action == "apply_success" and connection.vendor == "postgresql":
        connection.check_constraints()
