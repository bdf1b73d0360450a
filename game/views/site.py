"""Pages that belong to no world."""

import logging
from datetime import timedelta

from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from game import pictures
from game.accounts.limits import Limit
from game.models import Player, Season
from game.roles import ROLES
from game.views.access import listed_worlds

logger = logging.getLogger(__name__)


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    in_progress = Player.objects.filter(account_id=request.user.pk or 0, ending="")
    runs = {run.world_id: run for run in in_progress}
    worlds = listed_worlds(request)
    contests = set(Season.objects.open().contests().filter(world__in=worlds).values_list("world_id", flat=True))
    shown = [(world, runs.get(world.pk)) for world in sorted(worlds, key=lambda world: world.pk not in contests)]
    context = {
        "class_worlds": [pair for pair in shown if pair[0].classroom],
        "public_worlds": [pair for pair in shown if not pair[0].classroom],
        "contests": contests,
        "roles": ROLES.values(),
    }
    return render(request, "home.html", context)


@require_safe
def credits_page(request: HttpRequest) -> HttpResponse:
    by_artist: dict[str, list[str]] = {}
    for name, artist in pictures.artists().items():
        by_artist.setdefault(artist.replace("-", " ").title(), []).append(name)
    return render(request, "credits.html", {"by_artist": sorted(by_artist.items())})


@require_safe
def healthz(request: HttpRequest) -> HttpResponse:
    try:
        # A write, because reading still works on a full disk.
        Limit("health checks", "", 0, timedelta(minutes=1)).count_one()
    except Error as error:
        logger.error("Health check failed: %s", error)
        return HttpResponse("The database cannot be written to.\n", "text/plain", status=503)
    return HttpResponse("ok\n", "text/plain")
