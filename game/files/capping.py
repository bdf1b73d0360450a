"""Caps the time and memory that reading an upload or a paste can take."""

import threading
from collections.abc import Callable
from typing import Any, TypeVar

from django.utils.translation import gettext as _

from game import child_process
from game.files.grid import SheetError
from game.files.workbook import is_zipped

T = TypeVar("T")

CPU_SECONDS = 15
SHORT_TEXT = 8000  # bytes. Anything shorter is read faster than a process can start

_one_at_a_time = threading.Lock()  # so that the cap on memory holds for the whole worker


def read_capped(reader: Callable[..., T], data: bytes | str, *options: Any) -> T:
    """Calls `reader`, which must make no query. Raises SheetError if it takes too much time or memory."""
    is_zip = isinstance(data, bytes) and is_zipped(data)  # a small zip file can expand to a huge one
    return reader(data, *options) if len(data) <= SHORT_TEXT and not is_zip else run_capped(reader, data, *options)


def run_capped(work: Callable[..., T], *arguments: Any) -> T:
    """As `read_capped`, but always in a process of its own."""
    try:
        with _one_at_a_time:
            return child_process.call(work, *arguments, cpu_seconds=CPU_SECONDS)
    except child_process.LimitExceeded as error:
        cause = _(
            "Reading this takes too much time or memory, so it was stopped. Nothing was changed. "
            "Copy only what you need into a new file, without its formatting, or split it."
        )
        raise SheetError(cause) from error
