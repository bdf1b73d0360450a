"""Where to send a browser: to the `next` that it asked for, or back to the page that a form was on."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import is_valid_path
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _

from game.web.access import Request


def on_this_site(wish: str) -> str:
    """The path that a `next` asks for, or else the home page."""
    return wish if wish.startswith("/") and url_has_allowed_host_and_scheme(wish, None) else "/"


def page_above(path: str) -> str:
    """The page with the form that posts to this address."""
    while path != "/":
        path = path.rstrip("/").rpartition("/")[0] + "/"
        match: Any = is_valid_path(path)
        if match and match.url_name in ("class", "teach", "run"):
            return path
    return path


def back_to_the_form(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[Request], HttpResponse]:
    """Middleware that redirects a GET of a POST-only address, as after Back or a new login, to the form's page."""

    def middleware(request: Request) -> HttpResponse:
        response = get_response(request)
        if response.status_code != 405 or request.method != "GET" or request.htmx:
            return response
        messages.info(request, _("That button’s page had been left, so nothing was done. Press it again if you wish."))
        return HttpResponseRedirect(page_above(request.path))

    return middleware
