"""Middleware that answers the exceptions which any view may raise."""

from typing import cast

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRefresh

from game.models import Classroom, Player, Practice, Raid, Season, Starter, World
from game.models.classroom import Archived, Removed
from game.web.access import Request, account_of
from game.web.errors import plain_error
from game.web.redirects import page_above
from game.web.tickets import Repeated

# What a teacher can delete between two of a request's queries. Any other missing row is a fault.
JUST_DELETED = tuple(each.DoesNotExist for each in (Classroom, World, Season, Player, Raid, Starter, Practice))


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
        if isinstance(error, JUST_DELETED):
            return plain_error("not_found", request)
        return None
