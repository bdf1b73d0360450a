"""Each world's content, cached in this process until the world's revision changes."""

import threading

from game.models import Creature, Item, Question, Scene, Topic, World
from game.rules.catalogue import Catalogue

MOST_WORLDS = 64

_cached: dict[int, Catalogue] = {}  # by world, the most recently used last
_lock = threading.Lock()


def read_catalogue(world_id: int, with_questions: bool = True) -> Catalogue:
    """A private copy, straight from the database."""
    return Catalogue(
        World.objects.get(pk=world_id),
        Item.objects.filter(world_id=world_id),
        Creature.objects.filter(world_id=world_id),
        Scene.objects.filter(world_id=world_id),
        Topic.objects.filter(world_id=world_id),
        Question.objects.filter(world_id=world_id, topic__retired=False) if with_questions else (),
    )


def catalogue_at(world_id: int, revision: str) -> Catalogue:
    """Only one revision of a world is kept, so editing it takes no more memory."""
    catalogue = _cached.get(world_id)
    if catalogue is None or catalogue.world.revision != revision:
        catalogue = read_catalogue(world_id)
    with _lock:
        _cached.pop(world_id, None)
        _cached[world_id] = catalogue
        if len(_cached) > MOST_WORLDS:
            del _cached[next(iter(_cached))]
    return catalogue


def catalogue_of(world: World) -> Catalogue:
    return catalogue_at(world.pk, world.revision)
