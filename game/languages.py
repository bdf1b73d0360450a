"""The languages on offer, and the one that is active. It stays at the top level because a migration imports it."""

import re
from collections.abc import Callable, Iterator
from typing import TypeVar

from django.apps import apps
from django.conf import settings
from django.utils import translation

T = TypeVar("T")

ENGLISH = "en"
# Django's own reading of Accept-Language cannot fall back on a language other than LANGUAGE_CODE.
WISH = re.compile(r"(?:^|,)\s*([a-zA-Z0-9-]+)\s*(?:;\s*q=([01](?:\.[0-9]*)?)\s*)?(?=,|$)")
LONGEST_HEADER = 500


def choices() -> list[tuple[str, str]]:
    """Each code, with the language's name for itself."""
    return settings.LANGUAGES


def codes() -> list[str]:
    return [code for code, _name in settings.LANGUAGES]


def offered(code: str | None) -> str:
    """The offered language that matches `code`, such as `de` for `de-AT`. Blank if there is none."""
    try:
        return translation.get_supported_language_variant(code.lower()) if code else ""
    except LookupError:
        return ""


def of_browser(accept_language: str) -> str:
    """The first offered language in an Accept-Language header, or else the site's own language."""
    wishes = [(code, float(weight or 1)) for code, weight in WISH.findall(accept_language[:LONGEST_HEADER])]
    wishes.sort(key=lambda wish: -wish[1])
    return next(filter(None, (offered(code) for code, weight in wishes if weight)), settings.SITE_LANGUAGE)


def current() -> str:
    return translation.get_language() or ENGLISH


def in_english(say: Callable[[], T]) -> T:
    with translation.override(ENGLISH):
        return say()


def in_every_language(say: Callable[[], T]) -> list[T]:
    """Calls `say` in each language, English first, so that input in any of them can be recognised."""
    said = []
    for code in codes():
        with translation.override(code):
            said.append(say())
    return said


def here_and_in_english(say: Callable[[], T]) -> Iterator[T]:
    """Calls `say` in the active language and then, lazily, in English, since a player may type either."""
    yield say()
    if current() != ENGLISH:
        yield in_english(say)


def translated(text: str) -> str:
    """Translates text marked with `gettext_noop`. Without Django set up, as in a script, it stays in English."""
    return translation.gettext(text) if apps.ready else text


def built_in(kind: str, text: str) -> str:
    """A world's stored text, translated if it is still a built-in item's, creature's, scene's or world's."""
    return translation.pgettext(kind, text)
