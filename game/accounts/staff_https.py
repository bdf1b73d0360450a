"""Keeps teachers' passwords, sessions and invitation links off a network where others could read them."""

from collections.abc import Callable
from urllib.parse import urlencode

from django.conf import settings
from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse

from game.accounts import invitations
from game.accounts.lockouts import LONGEST_TYPED
from game.models import Account
from game.text import tidy
from game.web import addresses
from game.web.own_computer import OWN_ADDRESSES, is_on_this_machine

STAFF_PAGES, INVITATIONS, LOG_IN = ("/teach/", "/admin/"), "/invite/", "/accounts/login/"
EXPOSED = "exposed"  # a session key, set if the login crossed a network unencrypted


def is_exposed(request: HttpRequest) -> bool:
    """Whether the request crossed a network unencrypted. Behind a proxy, encryption is left to the proxy."""
    if settings.TRUST_PROXY or request.is_secure():
        return False
    if settings.REACH.https_port:
        return not is_on_this_machine(request)
    return request.META.get("REMOTE_ADDR") not in OWN_ADDRESSES


def https_address(request: HttpRequest, path: str) -> str:
    """Empty if the site has no HTTPS of its own."""
    return addresses.for_staff(request.build_absolute_uri(path), settings.REACH) if settings.REACH.https_port else ""


def keep_staff_on_https(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[..., HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        exposed = is_exposed(request)
        if request.user.is_staff and (exposed or request.session.get(EXPOSED)):  # as when a pupil is made a teacher
            logout(request)
        return (exposed and _turn_away(request)) or get_response(request)

    return middleware


def _turn_away(request: HttpRequest) -> HttpResponse | None:
    if request.path.startswith(INVITATIONS):
        invitations.cancel(request.path.removeprefix(INVITATIONS).strip("/"))
        return explain(request, "invitation")
    if request.path.startswith(STAFF_PAGES):
        return _send_on(request, request.get_full_path() if request.method == "GET" else reverse("teach"))
    if request.path == LOG_IN:
        fields = request.POST if request.method == "POST" else request.GET
        name = tidy(fields.get("username", ""))[:LONGEST_TYPED]  # as the form will read it
        if name and (account := Account.objects.named(name)) and account.is_staff:
            # The password is not even checked, so that this page is of no use for guessing it.
            if request.method == "POST":
                return explain(request, "password")
            return _send_on(request, f"{LOG_IN}?{urlencode({'username': name, 'next': fields.get('next', '')})}")
    return None


def _send_on(request: HttpRequest, path: str) -> HttpResponse:
    address = https_address(request, path)
    return HttpResponseRedirect(address) if address else explain(request, "")


def explain(request: HttpRequest, exposed: str) -> HttpResponse:
    onward = https_address(request, reverse("password" if exposed == "password" else "teach"))
    return render(request, "accounts/needs_https.html", {"exposed": exposed, "onward": onward}, status=403)
