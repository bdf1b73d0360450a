"""Each world's content, cached in this process for as long as the world's revision stands."""

from functools import lru_cache

from game.models import Creature, Item, Scene, World
from game.rules.catalogue import Catalogue


def read_catalogue(world_id: int) -> Catalogue:
    """A private copy, straight from the database."""
    return Catalogue(
        World.objects.get(pk=world_id),
        Item.objects.filter(world_id=world_id),
        Creature.objects.filter(world_id=world_id),
        Scene.objects.filter(world_id=world_id),
    )


@lru_cache(maxsize=64)
def catalogue_at(world_id: int, revision: str) -> Catalogue:
    return read_catalogue(world_id)


def catalogue_of(world: World) -> Catalogue:
    return catalogue_at(world.pk, world.revision)
