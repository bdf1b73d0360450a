"""A view declares which of the server's queues it waits in, so that slow pages never hold up a turn.

See `rpgsite/lanes.py` for the queues themselves.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, Literal, TypeVar

from django.urls import Resolver404, resolve

V = TypeVar("V", bound=Callable[..., Any])
LaneName = Literal[
    "turns",  # the menus of a run, a raider or a practice
    "files",  # pictures and sounds, which a whole class may ask for at once
    "reports",  # slow pages that any player can ask for
    "chores",  # a teacher's slow work
    "school",  # what waits for the school's sign-in or its proxy, which may be slow
    "pages",  # everything else, such as logging in and Pause
]


def lane(name: LaneName) -> Callable[[V], V]:
    """A decorator for a view function. A class-based view sets a `lane` attribute instead."""

    def declare(view: V) -> V:
        vars(view)["lane"] = name
        return view

    return declare


@lru_cache(maxsize=2048)
def lane_of(path: str) -> LaneName:
    try:
        match = resolve(path)
    except Resolver404:
        return "pages"
    if match.app_name == "admin":
        return "chores"
    return getattr(getattr(match.func, "view_class", match.func), "lane", "pages")
