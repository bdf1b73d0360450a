import sys

from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from game.accounts import digests
from game.content import install_built_in_worlds
from game.upkeep import backups, sharing
from game.upkeep.drafts import clear_abandoned, draft_in
from game.upkeep.errors import SetupError, unwritable
from game.upkeep.exclusive import one_server_at_a_time


def prepare_site() -> None:
    """Bring the database up to date, add the built-in worlds that it lacks, and take up its key if it has one."""
    try:
        with draft_in(settings.DATA_DIR):  # shows that the folder can be written to
            clear_abandoned(backups.backups_folder())
    except OSError as error:
        raise unwritable(settings.DATA_DIR, error) from error
    try:
        with one_server_at_a_time("start"):
            _migrate()
            install_built_in_worlds()
        sharing.use_the_sites_key()
        digests.store_current_keys()
    except DatabaseError as error:
        cause = " ".join(str(error).split())
        raise SetupError(f"Cannot use the database {settings.DATABASES['default']['NAME']}: {cause}") from error


def _migrate() -> None:
    executor = MigrationExecutor(connection)
    applied = set(executor.loader.applied_migrations)
    if backups.is_from_newer_release(applied):
        raise SetupError("The database is from a newer release of Chalk & Dagger. Upgrade, or restore a backup.")
    if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
        return
    if applied and connection.vendor == "sqlite":
        copy = backups.new_backup_path("before-upgrade")
        backups.back_up(copy)
        print(f"Upgrading the database. A copy of it as it was is in {copy}", file=sys.stderr)
    call_command("migrate", interactive=False, verbosity=0)
