"""Long work says here how far it has got, for the page that waits for it. Outside a job, nothing is shown."""

import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from game.jobs.folders import Progress

T = TypeVar("T")

SECONDS_APART = 0.25

_listeners: list[Callable[[Progress], object]] = []


@contextmanager
def told_to(listener: Callable[[Progress], object]) -> Iterator[None]:
    """For a process that does one piece of work at a time."""
    _listeners.append(listener)
    try:
        yield
    finally:
        _listeners.remove(listener)


def show(text: str, done: int = 0, total: int = 0) -> None:
    for listener in _listeners:
        listener(Progress(text, done, total))


def counting(things: Iterable[T], text: str, total: int) -> Iterator[T]:
    next_at = 0.0
    for done, thing in enumerate(things):
        if (now := time.monotonic()) > next_at:
            show(text, done, total)
            next_at = now + SECONDS_APART
        yield thing
