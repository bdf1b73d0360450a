"""Caps the time and memory that reading an upload or a paste can take."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.utils.translation import gettext as _

from game.files.grid import SheetError
from game.files.workbook import is_zipped
from game.jobs import processes

T = TypeVar("T")

CPU_SECONDS = 15
SHORT_TEXT = 8000  # bytes. Anything shorter is read faster than a process can start


def read_capped(reader: Callable[..., T], data: bytes | str, *options: Any) -> T:
    """Calls `reader`, which must make no query. Raises SheetError if it takes too much time or memory."""
    is_zip = isinstance(data, bytes) and is_zipped(data)  # a small zip file can expand to a huge one
    return reader(data, *options) if len(data) <= SHORT_TEXT and not is_zip else run_capped(reader, data, *options)


def run_capped(work: Callable[..., T], *arguments: Any) -> T:
    """As `read_capped`, but always in a process of its own."""
    try:
        return processes.call(work, *arguments, cpu_seconds=CPU_SECONDS)
    except processes.LimitExceeded as error:
        cause = _(
            "Reading this takes too much time or memory, so it was stopped. Nothing was changed. "
            "Copy only what you need into a new file, without its formatting, or split it."
        )
        raise SheetError(cause) from error
