"""Whether somebody on another computer can sign up with no class code, and read boards with no login."""

from django.conf import settings
from django.http import HttpRequest

from game.models import SiteOptions
from game.web.own_computer import is_on_this_machine


def are_welcome() -> bool:
    if settings.CLASSES_ONLY is not None:
        return not settings.CLASSES_ONLY
    return SiteOptions.current().open_to_strangers


def welcome(is_open: bool) -> None:
    SiteOptions.choose(open_to_strangers=is_open)


def admits_strangers(request: HttpRequest) -> bool:
    """Whether this browser can sign up with no class code, and read boards with no login."""
    return (settings.CLASSES_ONLY is None and is_on_this_machine(request)) or are_welcome()
