"""The rows of buttons that each change one thing about a world."""

from typing import Any

from django import template
from django.urls import reverse
from django.utils.translation import gettext as _

from game.models import World
from game.worlds import difficulty

register = template.Library()
button_row = register.inclusion_tag("worlds/button_row.html")


@button_row
def difficulty_buttons(world: World) -> dict[str, Any]:
    action = reverse("difficulty", args=[world.slug])
    return _row(world, "difficulty", _("Difficulty"), action, "difficulty", difficulty.on_offer(world))


@button_row
def question_buttons(world: World) -> dict[str, Any]:
    buttons = [("yes", _("Ask the plan’s"), world.asks_questions), ("no", _("Ask none"), not world.asks_questions)]
    action = reverse("class_world_asks", args=[world.classroom_id, world.slug])
    return _row(world, "asks", _("Questions"), action, "asks", buttons)


@button_row
def story_buttons(world: World) -> dict[str, Any]:
    buttons = [("no", _("Open one by one"), not world.stories_open), ("yes", _("Open them all"), world.stories_open)]
    action = reverse("class_world_stories", args=[world.classroom_id, world.slug])
    return _row(world, "stories", _("Stories"), action, "open", buttons if world.crossroads else [])


def _row(
    world: World, mark: str, label: str, action: str, field: str, buttons: list[tuple[str, str, bool]]
) -> dict[str, Any]:
    """A button is its value, its words, and whether it is the one in force."""
    return {"world": world, "mark": mark, "label": label, "action": action, "field": field, "buttons": buttons}
