"""When `serve` starts the site's own jobs, such as the backup.

The jobs run in a separate process, so that their memory is freed when they end, and they leave no connection, lock
or thread behind in `serve`.
"""

import logging
import subprocess
import time
from contextlib import suppress
from typing import Self

from game.files.drafts import clear_abandoned
from game.upkeep.backups import backups_folder
from game.upkeep.daily_backups import LOOK_EVERY
from rpgsite import children, environment
from rpgsite.daily import STOPPING

FIRST_LOOK = "CHALK_AND_DAGGER_FIRST_LOOK"  # for tests and benchmarks: the seconds to wait, in place of SOON
SOON = 10  # seconds
LONGEST_STOP = 20  # seconds; a backup that needs more is left for the next start

logger = logging.getLogger(__name__)


class Timetable:
    """Runs the jobs that are due soon after the start, then every few minutes, and backs up when `serve` stops."""

    def __init__(self) -> None:
        self.jobs: subprocess.Popen[bytes] | None = None
        self._wait(environment.number(FIRST_LOOK, SOON))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        self._end_jobs()
        if error is None:
            self._back_up_last_work()

    def follow(self) -> None:
        """Call this often. It never blocks."""
        if self.jobs:
            if self.jobs.poll() is not None:
                self._end_jobs()
        elif not self.waits_from <= time.time() < self.waits_until:
            self._wait(LOOK_EVERY.total_seconds())
            self._start_jobs()

    def _wait(self, seconds: float) -> None:
        """Uses the wall clock, as the monotonic one stops while a laptop sleeps. A clock set back ends the wait."""
        self.waits_from = time.time()
        self.waits_until = self.waits_from + seconds

    def _back_up_last_work(self) -> None:
        with suppress(OSError):  # the terminal may have closed
            print("Backing up before stopping.", flush=True)
        try:
            self._start_jobs(STOPPING)
            if self.jobs:
                self.jobs.wait(LONGEST_STOP)
        except subprocess.TimeoutExpired:
            logger.warning("The backup was not finished. It will be made at the next start.")
        finally:
            self._end_jobs()

    def _start_jobs(self, *arguments: str) -> None:
        try:
            self.jobs = children.start("rpgsite.daily", *arguments)
        except OSError as error:
            logger.error("The backup and the daily jobs could not be started: %s", error)

    def _end_jobs(self) -> None:
        if self.jobs:
            children.end(self.jobs)
            self.jobs = None
            clear_abandoned(backups_folder())
