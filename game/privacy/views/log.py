"""The owner's log of who reset, merged, downloaded or deleted."""

from itertools import groupby
from operator import attrgetter

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from game.models import Account, AuditEntry
from game.web.responses import page_of
from game.web.teacher_access import owner_only

ACTIONS_A_PAGE = 50


@owner_only
@require_safe
def log_page(request: HttpRequest) -> HttpResponse:
    """`?name=` keeps what an account did, or had done to it."""
    entries, name = AuditEntry.objects.all(), request.GET.get("name", "").strip()
    if name:
        accounts = Account.objects.matching_name(name)
        entries = entries.filter(Q(actor__in=accounts) | Q(pupil__in=accounts))
    page = page_of(request, entries.order_by("-at").values_list("at", flat=True).distinct(), ACTIONS_A_PAGE)
    shown = entries.filter(at__in=list(page)).select_related("actor", "pupil", "classroom").order_by("-at", "-pk")
    together = groupby(shown, attrgetter("at", "actor_id", "action", "class_number"))
    actions = [list(group)[::-1] for _key, group in together]
    return render(request, "privacy/log.html", {"page": page, "actions": actions, "name": name})
