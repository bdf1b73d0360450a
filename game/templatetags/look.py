"""Tags and filters that every template has."""

from collections.abc import Hashable, Iterable
from functools import cache, lru_cache
from html import escape
from typing import Any

import segno
from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from game import languages
from game.frames import deferred, draw
from game.models import Account, World
from game.models.world import AREAS
from game.play.leaderboard import Row
from game.rosters import slips
from game.rules.wilds import STRONG_AGAINST
from game.web.tickets import new_ticket
from game.words import maths
from game.worlds import difficulty

register = template.Library()


@register.simple_tag
@deferred
@cache
def picture(name: str) -> SafeString:
    """A picture from the sprite. Words always stand beside it, so screen readers skip it."""
    return render_to_string("parts/picture.html", {"name": name})


@register.inclusion_tag("parts/qr_code.html")
def qr_code(link: str, label: str) -> dict[str, str]:
    squares = segno.make(link, micro=False).svg_inline(
        omitsize=True, light="#fff", svgclass="qr", lineclass=None, border=3
    )
    return {"label": label, "squares": SafeString(squares)}  # segno's own markup, which holds no text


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
    cards = ((escape(ware.item.name), _drawn(ware, "runs/parts/ware.html", language)) for ware in wares)
    return SafeString("".join(f"{start}{name}{middle}{card}{end}" for name, card in cards))


@lru_cache(maxsize=5120)
def _drawn(value: Hashable, template_name: str, language: str) -> SafeString:
    """The language is part of the key, so that no reader is shown what was drawn for another."""
    return draw(template_name, {"it": value})


@register.filter
@deferred
def with_maths(text: str) -> SafeString:
    return SafeString("".join(piece if is_drawn else escape(piece) for piece, is_drawn in maths.pieces(text)))


@register.inclusion_tag("forms/ticket.html")
def ticket() -> dict[str, str]:
    return {"ticket": new_ticket()}


@register.filter
def password_mark(account: Account) -> str:
    return slips.mark_of(account)


@register.inclusion_tag("teach/difficulty.html", takes_context=True)
def difficulty_buttons(context: template.Context, world: World) -> dict[str, Any]:
    return {"world": world, "difficulties": difficulty.on_offer(world), "csrf_token": context.get("csrf_token")}


@register.filter
def beats(element: str) -> str:
    return STRONG_AGAINST[element]


@register.filter
def colours(world: World) -> str:
    """The area whose colours stand for the whole world."""
    if world.crossroads:
        return "chapter-1"
    if world.has_dungeon and not world.has_road:
        return "dungeon"
    return "town" if len(world.areas) == len(AREAS) else world.areas[0]


@register.filter
def seen_by(rows: list[Row], viewer_id: int | None) -> list[Row]:
    return [row._replace(is_own=True) if row.account_id == viewer_id else row for row in rows]
