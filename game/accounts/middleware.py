"""Middleware that runs after every login, whichever view it came from."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.contrib.auth import user_logged_in
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.translation import gettext as _

from game.accounts import known_browsers, unused, ways_in
from game.accounts.school.identities import NEWCOMER
from game.accounts.staff_https import EXPOSED, is_exposed
from game.models import Account
from game.web.access import Request
from game.web.language import adopt_language_cookie

FOLLOWING_NEXT = "arriving"  # in the session, for the one request after a login that had a `next`


@receiver(user_logged_in)
def note_login(request: HttpRequest, user: Account, **kwargs: Any) -> None:
    vars(request)["just_logged_in"] = user
    unused.note_use(user)
    # Django keeps the session if the same person, or nobody, was logged in.
    for key in (ways_in.WAY_IN, ways_in.WITHDRAWALS, NEWCOMER):
        request.session.pop(key, None)


def after_logging_in(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Does what every login needs. It is middleware because several views log people in."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if account := vars(request).get("just_logged_in"):
            if ways_in.way_in(request) == ways_in.PASSWORD:
                known_browsers.remember(request, response, account)
            adopt_language_cookie(request, response, account)
            if is_exposed(request):
                request.session[EXPOSED] = True
            if request.POST.get("next") or request.GET.get("next"):
                request.session[FOLLOWING_NEXT] = True
        return response

    return middleware


def redirect_home_if_next_is_refused(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[Request], HttpResponse]:
    """Redirects home if a login's `next` is refused. On a shared computer, it may be the previous pupil's page."""

    def middleware(request: Request) -> HttpResponse:
        was_sent_on = not request.htmx and request.session.pop(FOLLOWING_NEXT, False)
        response = get_response(request)
        if was_sent_on and request.method == "GET" and response.status_code in (403, 404):
            messages.info(request, _("You are logged in. The page that was open before is not yours, or has gone."))
            return HttpResponseRedirect("/")
        return response

    return middleware
