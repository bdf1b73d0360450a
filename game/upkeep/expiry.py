"""Deletes the copies of the database that the site made by itself, once they hold something that was deleted.

A deletion gives every existing copy a deadline. Age alone deletes no daily backup, so a holiday or a wrong clock
cannot remove the term's backups. A deadline is an empty file, named after its date and its copy, so creating it
is atomic and needs no lock.
"""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from pathlib import Path

from django.utils import timezone

from game.files.drafts import clear_abandoned
from game.models import DailyJob
from game.upkeep import backups

LONGEST = timedelta(days=30)
EARLY = timedelta(days=1)  # a copy goes on the day before its deadline, which leaves time to try again
COPY = re.compile(r"(daily-\d{4,}|before-(upgrade|restore|deleting))-(?P<time>\d{8}-\d{6})(-\d+)?\.(sqlite3|dump)")
DEADLINES = "delete-by_????-??-??_*"


def latest_deadline() -> date:
    return timezone.localdate() + LONGEST


def copies() -> dict[Path, datetime]:
    """The site's own backups, and when each was made. Files with other names are the owner's, and are left alone."""
    found = {}
    for path in backups.backups_folder().glob("*"):
        if name := COPY.fullmatch(path.name):
            with suppress(ValueError):
                found[path] = datetime.strptime(name["time"], backups.TIME_IN_A_NAME).replace(tzinfo=UTC)
    return found


def deadlines() -> dict[Path, date]:
    found = {}
    for note in sorted(backups.notes_folder().glob(DEADLINES), reverse=True):  # so that the earliest wins
        _, day, name = note.name.split("_", 2)
        if (copy := backups.backups_folder() / name).exists():
            found[copy] = date.fromisoformat(day)
    return found


def expired() -> list[Path]:
    return [copy for copy, deadline in deadlines().items() if deadline - EARLY <= timezone.localdate()]


def set_deadlines() -> None:
    """Gives a deadline to every existing copy that has none."""
    for copy in copies().keys() - deadlines().keys():
        _set_deadline(copy, latest_deadline())


def catch_up() -> None:
    """Sets the deadlines that were missed: the deletion was on another server, or the copy was still being made."""
    note = backups.ensure_folder(backups.notes_folder()) / "last-deletion"
    seen = note.read_text(encoding="utf-8") if note.exists() else None
    deletion = str(DailyJob.objects.filter(name=DailyJob.ERASE).values_list("tried_at", flat=True).first() or "")
    known, latest = deadlines(), latest_deadline()
    for copy, made_at in copies().items():
        if copy in known:
            if known[copy] > latest:  # the clock was ahead when it was set
                _set_deadline(copy, latest)
        elif seen is not None and deletion != seen:
            # There may have been several deletions. All that is known of the first is that it came after the copy.
            _set_deadline(copy, timezone.localdate(min(made_at, timezone.now())) + LONGEST)
        elif copy.name.startswith("before-") or (seen is None and deletion):  # it was copied in from elsewhere
            _set_deadline(copy, latest)
    if deletion != seen:
        note.write_text(deletion, encoding="utf-8")


def delete_expired() -> None:
    """Deletes expired copies, but keeps the last undamaged one until a new backup has been made."""
    clear_abandoned(backups.backups_folder())
    if due := expired():
        made_at = copies()
        best_first = sorted(made_at, key=lambda copy: (copy not in due, made_at[copy]), reverse=True)
        if kept := next(filter(backups.migrations_if_whole, best_first), None):
            for copy in set(due) - {kept}:
                for file in reversed(backups.with_companions(copy)):
                    file.unlink(missing_ok=True)
    for note in backups.notes_folder().glob(DEADLINES):
        if not (backups.backups_folder() / note.name.split("_", 2)[2]).exists():
            note.unlink(missing_ok=True)


def _set_deadline(copy: Path, deadline: date) -> None:
    (backups.ensure_folder(backups.notes_folder()) / f"delete-by_{deadline.isoformat()}_{copy.name}").touch()
