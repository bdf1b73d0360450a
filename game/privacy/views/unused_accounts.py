"""The owner's list of accounts that have not been used for a year."""

import logging
import sqlite3

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from game.accounts import unused
from game.errors import SetupError
from game.i18n.formats import number
from game.models import Account, SiteOptions
from game.privacy import unused_deletion
from game.text import is_id
from game.upkeep.daily_jobs import fault_in
from game.upkeep.erasing import about_backups
from game.upkeep.troubles import CAUSES
from game.web.access import account_of
from game.web.long_work import long_work, posts
from game.web.responses import page_of
from game.web.teacher_access import owner_only

ACCOUNTS_A_PAGE = 1000

logger = logging.getLogger(__name__)


@long_work(posts(lambda request: "confirmed" in request.POST))
@owner_only
def unused_page(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return _act(request, unused.pupils().filter(pk__in=list(filter(is_id, request.POST.getlist("account")))))
    pupils = unused.pupils().order_by("used_on", "key").prefetch_related("memberships__classroom")
    context = {
        "page": page_of(request, pupils, ACCOUNTS_A_PAGE),
        "teachers": unused.accounts().exclude(pk__in=unused.pupils()).order_by("key"),
        "has_rule": SiteOptions.current().deletes_unused,
        "notice": unused.under_notice(),
    }
    return render(request, "privacy/unused.html", context)


def _act(request: HttpRequest, ticked: QuerySet[Account]) -> HttpResponse:
    if not (count := ticked.count()):
        messages.info(request, _("No unused account was ticked, so nothing was changed."))
    elif "keep" in request.POST:
        ticked.update(used_on=timezone.localdate())
        text = ngettext(
            "{count} account is kept for another year.", "{count} accounts are kept for another year.", count
        )
        messages.success(request, text.format(count=number(count)))
    elif "confirmed" in request.POST:
        _delete(request, ticked)
    else:
        context = {"accounts": ticked.order_by("key"), "about_backups": about_backups()}
        return render(request, "privacy/delete_unused.html", context)
    return redirect("site_unused")


def _delete(request: HttpRequest, ticked: QuerySet[Account]) -> None:
    try:
        count = unused_deletion.delete(ticked, account_of(request))
    except (OSError, sqlite3.Error, SetupError) as error:
        logger.error("No backup could be made before deleting unused accounts: %s", error)
        outcome = _("Nothing was deleted, because no backup could be made first.")
        messages.error(request, f"{outcome} {_(CAUSES[fault_in(error)])}")
    else:
        text = ngettext("{count} account is deleted.", "{count} accounts are deleted.", count)
        messages.success(request, text.format(count=number(count)))


@owner_only
@require_POST
def set_rule(request: HttpRequest) -> HttpResponse:
    SiteOptions.choose(deletes_unused=request.POST.get("rule") == "on")
    unused.renew_notice()
    return redirect("site_unused")
