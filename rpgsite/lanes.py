"""Shares a worker's threads between kinds of work, and each kind fairly between the people who ask for it."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from game.web.lanes import LaneName

T = TypeVar("T")

QUICK = 0.01  # seconds of CPU; work that is quicker than this earns no rest


class Caller:
    """An account, or a browser that is not known to be one, for as long as it has requests in flight."""

    def __init__(self) -> None:
        self.in_flight = 0
        self.in_lane: defaultdict[Lane, int] = defaultdict(int)
        self.places: dict[Lane, asyncio.Semaphore] = {}


class Lane:
    """Threads with one queue, in which a caller has few places. The rest of its requests wait their turn to join."""

    def __init__(self, threads: int, places: int = 1) -> None:
        self._threads = ThreadPoolExecutor(threads)
        self._places = places

    async def run(self, caller: Caller, work: Callable[[], T]) -> T:
        loop, rest = asyncio.get_running_loop(), 0.0
        place = caller.places.setdefault(self, asyncio.Semaphore(self._places))
        caller.in_lane[self] += 1
        await place.acquire()
        try:
            result, seconds = await loop.run_in_executor(self._threads, _timed, work)
            # Lanes share Python's lock and the cores, so a caller with more waiting gets half of the time at most.
            if seconds > QUICK and caller.in_lane[self] > self._places:
                rest = seconds
            return result
        finally:
            caller.in_lane[self] -= 1
            if rest:
                loop.call_later(rest, place.release)
            else:
                place.release()


def all_lanes(writers: int) -> dict[LaneName, Lane]:
    return {
        "turns": Lane(writers),
        "reports": Lane(1),
        "chores": Lane(3, places=2),  # a teacher goes on editing while a preview or a deletion runs
        "pages": Lane(2),
    }


def _timed(work: Callable[[], T]) -> tuple[T, float]:
    start = time.thread_time()
    return work(), time.thread_time() - start
