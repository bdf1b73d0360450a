"""Gentle, Normal and Hard: each is a few of a world's numbers, set together."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from game.content import difficulties
from game.models import Account, ChangeSet, World
from game.models.summaries import Summary, named
from game.worlds.changes import Edit, commit

NAMES = {"gentle": gettext_noop("Gentle"), "normal": gettext_noop("Normal"), "hard": gettext_noop("Hard")}


def on_offer(world: World) -> list[tuple[str, str, bool]]:
    """Each difficulty's key and name, and whether the world is set to it. Only worlds with crossroads have any."""
    return [
        (key, _(NAMES[key]), all(getattr(world, name) == value for name, value in numbers.items()))
        for key, numbers in (difficulties().items() if world.crossroads else ())
    ]


def set_to(world: World, key: str, teacher: Account) -> ChangeSet | None:
    summary = Summary(f"set_{key}", world=named("world", world.name))
    return commit(world.pk, teacher, summary, [Edit(world, difficulties()[key])])
