import secrets
from copy import copy
from typing import TypeVar

from django.db import transaction

from game.editing.changes import values_of
from game.models import Classroom, Creature, Entry, Item, Scene, World

E = TypeVar("E", bound=Entry)


@transaction.atomic
def copy_world(source: World, classroom: Classroom | None, name: str = "") -> World:
    """Its numbers and content, without its runs or its history."""
    values = values_of(source) | {
        "name": name or source.name,
        "slug": f"{(source.built_in or source.slug.rsplit('-', 1)[0])[:40]}-{secrets.token_hex(4)}",
        "classroom_id": classroom.pk if classroom else None,
        "visible": True,
    }
    world = World.objects.create(**values)
    items = list(source.items.all())
    copies = Item.objects.bulk_create(_moved(item, world) for item in items)
    new_ids: dict[int | None, int] = {item.pk: its_copy.pk for item, its_copy in zip(items, copies, strict=True)}
    creatures = [_moved(creature, world) for creature in source.creatures.all()]
    for creature in creatures:
        creature.drop_id = new_ids.get(creature.drop_id)
    Creature.objects.bulk_create(creatures)
    Scene.objects.bulk_create(_moved(scene, world) for scene in source.scenes.all())
    return world


def _moved(entry: E, world: World) -> E:
    moved = copy(entry)
    moved.pk, moved.world = None, world
    return moved
