"""When the site's own jobs, such as the backup, are done."""

import logging
import time

from django.db import Error, connections

from game.models import DailyJob
from game.privacy.unused_deletion import follow_the_rule
from game.upkeep import daily_jobs
from game.upkeep.daily_backups import LOOK_EVERY
from rpgsite import environment

FIRST_LOOK = "CHALK_AND_DAGGER_FIRST_LOOK"  # for tests and benchmarks: the seconds to wait, in place of SOON
SOON = 10  # seconds

logger = logging.getLogger(__name__)


class Timetable:
    """The jobs are due soon after the start, and then every few minutes."""

    def __init__(self) -> None:
        self._wait(environment.number(FIRST_LOOK, SOON))

    def is_due(self) -> bool:
        """After saying yes, it waits for the next time."""
        if self._waits_from <= time.time() < self._waits_until:
            return False
        self._wait(LOOK_EVERY.total_seconds())
        return True

    def _wait(self, seconds: float) -> None:
        """Uses the wall clock, as the monotonic one stops while a laptop sleeps. A clock set back ends the wait."""
        self._waits_from = time.time()
        self._waits_until = self._waits_from + seconds


def do_daily_jobs(is_stopping: bool = False) -> None:
    try:
        if is_stopping:
            daily_jobs.do_before_stopping()
        else:
            daily_jobs.do_what_is_due(**{DailyJob.UNUSED: follow_the_rule})
    except Error as error:
        logger.error("The backup and the daily jobs cannot use the database: %s", error)
    connections.close_all()
