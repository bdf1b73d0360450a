"""The look-ups behind every page. What a viewer may not see is a 404, the same as what does not exist."""

from typing import cast

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from game.models import Account, Classroom, Membership, Player, World
from game.models.classroom import Archived, Removed
from game.turns.loading import StoredRun
from game.turns.worlds import open_to_pupil
from game.web.language import follow_class


class Request(HttpRequest):
    """For type annotations. The `gatekeeper` middleware adds `htmx` to each request."""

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
