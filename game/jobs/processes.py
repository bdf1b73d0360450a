"""Runs a function in a process of its own, at low priority. All long work is started this way.

In a web server's worker the function would hold the GIL, delaying turns. It could not be stopped, and the memory that
it took would stay taken. A child ends with its parent, even if that is killed.
"""

import gc
import math
import multiprocessing
import os
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import closing, suppress
from importlib import import_module
from typing import Any, TypeVar

import django
import psutil
from django.apps import apps
from django.utils import translation

from game import languages

T = TypeVar("T")

CAN_FORK = sys.platform == "linux"  # which takes milliseconds and shares memory. A fresh process takes a second
NICENESS = 10
MOST_SECONDS = 300  # of wall-clock time. It is long, because a busy server gives a child little of its CPU
MOST_MEMORY = 350 * 1024 * 1024  # bytes, beyond what the child began with
CHECK_EVERY = 0.02  # seconds
STOPPED = 75  # an exit status that Python itself never gives


class LimitExceeded(Exception):
    """The function was stopped, for taking too much time or memory."""


class Child:
    """A process that starts at once, imports `module`, and waits to be given one function.

    A forked child must not touch its parent's database connection. Close that first if the function makes queries.
    """

    def __init__(self, module: str = __name__, is_urgent: bool = False) -> None:
        can_fork = CAN_FORK and threading.current_thread() is threading.main_thread()  # so never in a web worker
        context: Any = multiprocessing.get_context("fork" if can_fork else "spawn")
        self._pipe, other_end = context.Pipe()
        with closing(other_end):
            self._process = context.Process(target=_main, args=(other_end, module, is_urgent))
            self._process.start()

    def begin(self, function: Callable[..., Any], *arguments: Any) -> None:
        """The function and its arguments are pickled."""
        self._pipe.send((function, arguments))

    def has_ended(self, wait: float | None = 0) -> bool:
        return bool(self._pipe.poll(wait))

    def result(self, most_seconds: float | None) -> Any:
        """Returns or raises what the function does."""
        if not self.has_ended(most_seconds):
            raise LimitExceeded
        try:
            result, raised = self._pipe.recv()
        except (EOFError, ConnectionError) as error:
            self._process.join()
            if self._process.exitcode == STOPPED:
                raise LimitExceeded from error
            raise ChildProcessError(f"The process ended with the status {self._process.exitcode}.") from error
        if raised:
            raise raised
        return result

    def close(self) -> None:
        """Kills it, if it is still at work."""
        self._process.kill()
        self._process.join()
        self._pipe.close()


def call(function: Callable[..., T], *arguments: Any, cpu_seconds: float = math.inf) -> T:
    """For a function that makes no query. It runs in the caller's language, with limits on its time and memory."""
    with closing(Child()) as child:
        child.begin(_within_limits, languages.current(), cpu_seconds, MOST_MEMORY, function, arguments)
        return child.result(MOST_SECONDS)


def stop_when(is_over_limit: Callable[[], bool]) -> None:
    """Call this only in a child, which then exits as soon as `is_over_limit` returns true."""

    def wait() -> None:
        while not is_over_limit():
            time.sleep(CHECK_EVERY)

    after(wait, lambda: os._exit(STOPPED))


def end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        after(parent.join, lambda: os._exit(1))


def after(wait: Callable[[], object], then: Callable[[], object]) -> None:
    threading.Thread(target=lambda: (wait(), then()), daemon=True).start()


def _within_limits(language: str, cpu_seconds: float, memory: int, function: Callable[..., T], arguments: Any) -> T:
    """The child checks its own limits, because only Linux would enforce one on memory."""
    process = psutil.Process()
    deadline, most_memory = time.process_time() + cpu_seconds, process.memory_info().rss + memory
    stop_when(lambda: time.process_time() > deadline or process.memory_info().rss > most_memory)
    with translation.override(language):
        return function(*arguments)


def _main(pipe: Any, module: str, is_urgent: bool) -> None:
    for each in (signal.SIGINT, signal.SIGTERM):
        signal.signal(each, signal.SIG_DFL)  # die quietly: all such work is safe to interrupt
    end_with_parent()
    if not is_urgent:
        _lower_priority()
    gc.set_threshold(50_000)  # long work keeps nearly all that it makes, so collecting often only wastes time
    outcome: tuple[Any, Exception | None]
    try:
        if not apps.ready:
            django.setup()
        import_module(module)
        function, arguments = pipe.recv()
        outcome = function(*arguments), None
    except Exception as error:
        error.add_note(traceback.format_exc())  # a pickle holds no traceback
        outcome = None, error
    with suppress(OSError):  # the parent has gone
        pipe.send(outcome)
    os._exit(0)  # a normal exit could exceed a limit while Python frees its objects


def _lower_priority() -> None:
    if sys.platform == "win32":
        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(max(0, NICENESS - os.nice(0)))
    if sys.platform == "linux":
        with suppress(OSError):  # some sandboxes forbid it
            os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))  # a turn then never waits for the core
