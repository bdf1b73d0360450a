"""How a teacher's Pause, Today's world and raid reach a page that is already open."""

import zlib

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from game.frames import draw
from game.models import Classroom
from game.text import is_id
from game.turns import holds
from game.views.access import account_of

SENT = "sent_to_today"  # in the session


@require_safe
def bell(request: HttpRequest) -> HttpResponse:
    """An idle page asks every few seconds, naming its `world` and that world's `class`. After a 204 it stops."""
    if not request.user.is_authenticated or not (classes := holds.classes_of(account_of(request))):
        return HttpResponse(status=204)
    world_id, owner_id = (_id_in(request, name) for name in ("world", "class"))
    hold = holds.hold_on(account_of(request), classes, world_id, owner_id) if world_id else None
    # No class may call a pupil out of another's world.
    calling, raids = [each for each in classes if owner_id in (None, each.pk)], holds.raids_in(classes)
    today = None if raids else news_of_today(request, calling)  # nor away from an invitation
    if hold and hold.instead and request.GET.get("playing"):
        today = hold.instead
    if today and today.world_id != world_id:
        return JsonResponse({"go": _way_to(request, today)})
    if world_id:
        news = {"paused": bool(hold and not hold.instead), "state": hold.reason if hold else ""}
    else:
        news = {"paused": is_paused(classes), "state": state_of(classes)}
    return JsonResponse(news | ({"invitation": invitation(raids)} if raids else {}))


def invitation(raids: list[int]) -> SafeString:
    return draw("raids/invitation.html", {"raids": raids}) if raids else SafeString()


def _id_in(request: HttpRequest, name: str) -> int | None:
    return int(text) if is_id(text := request.GET.get(name, "")) else None


def is_paused(classes: list[Classroom]) -> bool:
    return any(each.wide_pause_until for each in classes)


def state_of(classes: list[Classroom]) -> str:
    """It changes whenever a page that lists the worlds would."""
    switches = sorted((each.pk, each.paused, bool(each.wide_pause_until), holds.today_in(each)) for each in classes)
    return f"{zlib.crc32(repr(switches).encode()):08x}"


def news_of_today(request: HttpRequest, classes: list[Classroom]) -> holds.Today | None:
    """Each Today's world is news once, so that a pupil who has been sent there can still open the home page."""
    today = max(filter(None, map(holds.today_in, classes)), key=lambda each: each.stamp, default=None)
    return today if today and _note_sent(request, today) else None


def send_to(request: HttpRequest, today: holds.Today) -> HttpResponse:
    return redirect(_way_to(request, today))


def _way_to(request: HttpRequest, today: holds.Today) -> str:
    _note_sent(request, today)
    messages.info(request, _("This is today’s world. Any other run of yours is safe."))
    return reverse("world", args=[today.slug])


def _note_sent(request: HttpRequest, today: holds.Today) -> bool:
    if is_news := request.session.get(SENT, 0) < today.stamp:
        request.session[SENT] = today.stamp
    return is_news
