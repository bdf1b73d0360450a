"""What the owner should put right, in sentences, the gravest first."""

from collections.abc import Iterator
from datetime import timedelta

from django.template.defaultfilters import filesizeformat
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from game.accounts import unused
from game.i18n.formats import number, when
from game.models import DailyJob
from game.upkeep import backups, expiry, places, postgres_backups, space
from game.upkeep.daily_jobs import backup_job_name

OVERDUE_AFTER, WIPED_WITHIN = timedelta(days=2), timedelta(minutes=15)
# Nothing counts as overdue just after a start, since a laptop that was shut needs time to catch up.
CAUGHT_UP_BY = timezone.now() + timedelta(minutes=2)
FAILURES = {
    DailyJob.BACKUP: gettext_noop("The daily backup failed."),
    DailyJob.FILES: gettext_noop("Pictures and sounds that nothing uses could not be deleted."),
    DailyJob.SESSIONS: gettext_noop("Expired logins could not be cleared."),
    DailyJob.PRUNE: gettext_noop("Old journals could not be cleared."),
    DailyJob.UNUSED: gettext_noop("Unused accounts could not be deleted."),
    DailyJob.SECOND_BACKUP: gettext_noop("The backups could not be copied to the second folder."),
}
CAUSES = {
    DailyJob.NO_ROOM: gettext_noop("The disk has too little room. Free some space."),
    DailyJob.DAMAGED: gettext_noop("The database is damaged. Stop the game, and restore the last backup."),
    DailyJob.NO_PROGRAMS: gettext_noop(
        "No backups can be made. Install PostgreSQL’s programs pg_dump, pg_restore and psql on the game’s server."
    ),
    DailyJob.OTHER: gettext_noop("The server’s output gives the cause."),
}


def troubles() -> list[str]:
    """Those that are quick to find. The Teach page shows only the first, and a warning of deletion must be seen."""
    return [*notice_of_deletion(), *with_jobs(), *with_the_disk()]


def with_jobs(expects_a_backup: bool = True) -> list[str]:
    found = [*_job_troubles(expects_a_backup), *_erasing_troubles()]
    return list(dict.fromkeys(found))  # several servers may have failed alike


def _job_troubles(expects_a_backup: bool) -> Iterator[str]:
    now = timezone.now()
    if not backups.is_sqlite() and not postgres_backups.has_programs():
        yield _(CAUSES[DailyJob.NO_PROGRAMS])
    lately = DailyJob.objects.filter(tried_at__gt=now - OVERDUE_AFTER).order_by("name").in_bulk()
    for name, job in lately.items():
        if job.fault == DailyJob.NO_PROGRAMS:
            yield _(CAUSES[job.fault])
        elif job.fault == DailyJob.OTHER and name.startswith(DailyJob.SECOND_BACKUP):
            advice = _("Check that it is connected, and that the game may write to it.")
            yield f"{_(FAILURES[DailyJob.SECOND_BACKUP])} {advice} {_(CAUSES[job.fault])}"
        elif job.fault:
            yield f"{_(FAILURES[name.partition(' ')[0]])} {_(CAUSES[job.fault])}"
    if expects_a_backup and now > CAUGHT_UP_BY and backup_job_name() not in lately:
        overdue = _("The daily backup is overdue.")
        advice = _("If this lasts, start the game again with “serve”, and read its output.")
        yield f"{overdue} {advice}"


def _erasing_troubles() -> Iterator[str]:
    if timezone.now() <= CAUGHT_UP_BY:
        return
    if any(deadline <= timezone.localdate() for deadline in expiry.deadlines().values()):
        yield _("A backup that holds deleted data is past its date. It will go as soon as a new one has been made.")
    if DailyJob.objects.filter(name=DailyJob.ERASE, done_at=None, tried_at__lt=timezone.now() - WIPED_WITHIN).exists():
        yield _("Deleted data has not been wiped from the database’s files yet. The game will keep trying.")


def notice_of_deletion() -> Iterator[str]:
    if notice := unused.under_notice():
        text = ngettext(
            "{count} unused account will be deleted on {day}, unless you keep it or somebody logs in to it.",
            "{count} unused accounts will be deleted on {day}, unless you keep them or somebody logs in to them.",
            count := notice[0].count(),
        )
        yield text.format(count=number(count), day=when(notice[1], "date"))


def with_the_disk() -> Iterator[str]:
    database = backups.beside_the_data()
    free, wanted = space.free_beside(database), 2 * (space.database_size().whole + space.SPARE)
    if free < wanted:
        text = _("The disk is short of space: {free} is free. Backups need room, so keep at least {wanted} free.")
        yield text.format(free=filesizeformat(free), wanted=filesizeformat(wanted))
    if backups.is_sqlite() and (warning := places.warning_about(database.parent)):
        place = _("The game’s data is in an unsafe place.")
        yield f"{place} {warning}"
