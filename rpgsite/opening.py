"""What `serve` does with the database before it opens the site, and after it closes it.

Each runs in a child process, and imports the game only there. `serve` lasts all day, and would otherwise hold twice
the memory.
"""

import logging
import os
from collections.abc import Callable
from contextlib import closing, suppress
from typing import Any, NamedTuple

from game.jobs.processes import Child, LimitExceeded

LONGEST_STOP = 20  # seconds; a backup that needs more is left for the next start

logger = logging.getLogger(__name__)


class Prepared(NamedTuple):
    warnings: list[str]  # about settings that differ between servers
    unsafe_place: str
    owner_token: str
    secret_key: str  # the database's own, which the web servers must be given


def prepare() -> Prepared:
    prepared: Prepared = _in_a_child(_prepare, None)
    if prepared.secret_key:
        os.environ["RPGSITE_SECRET_KEY"] = prepared.secret_key
    return prepared


def back_up_last_work() -> None:
    """Call it once no more turns can come."""
    with suppress(OSError):  # the terminal may have closed
        print("Backing up before stopping.", flush=True)
    try:
        _in_a_child(_back_up, LONGEST_STOP)
    except (LimitExceeded, OSError):
        logger.warning("The backup was not finished. It will be made at the next start.")
        _in_a_child(_tidy_up, None)


def _in_a_child(function: Callable[[], Any], most_seconds: float | None) -> Any:
    with closing(Child(is_urgent=True)) as child:
        child.begin(function)
        return child.result(most_seconds)


def _prepare() -> Prepared:
    from django.core.management import call_command
    from django.db import connections

    from game.accounts import invitations
    from game.upkeep import backups, places, sharing
    from game.upkeep.prepare import prepare_site

    prepare_site()
    warnings = sharing.join_the_other_servers()
    call_command("clearsessions")
    place = places.warning_about(backups.database_path().resolve().parent) if backups.is_sqlite() else ""
    token = invitations.fresh_owner_token() or ""
    connections.close_all()
    return Prepared(warnings, place, token, os.environ.get("RPGSITE_SECRET_KEY", ""))


def _back_up() -> None:
    from rpgsite.timetable import do_daily_jobs

    do_daily_jobs(is_stopping=True)
    _tidy_up()


def _tidy_up() -> None:
    from game.files.drafts import clear_abandoned
    from game.upkeep import backups

    clear_abandoned(backups.backups_folder())
    backups.checkpoint_database()
