"""What follows every login, whichever page it came from."""

from collections.abc import Callable
from typing import Any

from django.contrib.auth import user_logged_in
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse

from game.accounts import known_browsers
from game.accounts.staff_https import EXPOSED, is_exposed
from game.models import Account
from game.web.language import carry_choice_in
from game.web.redirects import expect_arrival


@receiver(user_logged_in)
def note_login(request: HttpRequest, user: Account, **kwargs: Any) -> None:
    vars(request)["just_logged_in"] = user


def after_logging_in(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Middleware, since there are five ways in."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if account := vars(request).get("just_logged_in"):
            known_browsers.remember(request, response, account)
            carry_choice_in(request, response, account)
            if is_exposed(request):
                request.session[EXPOSED] = True
            if request.POST.get("next") or request.GET.get("next"):
                expect_arrival(request)
        return response

    return middleware
