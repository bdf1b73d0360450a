"""Which areas a run has, and so which of its figures matter."""

from game.models.world import AREAS
from game.rules.encounters import ENCOUNTERS
from game.rules.run import Run


def areas_of(run: Run) -> list[str]:
    """The world's areas, plus the area of any encounter that began before that area was switched off."""
    menus = [run.player.menu, *(each["back_to"] for each in run.player.interruptions)]
    here = [ENCOUNTERS[menu].area for menu in menus if menu in ENCOUNTERS]
    return [area for area in AREAS if area in here or getattr(run.world, f"has_{area}")]


def uses_role(run: Run) -> bool:
    return uses_gear(run) or areas_of(run) != ["wilds"] or run.player.ending == "died"


def uses_gear(run: Run) -> bool:
    return run.world.uses_gear or bool(run.journey) or "dungeon" in areas_of(run)
