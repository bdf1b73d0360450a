"""The owner's page: how the site's data is, and who can reach it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from game.views.teach.common import owner_only


@owner_only
@require_safe
def site_page(request: HttpRequest) -> HttpResponse:
    return render(request, "owner/site.html")
