"""Middleware that answers the exceptions which any view may raise."""

from typing import Any, cast

from django.contrib import messages
from django.core.exceptions import ObjectDoesNotExist
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRefresh

from game.models import Classroom, Player, Practice, Raid, World
from game.models.classroom import Archived, Removed
from game.web.access import Request, account_of
from game.web.errors import plain_error
from game.web.redirects import page_above
from game.web.tickets import Repeated

NAMED_IN_ADDRESSES: dict[str, tuple[Any, str]] = {
    "slug": (World, "slug"),
    "run_id": (Player, "pk"),
    "raid_id": (Raid, "pk"),
    "practice_id": (Practice, "pk"),
    "class_id": (Classroom, "pk"),
}


class ExplainRefusals(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Archived | Removed) and cast(Request, request).htmx:
            return HttpResponseClientRefresh()  # so that the whole page goes, and stops polling
        if isinstance(error, Archived):
            taught = Classroom.objects.taught_by(account_of(request)).filter(pk=error.class_id).first()
            return render(request, "web/class_archived.html", {"taught": taught})
        if isinstance(error, Removed):
            return render(request, "web/removed_from_class.html", status=404)
        if isinstance(error, Repeated):
            messages.info(request, _("That was sent twice, and done once."))
            is_admin = request.path.startswith("/admin/")
            return HttpResponseRedirect(request.path if is_admin else page_above(request.path))
        if isinstance(error, ObjectDoesNotExist) and _has_just_been_deleted(request):
            return plain_error("not_found", request)
        return None


def _has_just_been_deleted(request: HttpRequest) -> bool:
    """Whether what the address names went between two of the request's queries. Any other missing row is a fault."""
    named = request.resolver_match.kwargs if request.resolver_match else {}
    return any(
        not model.objects.filter(**{field: named[name]}).exists()
        for name, (model, field) in NAMED_IN_ADDRESSES.items()
        if name in named
    )
