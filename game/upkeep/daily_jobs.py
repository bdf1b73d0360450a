"""The daily jobs: clearing out, backing up, pruning and erasing. A job that was killed is run again."""

import logging
import socket
from collections import Counter
from collections.abc import Callable
from functools import partial
from hashlib import sha256

from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError
from django.utils import timezone

from game.media import sweeping
from game.models import DailyJob
from game.upkeep import backups, daily_backups, erasing, expiry, pruning, second_folder
from game.upkeep.errors import MissingPrograms, is_damage, is_lack_of_room
from game.upkeep.exclusive import one_server_at_a_time

logger = logging.getLogger(__name__)


def do_what_is_due(**more: Callable[[], object]) -> bool:
    """Returns whether all went well. `more` has other features' jobs, by name, to do once a day."""
    with one_server_at_a_time("daily"):
        jobs: dict[str, Callable[[], object]] = {
            DailyJob.SESSIONS: partial(call_command, "clearsessions"),
            DailyJob.FILES: sweeping.delete_unused,
        }
        went_well = True
        for name, work in (jobs | more).items():
            went_well &= _done_today(name) or _attempt(name, work)
        if settings.PRUNE_AFTER_DAYS and not _done_today(DailyJob.PRUNE):
            # A wrong clock makes every run look old, so pruning happens only after a successful backup.
            went_well &= _back_up(at_once=True) and _attempt(DailyJob.PRUNE, _prune)
        else:
            went_well &= _back_up(at_once=False)
        erasing.finish_erasing()
    return _copy_elsewhere() and went_well


def do_before_stopping() -> bool:
    with one_server_at_a_time("daily"):
        went_well = _back_up(at_once=True)
        erasing.finish_erasing()
    return _copy_elsewhere() and went_well


def backup_job_name(job: str = DailyJob.BACKUP) -> str:
    """The servers that share a PostgreSQL database each keep backups, so each has a row."""
    server = sha256(f"{socket.gethostname()}:{settings.DATA_DIR}".encode(errors="replace")).hexdigest()[:12]
    return job if backups.is_sqlite() else f"{job} {server}"


def fault_in(error: Exception) -> str:
    if isinstance(error, MissingPrograms):
        return DailyJob.NO_PROGRAMS
    return DailyJob.NO_ROOM if is_lack_of_room(error) else DailyJob.DAMAGED if is_damage(error) else DailyJob.OTHER


def _back_up(at_once: bool) -> bool:
    def work() -> None:
        expiry.delete_expired()  # first, to free space for the new backup
        expiry.catch_up()
        daily_backups.make_if_due(at_once)
        expiry.delete_expired()

    return _attempt(backup_job_name(), work)


def _copy_elsewhere() -> bool:
    name, files = backup_job_name(DailyJob.SECOND_BACKUP), [each.path for each in daily_backups.newest_first()]
    if not settings.SECOND_BACKUP_DIR:
        if (earlier := DailyJob.objects.filter(name=name)).exists():
            earlier.delete()
        return True
    return not files or _attempt(name, partial(second_folder.mirror, files))


def _prune() -> None:
    sum(pruning.prune(settings.PRUNE_AFTER_DAYS), Counter())


def _done_today(name: str) -> bool:
    return DailyJob.objects.filter(name=name, done_at__date=timezone.localdate()).exists()


def _attempt(name: str, work: Callable[[], object]) -> bool:
    began = timezone.now()  # a job that runs past midnight is still that day's
    try:
        work()
        outcome = {"fault": "", "done_at": began}
    except Exception as error:  # whatever it is, the owner must hear of it, and the other jobs must run
        logger.error("The job %r failed, and will be tried again: %s", name, error)
        outcome = {"fault": fault_in(error)}
    try:
        DailyJob.objects.update_or_create(name=name, defaults={"tried_at": began, **outcome})
    except DatabaseError as error:  # on a full disk, the next job may be the one that makes room
        logger.error("How the job %r went could not be saved: %s", name, error)
    return not outcome["fault"]
