"""Middleware that applies to every request, whichever view answers it."""

from collections.abc import Callable
from typing import cast

from django.conf import settings
from django.contrib.auth.middleware import AuthenticationMiddleware, get_user
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port, validate_host
from django.http.response import HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django_htmx.http import HttpResponseClientRedirect

from game.files.downloads import LargeFile, LastingFile
from game.web import addresses
from game.web.access import Request
from game.web.errors import early_error
from game.web.reach import THIS_COMPUTER
from game.web.request_size import declared_length, most_bytes_for

Handler = Callable[[HttpRequest], HttpResponse]

ACCOUNT = "game.account"  # in the WSGI environment, where `front.py` reads it
POLICY = "default-src 'self'; base-uri 'none'; object-src 'none'; form-action 'self'; frame-ancestors 'none'"


def gatekeeper(get_response: Handler) -> Callable[[Request], HttpResponse]:
    """Refuses closed networks, unknown hosts and oversized requests before anything reads them."""

    def middleware(request: Request) -> HttpResponse:
        if not _is_on_an_open_network(request):
            return early_error(request, "closed_network")
        if not _is_known_host(request):
            return early_error(request, "unknown_host")
        if declared_length(request) > most_bytes_for(request):
            return early_error(request, "too_large")
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            return early_error(request, "bad_request")  # PostgreSQL cannot even search for this character
        request.htmx = "HTTP_HX_REQUEST" in request.META
        return get_response(request)

    return middleware


def _is_on_an_open_network(request: HttpRequest) -> bool:
    """The server listens on all of a laptop's networks at once, so those that were not opened are refused here."""
    only_at, peer = settings.REACH.only_at, request.META.get("REMOTE_ADDR", "")
    return not only_at or peer == THIS_COMPUTER or addresses.own_address_for(peer) in only_at


def _is_known_host(request: HttpRequest) -> bool:
    try:
        host, _ = split_domain_port(request.get_host())
    except DisallowedHost:
        return False
    # On a LAN any private address is accepted, since a virtual machine is reached at its host's address.
    return (
        not settings.REACH.lan or addresses.is_local_network_address(host) or validate_host(host, settings.SITE_HOSTS)
    )


def private_pages(get_response: Handler) -> Callable[[Request], HttpResponse]:
    """Sets the Content-Security-Policy, forbids caching, and makes htmx follow a redirect as a full page load."""

    def middleware(request: Request) -> HttpResponse:
        response = get_response(request)
        if response.status_code == 302 and request.htmx:
            redirect, response = response, HttpResponseClientRedirect(response["Location"])
            response.cookies = redirect.cookies
        # Back after logging out must show nothing.
        response["Cache-Control"] = response.CACHING if isinstance(response, LastingFile) else "no-store"
        response["Content-Security-Policy"] = _policy_for(request)
        return response

    return middleware


def _policy_for(request: HttpRequest) -> str:
    """Browsers apply `form-action` to redirects too, and a provider may send people on to another host of its own."""
    if not vars(request).get("offers_school_sign_in"):
        return POLICY
    return POLICY.replace("form-action 'self'", f"form-action 'self' https: {settings.OIDC.origin}")


class CompressPages(GZipMiddleware):
    """Compresses static files and whole pages. An in-page turn is too small to be worth the CPU."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        is_packed = isinstance(response, LargeFile | LastingFile) or response.get("Content-Type") == "application/zip"
        if response.status_code != 200 or cast(Request, request).htmx or is_packed:
            return response
        return super().process_response(request, response)


class FindAccount(AuthenticationMiddleware):
    """Loads the user eagerly: every page needs their language, and Django's lazy object slows each access."""

    def process_request(self, request: HttpRequest) -> None:
        request.user = get_user(request)
        request.META[ACCOUNT] = request.user.pk
