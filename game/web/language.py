"""Which language a request is answered in, and the switch that every page has."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils import translation
from django.utils.http import url_has_allowed_host_and_scheme

from game import languages
from game.models import Account, Classroom


def own_choice(request: HttpRequest) -> str:
    """An account keeps its own. Before logging in, it lasts until the browser is closed."""
    if isinstance(request.user, Account):
        return languages.offered(request.user.language)
    return languages.offered(request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME))


def of_browser(request: HttpRequest) -> str:
    return languages.of_browser(request.META.get("HTTP_ACCEPT_LANGUAGE", ""))


def in_the_readers_language(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[..., HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        of_class = languages.offered(getattr(request.user, "class_language", ""))
        with translation.override(own_choice(request) or of_class or of_browser(request)):
            response = get_response(request)
            response.headers.setdefault("Content-Language", languages.current())
        return response

    return middleware


def follow_class(request: HttpRequest, code: str | None) -> None:
    """For a page that belongs to one class, since its reader may be in several, or in none yet."""
    if code and not own_choice(request) and (code := languages.offered(code)):
        translation.activate(code)


def carry_choice_in(request: HttpRequest, response: HttpResponse, account: Account) -> None:
    """What was chosen before logging in goes to an account that has no choice yet, and not to the next pupil."""
    if settings.LANGUAGE_COOKIE_NAME in request.COOKIES:
        chosen = languages.offered(request.COOKIES[settings.LANGUAGE_COOKIE_NAME])
        Account.objects.filter(pk=account.pk, language="").update(language=chosen)
        response.delete_cookie(settings.LANGUAGE_COOKIE_NAME)


def switch(request: HttpRequest) -> HttpResponse:
    """A blank `language` takes the choice back."""
    posted = request.POST.get("language")
    chosen = languages.offered(posted)
    if not chosen and posted != "":
        return render(request, "web/language.html", {"is_unknown": posted is not None, "chosen": own_choice(request)})
    response = HttpResponseRedirect(_way_back(request))
    if isinstance(request.user, Account):
        Account.objects.filter(pk=request.user.pk).update(language=chosen)
    else:
        response.set_cookie(
            settings.LANGUAGE_COOKIE_NAME, chosen, secure=request.is_secure(), httponly=True, samesite="Lax"
        )
    return response


def _way_back(request: HttpRequest) -> str:
    """The address bar comes first, since in-page turns change it and leave the switch as it was drawn."""
    wishes = (request.headers.get("Referer", ""), request.POST.get("next", ""))
    return next((url for url in wishes if url_has_allowed_host_and_scheme(url, request.get_host())), "/")


def use_class_language(classroom: Classroom) -> None:
    """The projector is read by the class, whatever language the teacher has chosen for their own pages."""
    if code := languages.offered(classroom.language):
        translation.activate(code)
