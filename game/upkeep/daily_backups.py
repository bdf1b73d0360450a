"""Makes a checked backup whenever the data has changed. It replaces that day's previous one."""

import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from django.utils import timezone

from game.models import DailyJob
from game.upkeep import backups, comparing, expiry, second_folder

KEPT = 7  # docs/upkeep.md gives this number, and the disk space that it takes
MOST_FROM_ONE_DAY = 3
LOOK_EVERY = timedelta(minutes=5)
BYTES_A_LOOK = 100_000_000  # each this many bytes delays the next backup by LOOK_EVERY, to spare the disk
# The number gives the order. The time cannot, since a clock can be set back.
NAME = re.compile(r"daily-(?P<number>\d{4,})-(?P<time>\d{8}-\d{6})")


class DailyBackup(NamedTuple):
    number: int
    made_at: datetime
    size: int
    path: Path

    @property
    def rest(self) -> timedelta:
        """How long to wait before the next backup, unless that one is urgent."""
        return min(LOOK_EVERY * (self.size // BYTES_A_LOOK), timedelta(days=1))


def newest_first() -> list[DailyBackup]:
    found = []
    for path in backups.backups_folder().glob(f"daily-*{backups.ending()}"):
        if name := NAME.fullmatch(path.stem):
            with suppress(ValueError, FileNotFoundError):  # an invalid time in the name, or just deleted
                made_at = datetime.strptime(name["time"], backups.TIME_IN_A_NAME).replace(tzinfo=UTC)
                found.append(DailyBackup(int(name["number"]), made_at, path.stat().st_size, path))
    return sorted(found, reverse=True)


def holds_everything(backup: DailyBackup) -> bool:
    try:
        return _note().read_text(encoding="utf-8") == _description(backup.path, comparing.fingerprint())
    except FileNotFoundError:
        return False


def make_if_due(at_once: bool = False) -> None:
    """Call this inside `one_server_at_a_time`. With `at_once`, any change is backed up without waiting."""
    older = newest_first()
    if not older or expiry.expired() or ((at_once or _has_rested(older[0])) and not holds_everything(older[0])):
        if not older:
            second_folder.start_afresh()
        name = f"daily-{older[0].number + 1 if older else 1:04}-{backups.time_for_a_name()}{backups.ending()}"
        fingerprint = comparing.fingerprint()  # first, so that work done meanwhile calls for another backup
        with backups.checked_backup() as draft:
            new = draft.replace(backups.backups_folder() / name)
        backups.ensure_folder(backups.notes_folder())
        _note().write_text(_description(new, fingerprint), encoding="utf-8")
        _drop_the_one_replaced(older)
    for old in newest_first()[KEPT:]:
        old.path.unlink(missing_ok=True)


def _has_rested(last: DailyBackup) -> bool:
    return not last.made_at <= timezone.now() < last.made_at + last.rest


def _drop_the_one_replaced(older: list[DailyBackup]) -> None:
    """Deletes today's previous backup, unless it is needed to undo a deletion or a pruning made since."""
    todays = [each for each in older if timezone.localdate(each.made_at) == timezone.localdate()]
    if not todays or todays[0] != older[0]:
        return
    last = todays[0]
    was_pruned = DailyJob.objects.filter(name=DailyJob.PRUNE, tried_at__gte=last.made_at).exists()
    if len(todays) >= MOST_FROM_ONE_DAY or not (was_pruned or last.path in expiry.deadlines()):
        last.path.unlink(missing_ok=True)


def _note() -> Path:
    return backups.notes_folder() / "last-backup"


def _description(backup: Path, fingerprint: str) -> str:
    """Includes the file's size and date, so that a backup that was altered later no longer matches."""
    file = backup.stat()
    return f"{backup.name} {file.st_size} {file.st_mtime_ns} {fingerprint}"
