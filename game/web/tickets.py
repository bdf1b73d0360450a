"""A ticket is a hidden random field that shows whether two posts are the same form sent twice."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.conf import settings
from django.core.exceptions import BadRequest
from django.db import transaction
from django.http import HttpRequest

from game.text import is_id
from game.web.limits import Limit


class Repeated(Exception):
    """This very post has been carried out already."""


def new_ticket() -> str:
    return secrets.token_urlsafe(16)


def ticket_of(request: HttpRequest) -> str:
    if not (ticket := request.POST.get("ticket")):
        raise BadRequest("ticket")
    return f"{request.user.pk}/{ticket}"


def password_marks(request: HttpRequest) -> dict[int, str]:
    """By account id, a hash of each password as it was when the form was opened, from the `was-ID` fields."""
    return {int(name[4:]): mark for name, mark in request.POST.dict().items() if name[:4] == "was-" and is_id(name[4:])}


def refuse_repeat(request: HttpRequest) -> None:
    """An early check, to skip slow work for a repeat. `only_once` is still needed for simultaneous posts."""
    if _times_posted(request).minutes_to_wait():
        raise Repeated


@contextmanager
def only_once(request: HttpRequest) -> Iterator[None]:
    """A transaction that raises Repeated if this ticket and these fields came before. A failed post can be retried."""
    with transaction.atomic():
        if _times_posted(request).count_one() > 1:
            raise Repeated
        yield


def _times_posted(request: HttpRequest) -> Limit:
    post = repr((ticket_of(request), request.path, sorted(request.POST.lists())))
    return Limit("posts", post, 1, timedelta(seconds=settings.SESSION_COOKIE_AGE))
