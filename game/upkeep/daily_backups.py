"""A checked backup on each day that something has changed. The last seven are kept, and no other file is touched."""

import re
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from django.utils import timezone

from game.upkeep import backups
from game.upkeep.comparing import has_changed

KEPT = 7
# The number gives the order. The time cannot, since a clock can be set back.
NAME = re.compile(r"daily-(?P<number>\d{4,})-(?P<time>\d{8}-\d{6})\.sqlite3")


class DailyBackup(NamedTuple):
    number: int
    made_at: datetime
    size: int
    path: Path


def newest_first() -> list[DailyBackup]:
    found = []
    for path in backups.backups_folder().glob("daily-*"):
        if name := NAME.fullmatch(path.name):
            with suppress(ValueError, FileNotFoundError):  # no real time, or deleted this very moment
                made_at = datetime.strptime(name["time"], backups.TIME_IN_A_NAME).replace(tzinfo=UTC)
                found.append(DailyBackup(int(name["number"]), made_at, path.stat().st_size, path))
    return sorted(found, reverse=True)


def has_todays() -> bool:
    return any(timezone.localdate(last.made_at) == timezone.localdate() for last in newest_first()[:1])


def make_if_due() -> None:
    """The caller keeps other servers out."""
    last = next(iter(newest_first()), None)
    if not last or (not has_todays() and has_changed(backups.database_path(), last.path)):
        name = f"daily-{last.number + 1 if last else 1:04}-{timezone.now():{backups.TIME_IN_A_NAME}}.sqlite3"
        with backups.checked_backup() as draft:
            draft.replace(backups.backups_folder() / name)
    for old in newest_first()[KEPT:]:
        old.path.unlink(missing_ok=True)
