"""A world's topics and their switches."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from game.models import Account, Change, ChangeSet, Topic, World
from game.models.summaries import Summary, named
from game.questions.generators import GENERATORS
from game.worlds.changes import Edit, commit, with_values


def own_topics(world: World) -> list[Topic]:
    return [topic for topic in world.topics.all() if not topic.generator]


def generated_topics(world: World) -> list[Topic]:
    """A topic for every generator. Each is saved only when it is first changed, so some may be unsaved instances."""
    stored = {topic.generator: topic for topic in world.topics.all()}
    return [stored.get(key) or with_values(Topic.generated(world.pk, key), {"retired": True}) for key in GENERATORS]


def set_switches(world: World, author: Account, wanted: list[tuple[Topic, Mapping[str, Any]]]) -> ChangeSet | None:
    edits = [
        Edit(topic, dict(values)) if topic.pk else Edit(with_values(topic, dict(values)))
        for topic, values in wanted
        if any(getattr(topic, name) != value for name, value in values.items())
    ]
    return commit(world.pk, author, partial(_summary, edits), edits)


def switch_on(world: World, author: Account, topics: Sequence[Topic], off: Sequence[Topic] = ()) -> ChangeSet | None:
    """The caller must hold the world's lock. Topics are read again, since a generated one may now have a row."""
    stored = {topic.ref: topic for topic in Topic.objects.filter(world=world)}
    wanted = [(stored.get(topic.ref, topic), False) for topic in topics] + [(topic, True) for topic in off]
    return set_switches(world, author, [(topic, {"retired": retired}) for topic, retired in wanted])


def _summary(edits: list[Edit], changes: list[Change]) -> Summary:
    if len(changes) > 1:
        return Summary("changed_topics", count=len(changes))
    (change,) = changes
    generated = {edit.row.pk for edit in edits if isinstance(edit.row, Topic) and edit.row.generator}
    name = named("generator" if change.row_id in generated else "topic", change.name)
    retired = (change.after or {}).get("retired")
    if retired is False:
        return Summary("switched_on", name=name)
    return Summary("switched_off" if retired and change.before else "changed", name=name)
