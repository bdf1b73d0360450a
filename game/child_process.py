"""Runs a function in a process of its own, at low priority, with limits on its time and memory.

In the server's process the function would hold the GIL, delaying turns, and could not be stopped. The child checks
its own limits, because only Linux would enforce one on memory, and so that it ends even if the server is killed.
"""

import gc
import math
import os
import pickle
import subprocess
import sys
import threading
import time
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import django
import psutil
from django.conf import settings
from django.utils import translation

from game import languages

T = TypeVar("T")

MOST_SECONDS = 45  # of wall-clock time, in case the machine is too busy for the CPU limit to be reached
MOST_MEMORY = 400 * 1024 * 1024  # bytes
CHECK_EVERY = 0.02  # seconds
STOPPED = 75  # an exit status that Python itself never gives
APPS = ["django.contrib.contenttypes", "django.contrib.auth", "game"]
LANGUAGE_SETTINGS = ("LANGUAGE_CODE", "LANGUAGES", "LOCALE_PATHS", "FORMAT_MODULE_PATH")


class LimitExceeded(Exception):
    """The function was stopped, for taking too much time or memory."""


def call(function: Callable[..., T], *arguments: Any, cpu_seconds: float = math.inf) -> T:
    """Returns or raises what `function` does. It is pickled, and runs in the caller's language with no database."""
    options = {name: getattr(settings, name) for name in LANGUAGE_SETTINGS}
    setup = (options, languages.current(), cpu_seconds, MOST_MEMORY)
    try:
        finished = subprocess.run(
            [sys.executable, "-c", f"from {__name__} import main; main()"],
            input=pickle.dumps(setup) + pickle.dumps((function, arguments)),
            stdout=subprocess.PIPE,
            cwd=Path(__file__).parents[1],
            timeout=MOST_SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired as error:
        raise LimitExceeded from error
    if finished.returncode == STOPPED:
        raise LimitExceeded
    finished.check_returncode()
    result, raised = pickle.loads(finished.stdout)  # safe, since our own child process wrote it
    if raised:
        raise raised
    return result


def stop_when(is_over_limit: Callable[[], bool]) -> None:
    """Call this only in the child. The process exits as soon as `is_over_limit` returns true."""

    def watch() -> None:
        while not is_over_limit():
            time.sleep(CHECK_EVERY)
        os._exit(STOPPED)

    threading.Thread(target=watch, daemon=True).start()


def main() -> None:
    if hasattr(os, "nice"):
        os.nice(5)
    gc.set_threshold(50_000)  # a reader keeps nearly all that it makes, so collecting often only wastes time
    options, language, cpu_seconds, most_memory = pickle.load(sys.stdin.buffer)
    settings.configure(INSTALLED_APPS=APPS, **options)
    django.setup()
    translation.activate(language)
    function, arguments = pickle.load(sys.stdin.buffer)  # only now, since it may import models
    process, deadline = psutil.Process(), time.process_time() + cpu_seconds
    stop_when(lambda: time.process_time() > deadline or process.memory_info().rss > most_memory)
    outcome: tuple[Any, Exception | None]
    try:
        outcome = function(*arguments), None
    except Exception as error:
        error.add_note(traceback.format_exc())  # a pickle holds no traceback
        outcome = None, error
    pickle.dump(outcome, sys.stdout.buffer)
    sys.stdout.flush()
    os._exit(0)  # a normal exit could exceed a limit while Python frees its objects
