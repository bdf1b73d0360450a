"""The owner's page: the state of the database and its backups, and who can reach the site."""

import logging
import sqlite3
from contextlib import ExitStack, suppress
from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.contrib import messages
from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_GET, require_safe

from game.accounts import unused
from game.errors import SetupError
from game.files.downloads import LargeFile
from game.models import AuditEntry, DailyJob, SiteOptions
from game.upkeep import backups, checkup, daily_backups, expiry, second_folder, space
from game.upkeep.daily_jobs import backup_job_name, fault_in
from game.upkeep.network_switch import is_school_server
from game.upkeep.troubles import CAUSES, notice_of_deletion
from game.web.access import account_of
from game.web.lanes import lane
from game.web.long_work import long_work
from game.web.own_computer import is_on_this_machine
from game.web.teacher_access import owner_only

logger = logging.getLogger(__name__)


@lane("school")
@owner_only
@require_safe
def site_page(request: HttpRequest) -> HttpResponse:
    return _site_page(request)


@long_work(lambda request: "daily" not in request.GET)
@owner_only
@require_GET
def download_backup(request: HttpRequest) -> HttpResponseBase:
    """Sends a fresh backup, or the daily backup whose number is in `?daily=`."""
    if not _may_download(request):
        return _nothing_downloaded(request, _("The reason is given under Backups."))
    try:
        with ExitStack() as draft:
            if "daily" not in request.GET:
                name = f"chalk-and-dagger-{timezone.localtime():%Y-%m-%d-%H%M}{backups.ending()}"
                return _download(request, draft.enter_context(backups.checked_backup()), name, draft)
            for each in daily_backups.newest_first():
                if str(each.number) == request.GET["daily"]:
                    return _download(request, each.path, each.path.name, draft)
    except (OSError, sqlite3.Error, SetupError) as error:
        logger.error("A backup could not be downloaded: %s", error)
        # Rendered directly: a flash message is saved in the session, and the disk may have no room for that.
        return _site_page(request, failure=_refusal(_(CAUSES[fault_in(error)])))
    return _nothing_downloaded(request, _("That backup is no longer kept."))


def _download(request: HttpRequest, path: Path, name: str, afterwards: ExitStack) -> LargeFile:
    file = LargeFile(path, name, afterwards)
    with suppress(DatabaseError):  # a backup is needed most when the database cannot be written to
        AuditEntry.objects.record(account_of(request), AuditEntry.Action.BACKUP)
    return file


def _site_page(request: HttpRequest, failure: str = "") -> HttpResponse:
    dailies, deadlines = daily_backups.newest_first(), expiry.deadlines()
    findings = [*checkup.of_the_way_in(request), *checkup.of_the_data()]
    context: dict[str, object] = {
        "failure": failure,
        "troubles": [*(each.text for each in findings if each.verdict == "fault"), *notice_of_deletion()],
        "findings": [each for each in findings if each.verdict != "fault" and is_school_server()],
        "now": timezone.now(),
        "second_folder": second_folder.subfolder() if settings.SECOND_BACKUP_DIR and dailies else "",
        "copied_at": DailyJob.objects.filter(name=backup_job_name(DailyJob.SECOND_BACKUP))
        .values_list("done_at", flat=True)
        .first(),
        "size": space.database_size(),
        "free": space.free_beside(backups.database_path().resolve()) if backups.is_sqlite() else None,
        "done": dict(DailyJob.objects.values_list("name", "done_at")),
        "prune_after": settings.PRUNE_AFTER_DAYS,
        "kept": daily_backups.KEPT,
        "folder": backups.backups_folder(),
        "backups": [(each, deadlines.get(each.path)) for each in dailies],
        "contact": SiteOptions.current().contact,
        "unused": unused.pupils().count(),
        "may_download": _may_download(request),
    }
    if dailies:
        last = dailies[0]
        context |= {
            "last": last,
            "is_up_to_date": not last.rest and daily_backups.holds_everything(last),  # too slow to ask of a large site
            "minutes": (last.rest + daily_backups.LOOK_EVERY) // timedelta(minutes=1),
        }
    return render(request, "upkeep/site.html", context, status=503 if failure else 200)


def _may_download(request: HttpRequest) -> bool:
    """A backup holds password hashes, which must not cross a network unencrypted."""
    return request.is_secure() or is_on_this_machine(request)


def _nothing_downloaded(request: HttpRequest, reason: str) -> HttpResponse:
    messages.error(request, _refusal(reason))
    return redirect("site")


def _refusal(reason: str) -> str:
    outcome = _("Nothing was downloaded.")
    return f"{outcome} {reason}"
