"""Decorators and look-ups that keep each teacher to their own classes and worlds."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from game.errors import NotAllowed
from game.models import Account, Answer, Classroom, Membership, World
from game.models.classroom import Archived
from game.web.access import account_of, class_or_404

View = Callable[..., HttpResponse]
R = TypeVar("R", bound=HttpResponseBase)


def teachers_only(view: View) -> View:
    return _only_for(lambda account: account.is_staff, view)


def owner_only(view: Callable[..., R]) -> Callable[..., R]:
    return _only_for(lambda account: account.is_staff and account.is_superuser, view)


def _only_for(is_let_in: Callable[[Account], bool], view: Callable[..., R]) -> Callable[..., R]:
    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: Any) -> R:
        if not is_let_in(account_of(request)):
            raise PermissionDenied
        return view(request, **kwargs)

    return login_required(guarded)


def any_class_view(view: View) -> View:
    """Hands the view its class, live or archived, if the viewer teaches it, and shows any refusal on the class page."""

    @wraps(view)
    def guarded(request: HttpRequest, class_id: int, **kwargs: Any) -> HttpResponse:
        classroom = class_or_404(request, class_id)
        try:
            return view(request, classroom, **kwargs)
        except NotAllowed as refusal:
            messages.error(request, str(refusal))
            return redirect("class", class_id)

    return login_required(guarded)


def class_view(view: View) -> View:
    """Like `any_class_view`, but refuses an archived class."""

    @wraps(view)
    def guarded(request: HttpRequest, classroom: Classroom, **kwargs: Any) -> HttpResponse:
        if classroom.archived_at and request.method != "POST":
            raise Archived(classroom.pk)
        check_live(classroom)
        return view(request, classroom, **kwargs)

    return any_class_view(guarded)


def check_live(classroom: Classroom) -> None:
    if classroom.archived_at:
        raise NotAllowed(_("Nothing was done, because this class is archived. Its lead can bring it back."))


def lead_only(view: View) -> View:
    """Goes under `class_view` or `any_class_view`."""

    @wraps(view)
    def guarded(request: HttpRequest, classroom: Classroom, **kwargs: Any) -> HttpResponse:
        if not classroom.is_led_by(account_of(request)):
            raise PermissionDenied
        return view(request, classroom, **kwargs)

    return guarded


def membership_or_404(classroom: Classroom, account_id: int) -> Membership:
    return get_object_or_404(classroom.memberships.select_related("account"), account_id=account_id)


def answer_or_404(classroom: Classroom, answer_id: int) -> Answer:
    return get_object_or_404(Answer, world__classroom=classroom, pk=answer_id)


def world_view(view: View) -> View:
    """Hands the view its world, if the viewer may edit it."""

    @wraps(view)
    def guarded(request: HttpRequest, slug: str, **kwargs: Any) -> HttpResponse:
        worlds = World.objects.editable_by(account_of(request)).select_related("classroom")
        return view(request, get_object_or_404(worlds, slug=slug), **kwargs)

    return login_required(guarded)
