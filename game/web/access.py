"""The look-ups behind every page. What a viewer may not see is a 404, the same as what does not exist."""

from typing import cast
from urllib.parse import urlsplit

from django.conf import settings
from django.http import Http404, HttpRequest
from django.http.request import split_domain_port, validate_host
from django.shortcuts import get_object_or_404

from game.accounts import strangers
from game.models import Account, Classroom, Membership, Player, World
from game.models.classroom import Archived, Removed
from game.turns import StoredRun
from game.turns.worlds import open_to_pupil
from game.web.language import follow_class

OWN_ADDRESSES = {"127.0.0.1", "::1", "::ffff:127.0.0.1"}
OWN_NAMES = [".localhost", "127.0.0.1", "[::1]"]
PROXY_HEADERS = ("HTTP_X_FORWARDED_", "HTTP_FORWARDED", "HTTP_X_REAL_IP", "HTTP_VIA")


class Request(HttpRequest):
    """For annotations: the gatekeeper adds this."""

    htmx: bool


def account_of(request: HttpRequest) -> Account:
    """For views that require a login."""
    return cast(Account, request.user)


def world_or_404(request: HttpRequest, slug: str) -> World:
    world = open_to_pupil(slug, request.user.pk)
    if not world and (request.user.is_staff or request.user.is_superuser):
        world = World.objects.open_to(request.user).select_related("classroom").filter(slug=slug).first()
    if not world:
        refuse_former_pupil(request, worlds__slug=slug)
        raise Http404
    if world.classroom and not request.user.is_staff:
        follow_class(request, world.classroom.language)
    return world


def run_or_404(request: HttpRequest, run_id: int, teachers_too: bool = False) -> StoredRun:
    try:
        run = StoredRun(run_id, account_of(request))
    except Player.DoesNotExist:
        refuse_former_pupil(request, worlds__players=run_id, worlds__players__account=request.user.pk)
        raise Http404 from None
    if not run.is_own and not teachers_too:
        raise Http404
    if not run.viewer_teaches:
        follow_class(request, run.class_language)
    return run


def class_or_404(request: HttpRequest, class_id: int) -> Classroom:
    return get_object_or_404(Classroom.objects.taught_by(account_of(request)), pk=class_id)


def refuse_former_pupil(request: HttpRequest, **which_class: object) -> None:
    """Somebody whose class has finished, or who was removed from it, is told so. Anybody else gets a 404."""
    classes = Classroom.objects.filter(**which_class)
    if place := Membership.objects.filter(account=request.user.pk or 0, classroom__in=classes).first():
        if place.removed:
            raise Removed
        if place.classroom.archived_at:
            raise Archived(place.classroom_id)


def is_on_this_machine(request: HttpRequest) -> bool:
    """Whether the browser runs on the server's own computer.

    A proxy there connects as such a browser does, so any sign of one means no. Headers can count only against it,
    so that forging them gains nothing.
    """
    hosts = [request.get_host(), *([urlsplit(settings.SITE_URL).netloc] if settings.SITE_URL else [])]
    has_proxy = (
        settings.TRUST_PROXY
        or not all(validate_host(split_domain_port(host)[0], OWN_NAMES) for host in hosts)
        or any(name.startswith(PROXY_HEADERS) for name in request.META)
        # HTTP/1.0, in granian's words. No browser speaks it, but an nginx that adds no header of its own does.
        or getattr(request, "scope", {}).get("http_version") == "1"
    )
    return request.META.get("REMOTE_ADDR") in OWN_ADDRESSES and not has_proxy


def admits_strangers(request: HttpRequest) -> bool:
    """Whether this browser can sign up with no class code, and read boards with no login."""
    return (settings.CLASSES_ONLY is None and is_on_this_machine(request)) or strangers.are_welcome()
