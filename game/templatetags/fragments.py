"""Caches rendered fragments by value, because most repeat from turn to turn and from player to player."""

from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from game import languages

register = template.Library()

Part = str | Callable[[Hashable], str]


@register.filter
def cached_render(value: Hashable, part: Part) -> SafeString:
    """`part` is a Jinja macro with one argument, or the name of a template whose only input is `it`."""
    return _rendered(value, part, languages.current())


@register.filter
def cached_render_each(values: Iterable[Hashable], part: Part) -> SafeString:
    language = languages.current()
    return SafeString("".join([_rendered(value, part, language) for value in values]))


@lru_cache(maxsize=5120)
def _rendered(value: Hashable, part: Part, language: str) -> SafeString:
    """The language is part of the key, so that no reader is shown what was rendered for another."""
    return SafeString(part(value) if callable(part) else render_to_string(part, {"it": value}))
