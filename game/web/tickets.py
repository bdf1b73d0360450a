"""A hidden random field that tells a form sent twice from two forms."""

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
    """Each `was-ID` field holds the mark of that account's password when the form was opened."""
    return {int(name[4:]): mark for name, mark in request.POST.dict().items() if name[:4] == "was-" and is_id(name[4:])}


def refuse_repeat(request: HttpRequest) -> None:
    """Spares a long job its work. `only_once` still decides between two posts that come together."""
    if _times_posted(request).minutes_to_wait():
        raise Repeated


@contextmanager
def only_once(request: HttpRequest) -> Iterator[None]:
    """A transaction, or Repeated if the same ticket has come with the same fields before. A failure uses none up."""
    with transaction.atomic():
        if _times_posted(request).count_one() > 1:
            raise Repeated
        yield


def _times_posted(request: HttpRequest) -> Limit:
    post = repr((ticket_of(request), request.path, sorted(request.POST.lists())))
    return Limit("posts", post, 1, timedelta(seconds=settings.SESSION_COOKIE_AGE))
