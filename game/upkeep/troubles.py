"""What the owner should put right, in sentences, the gravest first."""

from collections.abc import Iterator
from datetime import timedelta

from django.db import connection
from django.template.defaultfilters import filesizeformat
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from game.models import DailyJob
from game.upkeep import backups, places, space

OVERDUE_AFTER = timedelta(days=2)
# A laptop that was shut for a week is not at fault, until it has had time to catch up.
CAUGHT_UP_BY = timezone.now() + timedelta(minutes=2)
FAILURES = {
    DailyJob.BACKUP: gettext_noop("The daily backup failed."),
    DailyJob.SESSIONS: gettext_noop("Expired logins could not be cleared."),
    DailyJob.PRUNE: gettext_noop("Old journals could not be cleared."),
}
CAUSES = {
    DailyJob.NO_ROOM: gettext_noop("The disk has too little room. Free some space."),
    DailyJob.DAMAGED: gettext_noop("The database is damaged. Stop the game, and restore the last backup."),
    DailyJob.OTHER: gettext_noop("The server’s output gives the cause."),
}


def troubles() -> list[str]:
    return [*_with_the_jobs(), *(_with_the_disk() if connection.vendor == "sqlite" else ())]


def _with_the_jobs() -> Iterator[str]:
    now, makes_backups = timezone.now(), connection.vendor == "sqlite"
    lately = DailyJob.objects.filter(tried_at__gt=now - OVERDUE_AFTER).in_bulk()
    for name, failure in FAILURES.items():
        if name in lately and lately[name].fault:
            yield f"{_(failure)} {_(CAUSES[lately[name].fault])}"
    if now > CAUGHT_UP_BY and (DailyJob.BACKUP if makes_backups else DailyJob.SESSIONS) not in lately:
        overdue = _("The daily backup is overdue.") if makes_backups else _("The daily jobs are overdue.")
        advice = _("If this lasts, start the game again with “serve”, and read its output.")
        yield f"{overdue} {advice}"


def _with_the_disk() -> Iterator[str]:
    database = backups.database_path().resolve()
    free, wanted = space.free_beside(database), 2 * (space.database_size().whole + space.SPARE)
    if free < wanted:
        text = _("The disk is short of space: {free} is free. Backups need room, so keep at least {wanted} free.")
        yield text.format(free=filesizeformat(free), wanted=filesizeformat(wanted))
    if warning := places.warning_about(database.parent):
        place = _("The game’s data is in an unsafe place.")
        yield f"{place} {warning}"
