"""Runs a study in a process of its own, and stops it on time."""

import threading
import time
from typing import Any

from game import child_process, languages

SECONDS = 1.5  # by `clock`, from when the process is ready
GRACE_SECONDS = 0.7  # after which it ends itself, whatever it is doing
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
        with languages.speaking(languages.ENGLISH):
            return child_process.call(_study, versions, creatures, accuracy, SECONDS, GRACE_SECONDS)
    except child_process.LimitExceeded:
        return {"samples": 0}


def _study(
    versions: dict[str, Any], creatures: dict[str, str] | None, accuracy: int, seconds: float, grace: float
) -> dict[str, Any]:
    global _started
    from game.balance import studies  # which imports this module's clock

    prepared = studies.prepare(versions, creatures, accuracy)
    _started = (time.monotonic(), time.process_time())
    child_process.stop_when(lambda: clock() > seconds + grace)
    return prepared(seconds)
