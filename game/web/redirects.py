"""Middleware that leaves nobody at a dead end: after Back, after logging in, or when a thing has just gone."""

import logging
from collections.abc import Callable
from typing import Any, TypeVar

from django.contrib import messages
from django.core.exceptions import ObjectDoesNotExist
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import is_valid_path
from django.utils import translation
from django.utils.http import escape_leading_slashes, url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from game import languages
from game.models.classroom import Archived, Removed
from game.web.access import Request
from game.web.errors import plain_error
from game.web.refusals import archived_notice, removed_notice
from game.web.tickets import Repeated

R = TypeVar("R", bound=HttpResponse)

ANSWER, ARRIVING = "answer", "arriving"  # in the session, each for one request
KEPT_STATUSES = {200, 404, 429}
LARGEST_KEPT = 2_000_000  # bytes

logger = logging.getLogger(__name__)


def never_kept(response: R) -> R:
    """For a page with a secret on it. Sending its form again is harmless."""
    vars(response)["never_kept"] = True
    return response


def expect_arrival(request: HttpRequest) -> None:
    """The next page was asked for before logging in, perhaps by somebody else."""
    request.session[ARRIVING] = True


def on_this_site(wish: str) -> str:
    """The path that a `next` asks for, or else the home page."""
    return wish if wish.startswith("/") and url_has_allowed_host_and_scheme(wish, None) else "/"


def page_above(path: str) -> str:
    """Where the form that posts to this address is."""
    while path != "/":
        path = path.rstrip("/").rpartition("/")[0] + "/"
        match: Any = is_valid_path(path)
        if match and match.url_name in ("class", "teach", "run"):
            return path
    return path


class Onward:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: Request) -> HttpResponse:
        if request.htmx:
            return self.get_response(request)
        answer, arriving = request.session.pop(ANSWER, None), request.session.pop(ARRIVING, False)
        if request.method == "POST":
            return _by_redirect(request, self.get_response(request))
        if answer and answer["path"] == request.get_full_path():
            # It may be in a class's language. A page kept by an earlier release names none.
            translation.activate(answer.get("language", languages.ENGLISH))
            return HttpResponse(answer["page"], status=answer["status"])
        response = self.get_response(request)
        if response.status_code == 405 and request.method == "GET":
            messages.info(
                request, _("That button’s page had been left, so nothing was done. Press it again if you wish.")
            )
            return HttpResponseRedirect(page_above(request.path))
        if arriving and response.status_code in (403, 404):
            messages.info(request, _("You are logged in. The page that was open before is not yours, or has gone."))
            return HttpResponseRedirect("/")
        return response

    def process_exception(self, request: Request, error: Exception) -> HttpResponse | None:
        if isinstance(error, Archived):
            return archived_notice(request, error.class_id)
        if isinstance(error, Removed):
            return removed_notice(request)
        if isinstance(error, Repeated):
            messages.info(request, _("That was sent twice, and done once."))
            return HttpResponseRedirect(
                request.path if request.path.startswith("/admin/") else page_above(request.path)
            )
        if isinstance(error, ObjectDoesNotExist | IntegrityError):
            logger.warning("%s met somebody else's change: %s", request.method, type(error).__name__)
            return plain_error("not_found" if isinstance(error, ObjectDoesNotExist) else "overtaken", request)
        return None


def _by_redirect(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    """A browser cannot go Back to a page that answered a post, so it is sent to fetch that page instead.

    The page waits in the session for that moment. Scripts do not ask for HTML by name, and are answered directly.
    """
    if (
        "text/html" not in request.headers.get("Accept", "")
        or response.status_code not in KEPT_STATUSES
        or not response.get("Content-Type", "").startswith("text/html")
        or hasattr(response, "never_kept")
        or len(response.content) > LARGEST_KEPT
    ):
        return response
    path = request.get_full_path()
    request.session[ANSWER] = {
        "path": path,
        "page": response.content.decode(),
        "status": response.status_code,
        "language": languages.current(),
    }
    return HttpResponseRedirect(escape_leading_slashes(path), status=303)
