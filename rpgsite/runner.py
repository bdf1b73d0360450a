"""The process beside each web server that starts its long work: queued requests, and the daily jobs.

Each piece of work gets a process of its own, whose memory is freed when it ends. The next process is always started
ahead, since on Windows and macOS that takes a second or two.
"""

import logging
import signal
import time
from collections import Counter
from collections.abc import Callable
from contextlib import closing
from typing import Any

from django.conf import settings
from django.db import connections
from django.urls import get_resolver

from game.files.downloads import LargeFile
from game.files.drafts import clear_abandoned
from game.jobs import folders, progress
from game.jobs.folders import Job, Progress, Reply
from game.jobs.processes import Child
from game.upkeep.backups import backups_folder
from rpgsite import timetable, wsgi

MOST_AT_ONCE, MOST_FOR_ONE_ACCOUNT = 3, 2
LOOK_EVERY, TIDY_EVERY, REST_AFTER_A_FAULT = 0.03, 10, 5  # seconds

logger = logging.getLogger(__name__)
get_resolver().reverse_dict  # noqa: B018 - imports every view now, before anybody is waiting


class Runner:
    def __init__(self) -> None:
        self.spare = Child(__name__)
        self.running: dict[Job, Child] = {}
        self.daily: Child | None = None
        self.timetable = None if settings.REACH.is_https else timetable.Timetable()
        self.tidy_at = 0.0

    def follow(self) -> None:
        """Call this often. It never waits for a job."""
        for job in [job for job, child in self.running.items() if child.has_ended()]:
            self._reap(self.running.pop(job))
            if not job.reply():
                job.delete()
        if self.daily and self.daily.has_ended():
            ended, self.daily = self.daily, None
            self._reap(ended)
        if not self.daily and self.timetable and self.timetable.is_due():
            self.daily = self._begin(timetable.do_daily_jobs)
        self._begin_the_next()
        if time.monotonic() > self.tidy_at:
            self.tidy_at = time.monotonic() + TIDY_EVERY
            folders.delete_old()

    def _begin_the_next(self) -> None:
        if len(self.running) >= MOST_AT_ONCE:
            return
        at_work = Counter(job.account for job in self.running)
        entry, job = min(folders.queued(), key=lambda each: at_work[each[1].account], default=(None, None))
        if entry and job and at_work[job.account] < MOST_FOR_ONE_ACCOUNT:
            self.running[job] = self._begin(answer, job.name)
            entry.unlink()

    def _begin(self, function: Callable[..., object], *arguments: Any) -> Child:
        child, self.spare = self.spare, Child(__name__)
        child.begin(function, *arguments)
        return child

    def _reap(self, child: Child) -> None:
        try:
            with closing(child):
                child.result(0)
        except Exception:
            logger.exception("A job failed.")
            clear_abandoned(backups_folder())


def run() -> None:
    # The web server ends this process. A spare that is still starting then ignores Ctrl-C too, and prints no traceback.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    runner = Runner()
    while True:
        try:
            runner.follow()
        except OSError as error:  # such as having no memory for another process
            logger.error("A job could not be started, and will be tried again: %s", error)
            time.sleep(REST_AFTER_A_FAULT)
        time.sleep(LOOK_EVERY)


def answer(name: str) -> None:
    """Runs in the job's own process. The request goes through Django from the start, with every check."""
    job, replies = Job(name), []
    job.show(Progress(""))
    with job.body.open("rb") as body, progress.told_to(job.show):
        environ = job.take_environ() | {"wsgi.input": body}
        response: Any = wsgi.application(environ, lambda status, headers: replies.append(headers))  # type: ignore
    job.body.unlink()
    with closing(response):
        if isinstance(response, LargeFile):
            response.move_to(job.content)
        else:
            job.content.write_bytes(b"".join(response))
    connections.close_all()
    job.finish(Reply(response.status_code, replies[0]))
