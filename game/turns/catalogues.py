"""Each world's content and its class's plan and homework, cached in this process until its revision or the day changes.

A topic's questions are held once, however many worlds ask them, and for only as long as one does.
"""

import threading
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property
from weakref import WeakValueDictionary

from django.utils import timezone

from game.models import Creature, Homework, Item, PlanEntry, Question, Scene, Story, World
from game.models.plan import ASKED
from game.questions.bank import Bank, Deck, Source
from game.rules.catalogue import Catalogue, deck_of

MOST_WORLDS = 64

_cached: dict[int, "StoredCatalogue"] = {}  # by world, the most recently used last
_decks = WeakValueDictionary[tuple[int, str], Deck]()  # by topic and revision
_lock, _reading = threading.Lock(), threading.Lock()


def _content_of(world_id: int) -> tuple[World, Iterable[Item], Iterable[Creature], Iterable[Scene], Iterable[Story]]:
    where = {"world_id": world_id}
    world = World.objects.get(pk=world_id)
    return (
        world,
        Item.objects.filter(**where),
        Creature.objects.filter(**where),
        Scene.objects.filter(**where),
        Story.objects.filter(**where),
    )


def read_catalogue(world_id: int) -> Catalogue:
    """A private copy with no questions, straight from the database."""
    return Catalogue(*_content_of(world_id))


class StoredCatalogue(Catalogue):
    def __init__(self, world_id: int) -> None:
        self.day = timezone.localdate()
        super().__init__(*_content_of(world_id))
        self.entries: dict[int, PlanEntry] = {
            each.topic_id: each for each in PlanEntry.objects.of(self.world.classroom_id)
        }
        class_id = self.world.classroom_id
        counting = Homework.objects.still_counting().filter(world__classroom=class_id) if class_id else ()
        self.homework: dict[int, Homework] = {each.pk: each for each in counting}
        self.held: dict[int, Source] = {}
        if self.world.asks_questions:
            self.bank = self.plan

    @cached_property
    def plan(self) -> Bank:
        """What the class is asked. A raid or a practice asks it whether the world does or not."""
        asked = [pk for pk, entry in self.entries.items() if entry.state_today in ASKED]
        return Bank.of(self.sources(asked), self.world.odds)

    def sources(self, topic_ids: Iterable[int]) -> list[Source]:
        """In the order of their ids, leaving out any that have been deleted."""
        wanted = sorted(self.entries.keys() & topic_ids)
        if missing := [self.entries[pk] for pk in wanted if pk not in self.held]:
            self.held = self.held | _sources_of(missing)
        return [self.held[pk] for pk in wanted]

    def is_current(self, revision: str) -> bool:
        return self.world.revision == revision and self.day == timezone.localdate()


def _sources_of(entries: list[PlanEntry]) -> dict[int, Source]:
    with _reading:  # or thirty pupils who arrive together would each read the questions
        decks = {each.topic_id: _decks.get((each.topic_id, each.topic.revision)) for each in entries}
        unread = {each.topic_id: each.topic for each in entries if not decks[each.topic_id]}
        questions = defaultdict(list)
        for question in Question.objects.filter(topic__in=list(unread), retired=False).defer("search_text"):
            questions[question.topic_id].append(question)
        for pk, topic in unread.items():
            decks[pk] = _decks[pk, topic.revision] = deck_of(topic, questions[pk])
    _drop_holders_of_other_revisions({pk: topic.revision for pk, topic in unread.items()})
    return {each.topic_id: each.source(deck) for each in entries if (deck := decks[each.topic_id])}


def _drop_holders_of_other_revisions(revisions: dict[int, str]) -> None:
    """Otherwise a class that is not playing would keep a topic's old questions in memory."""
    with _lock:
        for world_id, catalogue in list(_cached.items()):
            if any(catalogue.entries[pk].topic.revision != revisions[pk] for pk in revisions.keys() & catalogue.held):
                del _cached[world_id]


def catalogue_at(world_id: int, revision: str) -> StoredCatalogue:
    """Only one revision of a world is kept, so editing it takes no more memory."""
    catalogue = _cached.get(world_id)
    if catalogue is None or not catalogue.is_current(revision):
        catalogue = StoredCatalogue(world_id)
    with _lock:
        _cached.pop(world_id, None)
        _cached[world_id] = catalogue
        if len(_cached) > MOST_WORLDS:
            del _cached[next(iter(_cached))]
    return catalogue


def catalogue_of(world: World) -> StoredCatalogue:
    return catalogue_at(world.pk, world.revision)
