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
    """The language that the reader chose, or blank. It is stored on the account, or before login in a cookie."""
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
    """Uses the language of the page's class, unless the reader chose one. A pupil may be in several classes."""
    if code and not own_choice(request) and (code := languages.offered(code)):
        translation.activate(code)


def adopt_language_cookie(request: HttpRequest, response: HttpResponse, account: Account) -> None:
    """Copies a language chosen before login to an account that has none. The cookie goes, as computers are shared."""
    if settings.LANGUAGE_COOKIE_NAME in request.COOKIES:
        chosen = languages.offered(request.COOKIES[settings.LANGUAGE_COOKIE_NAME])
        Account.objects.filter(pk=account.pk, language="").update(language=chosen)
        response.delete_cookie(settings.LANGUAGE_COOKIE_NAME)


def switch(request: HttpRequest) -> HttpResponse:
    """Stores the posted `language`. A blank one clears the choice."""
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
    """Prefers the Referer to `next`, because htmx turns change the address without redrawing the language form."""
    wishes = (request.headers.get("Referer", ""), request.POST.get("next", ""))
    return next((url for url in wishes if url_has_allowed_host_and_scheme(url, request.get_host())), "/")


def use_class_language(classroom: Classroom) -> None:
    """The projector is read by the class, whatever language the teacher has chosen for their own pages."""
    if code := languages.offered(classroom.language):
        translation.activate(code)
