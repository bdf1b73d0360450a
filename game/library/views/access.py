"""The look-ups behind the library's pages. A topic that a teacher may not read is a 404."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from game.library.topic_forms import SITE
from game.models import Account, Classroom, Topic
from game.text import is_id
from game.web.access import account_of
from game.web.teacher_access import View, teachers_only


def topic_view(view: View) -> View:
    """Hands the view its topic, if the viewer may read it."""

    @wraps(view)
    def guarded(request: HttpRequest, topic_id: int, **kwargs: Any) -> HttpResponse:
        topics = Topic.objects.readable_by(account_of(request)).select_related("owner")
        return view(request, get_object_or_404(topics, pk=topic_id), **kwargs)

    return teachers_only(guarded)


def can_edit(teacher: Account, topic: Topic) -> bool:
    return Topic.objects.editable_by(teacher).filter(pk=topic.pk).exists()


def owns(teacher: Account, topic: Topic) -> bool:
    return topic.is_owned_by(teacher)


def only_if(may: Callable[[Account, Topic], bool]) -> Callable[[View], View]:
    """Goes under `topic_view`."""

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, topic: Topic, **kwargs: Any) -> HttpResponse:
            require(may(account_of(request), topic))
            return view(request, topic, **kwargs)

        return guarded

    return decorate


def require(is_allowed: bool) -> None:
    if not is_allowed:
        raise PermissionDenied


def id_in(request: HttpRequest, name: str) -> int | None:
    """None if the address has no such parameter."""
    if (text := request.GET.get(name)) is None:
        return None
    if not is_id(text):
        raise Http404
    return int(text)


def plans_named(request: HttpRequest) -> list[Classroom | None]:
    """The class that the address names, if it names one. None stands for the site."""
    teacher = account_of(request)
    if request.GET.get("class") == SITE and teacher.is_superuser:
        return [None]
    class_id = id_in(request, "class")
    return [] if class_id is None else [get_object_or_404(Classroom.objects.taught_by(teacher), pk=class_id)]


def library_for(teacher: Account, plans: list[Classroom | None]) -> Account | None:
    """Whose library a new topic goes to. The site's owner works in the lead's, in a class that is not their own."""
    for classroom in plans:
        if not classroom or not Classroom.objects.led_or_shared_by(teacher).filter(pk=classroom.pk).exists():
            return classroom.teacher if classroom else None
    return teacher
