"""Tags and filters about a world and its leaderboard."""

from typing import Any

from django import template

from game.models import World
from game.models.world import AREAS
from game.play.leaderboard import Row
from game.rules.wilds import STRONG_AGAINST
from game.worlds import difficulty

register = template.Library()


@register.inclusion_tag("worlds/difficulty.html", takes_context=True)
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
