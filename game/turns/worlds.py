"""Loads a world with its class by prepared queries, for the pages that start and end a run."""

from game.db.prepared import Prepared
from game.models import Account, Classroom, World

_WORLD = Prepared(lambda world_id: World.objects.filter(pk=world_id).order_by())
_OPEN_TO_PUPIL = Prepared(
    lambda slug, account_id: World.objects.open_to(Account(pk=account_id)).filter(slug=slug).order_by()
)
_CLASS = Prepared(lambda pk: Classroom.objects.filter(pk=pk).order_by())


def world_by_id(world_id: int) -> World:
    if world := _with_class(_WORLD.first(world_id)):
        return world
    raise World.DoesNotExist


def open_to_pupil(slug: str, account_id: int | None) -> World | None:
    """A public world, or one of a class that the account attends."""
    return _with_class(_OPEN_TO_PUPIL.first(slug, account_id or 0))


def _with_class(world: World | None) -> World | None:
    if world and world.classroom_id and (classroom := _CLASS.first(world.classroom_id)):
        world.classroom = classroom
    return world
