"""What a site does for itself each day. A job counts as done only at its end, so one that was killed is done again."""

import logging
from collections import Counter
from collections.abc import Callable

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.utils import timezone

from game.models import DailyJob
from game.upkeep import daily_backups, pruning
from game.upkeep.errors import is_damage, is_lack_of_room
from game.upkeep.exclusive import one_server_at_a_time

logger = logging.getLogger(__name__)


def do_what_is_due(before_backup: Callable[[], None] = lambda: None) -> bool:
    """Gives whether the day's work is over. It is not if a job failed, or if nothing has needed a backup yet."""
    with one_server_at_a_time("daily"):
        is_over = _once_a_day(DailyJob.SESSIONS, lambda: call_command("clearsessions"))
        if settings.PRUNE_AFTER_DAYS:
            is_over &= _once_a_day(DailyJob.PRUNE, lambda: sum(pruning.prune(settings.PRUNE_AFTER_DAYS), Counter()))
        if connection.vendor == "sqlite":
            before_backup()
            is_over &= _attempt(DailyJob.BACKUP, daily_backups.make_if_due) and daily_backups.has_todays()
    return is_over


def fault_in(error: Exception) -> str:
    return DailyJob.NO_ROOM if is_lack_of_room(error) else DailyJob.DAMAGED if is_damage(error) else DailyJob.OTHER


def _once_a_day(name: str, work: Callable[[], object]) -> bool:
    return DailyJob.objects.filter(name=name, done_at__date=timezone.localdate()).exists() or _attempt(name, work)


def _attempt(name: str, work: Callable[[], object]) -> bool:
    began = timezone.now()  # a job that runs past midnight is still that day's
    try:
        work()
        outcome = {"fault": "", "done_at": began}
    except Exception as error:  # whatever it is, the owner must hear of it, and the other jobs must run
        logger.error("The daily job %r failed, and will be tried again in an hour: %s", name, error)
        outcome = {"fault": fault_in(error)}
    DailyJob.objects.update_or_create(name=name, defaults={"tried_at": began, **outcome})
    return not outcome["fault"]
