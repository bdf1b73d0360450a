"""Error pages. They make no query, so they still work when the database does not."""

import sys
from collections.abc import Callable

from django.db import DatabaseError, InterfaceError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import translation
from django.utils.http import escape_leading_slashes
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from game.web.language import of_browser

ERRORS = {
    "bad_request": (
        400,
        "uncertainty",
        gettext_noop("That request made no sense"),
        gettext_noop("Nothing was changed. Go back and try again."),
    ),
    "unknown_host": (
        400,
        "direction-signs",
        gettext_noop("The game does not answer to this address"),
        gettext_noop(
            "Use the address that your teacher gave you. Whoever runs the site can add this one to RPGSITE_HOSTS."
        ),
    ),
    "closed_network": (
        403,
        "padlock",
        gettext_noop("The game is not open on this network"),
        gettext_noop("Join the network that your teacher told you to use."),
    ),
    "forbidden": (
        403,
        "padlock",
        gettext_noop("This door is locked"),
        gettext_noop("Your account is not allowed to open this page."),
    ),
    "old_form": (
        403,
        "hourglass",
        gettext_noop("That page had gone stale"),
        gettext_noop(
            "Somebody has logged in or out since it was opened, or cookies are switched off. Nothing was changed."
        ),
    ),
    "not_found": (
        404,
        "tumbleweed",
        gettext_noop("Nothing here…"),
        gettext_noop("This page does not exist, or it belongs to somebody else."),
    ),
    "half_sent": (
        408,
        "hourglass",
        gettext_noop("Only part of that arrived"),
        gettext_noop("Nothing was changed. Check the connection, go back and try again."),
    ),
    "too_many": (
        429,
        "hourglass",
        gettext_noop("One thing at a time"),
        gettext_noop("Your account is already waiting for a great many pages. Try again when they have come."),
    ),
    "too_large": (
        413,
        "knapsack",
        gettext_noop("That is too much to carry"),
        gettext_noop(
            "Nothing was changed. A sheet can be up to 5 MB, a picture 20 MB, a sound 10 MB, and a file of questions "
            "with their pictures 100 MB."
        ),
    ),
    "too_long": (
        413,
        "knapsack",
        gettext_noop("That is too much to carry"),
        gettext_noop("Nothing was changed. What was typed is far too long. Go back and shorten it."),
    ),
    "fault": (
        500,
        "knocked-out-stars",
        gettext_noop("Something went wrong"),
        gettext_noop("It was not your fault. Try again in a moment."),
    ),
    "storage": (
        503,
        "hourglass",
        gettext_noop("The game cannot save just now"),
        gettext_noop("Every turn that you have seen is safe. Wait a moment and reload, or tell your teacher."),
    ),
}


def plain_error(kind: str, request: HttpRequest | None = None, again: str = "") -> HttpResponse:
    status, picture, title, text = ERRORS[kind]
    reader = getattr(request, "user", None)  # for their reading aids
    context = {"picture": picture, "title": _(title), "text": _(text), "again": again, "user": reader}
    return HttpResponse(
        render_to_string("web/error.html", context), status=status, headers={"Cache-Control": "no-store"}
    )


def early_error(request: HttpRequest, kind: str) -> HttpResponse:
    """An error page in the browser's language, for a request that is refused before its user is loaded."""
    with translation.override(of_browser(request)):
        return plain_error(kind)


def handler(kind: str) -> Callable[[HttpRequest, Exception], HttpResponse]:
    return lambda request, exception: plain_error(kind, request)


def old_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    if request.path == reverse("logout"):
        return HttpResponseRedirect(request.path)  # that page asks the current user, if any, to confirm
    return plain_error("old_form", request, again=escape_leading_slashes(request.get_full_path()))


def server_error(request: HttpRequest) -> HttpResponse:
    return plain_error("storage" if isinstance(sys.exception(), DatabaseError | InterfaceError) else "fault", request)
