"""Tags and filters that every template has."""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any

from django import template
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString

from game.classes import slips
from game.forms.tickets import new_ticket
from game.leaderboard import Row
from game.models import Account
from game.roles import ROLES
from game.rules.wilds import STRONG_AGAINST

register = template.Library()


@register.simple_tag
@cache
def picture(name: str) -> SafeString:
    """A picture from the sprite. Words always stand beside it, so screen readers skip it."""
    return format_html('<svg class="pic" aria-hidden="true"><use href="{}#{}"/></svg>', static("game/sprite.svg"), name)


@register.filter
@lru_cache(maxsize=4096)
def drawn_by(value: Any, template_name: str) -> SafeString:
    """Render a template whose only input is one hashable value, `it`, and remember the result.

    Most of a page of play is the same from turn to turn and from player to player.
    """
    return render_to_string(template_name, {"it": value})


@register.filter
def each_drawn_by(values: Iterable[Any], template_name: str) -> SafeString:
    return SafeString("".join(drawn_by(value, template_name) for value in values))


@register.inclusion_tag("forms/ticket.html")
def ticket() -> dict[str, str]:
    return {"ticket": new_ticket()}


@register.filter
def password_mark(account: Account) -> str:
    return slips.mark_of(account)


@register.filter
def commas(number: int) -> str:
    return f"{number:,}"


@register.filter
def role_picture(name: str) -> str:
    return ROLES[name].picture if name in ROLES else "paw-print"


@register.filter
def beats(element: str) -> str:
    return STRONG_AGAINST[element]


@register.filter
def board_rows(rows: list[Row], viewer_id: int | None) -> SafeString:
    """Fifty rows through a template would take longer than all of the page's queries."""
    return SafeString("".join(_board_row(row, row.account_id == viewer_id) for row in rows))


@lru_cache(maxsize=1024)
def _board_row(row: Row, is_own: bool) -> SafeString:
    role = ROLES[row.role].title if row.role in ROLES else ""
    return format_html(
        '<tr data-rank="{0}" data-score="{1}"{2}><td class="rank"><b>{0}</b></td>'
        '<th scope="row">{3}<span><bdi>{4}</bdi> <span class="quiet">{5}</span></span></th>'
        '<td class="number">{6}</td></tr>',
        row.rank,
        row.score,
        SafeString(' class="own"' * is_own),
        picture(role_picture(row.role)),
        row.name,
        " · ".join(filter(None, (role, "still playing" * row.in_progress, "you" * is_own))),
        commas(row.score),
    )
