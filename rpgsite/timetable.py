"""When `serve` starts the daily jobs.

granian forks workers from this process at any time, so it must have no connection, lock or thread of the jobs'.
They get a process of their own, which also gives its memory back.
"""

import logging
import os
import subprocess
import sys
import time
from datetime import date
from typing import Self

from django.utils import timezone

from game.upkeep.backups import backups_folder
from game.upkeep.drafts import clear_abandoned
from rpgsite import environment

FIRST_LOOK = "CHALK_AND_DAGGER_FIRST_LOOK"  # for tests and benchmarks: the seconds to wait, in place of SOON
SOON, HOUR = 10, 3600  # seconds; a laptop may serve for only one lesson

logger = logging.getLogger(__name__)


class Timetable:
    """Looks soon after the start, and then every hour until the day's work is over."""

    def __init__(self) -> None:
        self.jobs: subprocess.Popen[bytes] | None = None
        self.day_begun: date | None = None
        self.day_done: date | None = None
        self._wait(environment.number(FIRST_LOOK, SOON))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        if self.jobs:
            self.jobs.kill()
            self.jobs.wait()
            clear_abandoned(backups_folder())

    def follow(self) -> None:
        """To be called often. It never waits."""
        if self.jobs:
            if self.jobs.poll() is not None:
                self.day_done = self.day_begun if self.jobs.returncode == 0 else None
                self.jobs = None
        elif not self.waits_from <= time.time() < self.waits_until and self.day_done != timezone.localdate():
            self._wait(HOUR)
            self._start_jobs()

    def _wait(self, seconds: int) -> None:
        """By the wall clock, since the steady one stops while a laptop sleeps. A clock set back ends the wait."""
        self.waits_from = time.time()
        self.waits_until = self.waits_from + seconds

    def _start_jobs(self) -> None:
        self.day_begun = timezone.localdate()
        # With this process's own path and no other, so that it finds the same game from any working folder.
        command = [sys.executable, "-P", "-m", "rpgsite.daily", str(os.getpid())]
        try:
            self.jobs = subprocess.Popen(command, env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)})
        except OSError as error:
            logger.error("The daily jobs could not be started, and will be tried again in an hour: %s", error)
