"""Renders the parts of a page that repeat, once for each value."""

from collections.abc import Hashable, Iterable
from functools import lru_cache
from html import escape
from typing import Any

from django import template
from django.utils.safestring import SafeString

from game import languages
from game.frames import deferred, draw

register = template.Library()


@register.filter
@deferred
def drawn_by(value: Hashable, template_name: str) -> SafeString:
    """Render a template whose only input is one value, `it`, and remember the result.

    Most of a page of play is the same from turn to turn and from player to player.
    """
    return _drawn(value, template_name, languages.current())


@register.filter
@deferred
def each_drawn_by(values: Iterable[Hashable], template_name: str) -> SafeString:
    language = languages.current()
    return SafeString("".join([_drawn(value, template_name, language) for value in values]))


@register.simple_block_tag
def each_ware(content: str, wares: Iterable[Any]) -> SafeString:
    """Draws its content once, and fills in each {name} and {card}. A loop would be most of a shop's cost."""
    start, _, rest = content.partition("{name}")
    middle, _, end = rest.rpartition("{card}")
    language = languages.current()
    cards = ((escape(ware.item.name), _drawn(ware, "play/parts/ware.html", language)) for ware in wares)
    return SafeString("".join(f"{start}{name}{middle}{card}{end}" for name, card in cards))


@lru_cache(maxsize=5120)
def _drawn(value: Hashable, template_name: str, language: str) -> SafeString:
    """The language is part of the key, so that no reader is shown what was drawn for another."""
    return draw(template_name, {"it": value})
