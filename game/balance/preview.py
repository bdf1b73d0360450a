"""Runs a study in a process of its own, at low priority.

In the server's process it would hold Python's lock against pupils' turns, and could not be stopped.
"""

import os
import pickle
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from typing import Any

SECONDS = 1.5  # by `clock`, from when the process is ready
GRACE_SECONDS = 0.7  # after which it ends itself, whatever it is doing
MOST_SECONDS = 45  # of real time in all, on a machine that is hopelessly busy
LEAST_SHARE = 1 / 3  # of a core

# Studies would otherwise take every core, and every thread that a worker has for the admin.
_one_at_a_time = threading.Lock()
_places = threading.Semaphore(2)  # one may wait, since a world's page starts a study before Preview is pressed


class Busy(Exception):
    pass


_started = (0.0, 0.0)


def clock() -> float:
    """Seconds of study. It runs slow on a busy machine, so that there is still time for some samples."""
    return min(time.monotonic() - _started[0], (time.process_time() - _started[1]) / LEAST_SHARE)


def run_study(versions: dict[str, Any], creatures: dict[str, str] | None, accuracy: int) -> dict[str, Any]:
    """`versions` are dumps of worlds. A study of one creature is given its name in each."""
    if not _places.acquire(blocking=False):
        raise Busy
    try:
        with _one_at_a_time:
            return _run_in_a_process(versions, creatures, accuracy)
    finally:
        _places.release()


def _run_in_a_process(versions: dict[str, Any], creatures: dict[str, str] | None, accuracy: int) -> dict[str, Any]:
    try:
        finished = subprocess.run(
            [sys.executable, "-c", f"from {__name__} import main; main()"],
            input=pickle.dumps((versions, creatures, accuracy, SECONDS, GRACE_SECONDS)),
            stdout=subprocess.PIPE,
            cwd=Path(__file__).parents[2],
            timeout=MOST_SECONDS,
            check=True,
        )
    except subprocess.TimeoutExpired:
        return {"samples": 0}
    return pickle.loads(finished.stdout) if finished.stdout else {"samples": 0}  # our own child's words


def main() -> None:
    global _started
    import django
    from django.conf import settings

    if hasattr(os, "nice"):
        os.nice(5)
    apps = ["django.contrib.contenttypes", "django.contrib.auth", "game"]
    settings.configure(INSTALLED_APPS=apps, USE_I18N=False)  # no database, so nothing can be saved
    django.setup()
    from game.balance import studies

    versions, creatures, accuracy, seconds, grace = pickle.load(sys.stdin.buffer)
    prepared = studies.prepare(versions, creatures, accuracy)
    _started = (time.monotonic(), time.process_time())
    with ThreadPoolExecutor(1) as pool:
        study = pool.submit(prepared, seconds)
        while not wait([study], timeout=0.05).done:
            if clock() > seconds + grace:
                os._exit(0)
    pickle.dump(study.result(), sys.stdout.buffer)
