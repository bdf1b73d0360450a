"""Applies a teacher's edits as one change set."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from copy import copy
from datetime import date
from functools import cache
from typing import Any, NamedTuple, TypeVar

from django.db import IntegrityError, transaction
from django.utils import translation
from django.utils.translation import gettext as _

from game import languages
from game.db import writes
from game.models import (
    Account,
    Cached,
    Catch,
    Change,
    ChangeSet,
    Content,
    Creature,
    Inventory,
    Item,
    PlanEntry,
    Player,
    Question,
    Scene,
    Season,
    Story,
    Topic,
    World,
)
from game.models.summaries import Summary, named, tell

Row = Cached | World
R = TypeVar("R", bound=Row)
Summarised = Summary | str | Callable[[list[Change]], Summary]
# Each comes after those that it refers to.
MODELS: dict[str, Any] = {
    model.__name__.lower(): model for model in (World, Story, Item, Creature, Scene, Topic, Question, PlanEntry)
}
DELETE: dict[str, Any] = {}
# In characters of English. It stops the summaries of repeated undos from nesting without end.
LONGEST_TRANSLATABLE_SUMMARY = 500


class Edit(NamedTuple):
    """Adds the row if `values` is None, removes it if `values` is DELETE, and otherwise sets those values.

    A value may be a model instance in place of an id, since a row that the same change set adds has no id yet.
    """

    row: Row
    values: dict[str, Any] | None = None
    expected: dict[str, Any] | None = None  # what the editor believes is there now
    change: Change | None = None  # see `prepared`


class Conflict(Exception):
    """The edits clash with somebody else's, or with a limit. Nothing was changed."""


def value_of(row: Row, name: str) -> Any:
    """As a change stores it."""
    value = getattr(row, name)
    return value.isoformat() if isinstance(value, date) else value


def values_of(row: Row) -> dict[str, Any]:
    return {name: value_of(row, name) for name in _recorded_columns(type(row))}


@cache
def _recorded_columns(model: Any) -> list[str]:
    return [each.attname for each in model._meta.concrete_fields if each.editable and each.name not in ("id", "world")]


def edit_of(row: Row, before: dict[str, Any]) -> Edit:
    """Saves what has changed in the row since `values_of` gave `before`."""
    return Edit(row, {name: value for name, value in values_of(row).items() if value != before[name]}, before)


def with_values(row: R, values: dict[str, Any]) -> R:
    """A copy of the row, with these values set."""
    trial = copy(row)
    for name, value in values.items():
        setattr(trial, name, value)
    return trial


def in_use(going: Iterable[Row]) -> set[Row]:
    """The rows in `going` that can be retired, but not deleted."""
    rows = list(going)
    topics = {row.pk for row in rows if isinstance(row, Topic)}
    planned = {row for row in rows if isinstance(row, PlanEntry) and row.topic_id not in topics}
    return planned | _in_play([row for row in rows if isinstance(row, Content)])


def _in_play(entries: list[Content]) -> set[Row]:
    """Those that a run, a contest or another entry refers to."""
    if not entries:
        return set()
    worlds = {entry.world_id for entry in entries}
    players = Player.objects.filter(world_id__in=worlds)
    fighting = players.filter(ending="").exclude(menu="main").values_list("foe", flat=True)
    used: dict[type, set[Any]] = {
        Item: {
            *Inventory.objects.filter(item__world_id__in=worlds).values_list("item_id", flat=True).distinct(),
            *Creature.objects.filter(world_id__in=worlds).values_list("drop_id", flat=True),
        },
        Story: {
            pk
            for model in (Player, Season, Creature, Scene)
            for pk in model.objects.filter(world_id__in=worlds).order_by().values_list("story_id", flat=True).distinct()
        },
        Creature: {
            *Catch.objects.filter(creature__world_id__in=worlds).values_list("creature_id", flat=True).distinct(),
            *players.values_list("companion_id", flat=True).distinct(),
            *(foe["creature"] for foe in fighting if foe),
        },
    }
    return {entry for entry in entries if entry.pk in used.get(type(entry), ())}


@contextmanager
def all_or_nothing() -> Iterator[None]:
    try:
        with transaction.atomic():
            yield
    except IntegrityError as error:
        raise Conflict(
            _("Nothing was saved: a name or a question is there twice, or somebody was editing it too.")
        ) from error


def commit(
    world_id: int, author: Account | None, summary: Summarised, edits: list[Edit], **fields: Any
) -> ChangeSet | None:
    """Returns None if the edits changed nothing. Raises Conflict rather than wipe a colleague's work."""
    with all_or_nothing():
        World.objects.filter(pk=world_id).lock()
        return record(author, summary, edits, world_id=world_id, **fields)


def prepared(edit: Edit) -> Edit:
    """Does for a new question all that needs no lock. An import has thousands, and turns wait for SQLite's lock."""
    is_new = edit.values is None and not edit.row.pk  # an undo brings rows back with their ids
    if edit.change or not (is_new and isinstance(edit.row, Question)):
        return edit
    edit.row.normalise()
    return edit._replace(change=_change(edit.row, None, values_of(edit.row)))


def record(author: Account | None, summary: Summarised, edits: list[Edit], **fields: Any) -> ChangeSet | None:
    """Applies the edits, and stores their change set. The caller must hold the lock on what is edited."""
    kept = in_use(edit.row for edit in edits if edit.values is DELETE)
    changes = [
        change
        for model in MODELS.values()
        for change in _apply(model, [edit for edit in edits if type(edit.row) is model], kept)
    ]
    if not changes:
        return None
    # Topics go last, since each takes with it whatever is still in it.
    if topic_ids := [each.row_id for each in changes if each.model == "topic" and each.after is None]:
        Topic.objects.filter(pk__in=topic_ids).delete()
    fields |= _as_stored(summary(changes) if callable(summary) else summary)
    change_set = ChangeSet.objects.create(author=author, **fields)
    for change in changes:
        change.change_set_id = change_set.pk
    writes.insert_all(changes)
    return change_set


def summary_of_edits(verb: str, changes: list[Change], **figures: Any) -> Summary:
    """For changes to rows of one model. `verb` is the start of the message's key."""
    first = changes[0]
    if len(changes) == 1:
        return Summary(verb, name=named(first.model, first.name), **figures)
    plural = "stories" if first.model == "story" else f"{first.model}s"
    return Summary(f"{verb}_{plural}", count=len(changes), **figures)


def _as_stored(summary: Summary | str) -> dict[str, Any]:
    with translation.override(languages.ENGLISH):
        english = tell(summary)
    can_be_told = isinstance(summary, Summary) and len(english) <= LONGEST_TRANSLATABLE_SUMMARY
    return {"summary": english[:200], "told": summary if can_be_told else None}


def _apply(model: Any, edits: list[Edit], kept: set[Row]) -> list[Change]:
    if not edits:
        return []
    added: list[Any] = [edit.row for edit in edits if edit.values is None and not edit.change]
    rows = model.objects.select_related("topic") if model is PlanEntry else model.objects  # it has its topic's name
    stored = rows.in_bulk([edit.row.pk for edit in edits if edit.values is not None])
    changes, updated, deleted = [], [], []
    for edit in edits:
        if edit.values is None:
            continue
        if (row := stored.get(edit.row.pk)) is None:
            raise Conflict(_("Nothing was saved: somebody has just deleted “{name}”.").format(name=edit.row.shown_name))
        if edit.values is DELETE and row not in kept:
            deleted.append(row.pk)
            changes.append(_change(row, values_of(row), None))
        elif change := _set_values(row, row.RETIRED if edit.values is DELETE else edit.values, edit.expected):
            updated.append(row)
            changes.append(change)
    if deleted and model is not Topic:
        model.objects.filter(pk__in=deleted).delete()
    _save(model, list(dict.fromkeys(updated)), {name for change in changes if change.after for name in change.after})
    model.objects.bulk_create(added)
    changes += [_change(row, None, values_of(row)) for row in added]
    return changes + _add_prepared([(edit.row, edit.change) for edit in edits if edit.change])


def _add_prepared(additions: list[tuple[Any, Any]]) -> list[Change]:
    if not (questions := [question for question, _ready in additions]):
        return []
    for question in questions:
        if not question.topic_id:
            question.topic = question.topic  # which has only just got its id
    Question.touch_rows(questions)
    writes.insert_all(questions)
    for question, change in additions:
        change.row_id = question.pk
        change.topic_id = change.after["topic_id"] = question.topic_id
    return [change for _question, change in additions]


def _set_values(row: Row, values: dict[str, Any], expected: dict[str, Any] | None) -> Change | None:
    values = {name: value.pk if isinstance(value, Cached) else value for name, value in values.items()}
    after = {name: value for name, value in values.items() if value_of(row, name) != value}
    before = {name: value_of(row, name) for name in after}
    if expected and any(expected.get(name, value) != value for name, value in before.items()):
        cause = _("Nothing was saved: somebody has just changed “{name}” too. Look again, and retry.")
        raise Conflict(cause.format(name=row.shown_name))
    for name, value in after.items():
        setattr(row, name, value)
    return _change(row, before, after) if after else None


def _save(model: Any, rows: list[Row], names: set[str]) -> None:
    if model is World:
        for world in rows:
            world.save(update_fields=names)
    elif rows:
        # An upsert: bulk_update would keep pupils' turns waiting several times as long.
        fields = [*names, *model.DERIVED]
        model.objects.bulk_create(rows, update_conflicts=True, unique_fields=["pk"], update_fields=fields)


def _change(row: Row, before: dict[str, Any] | None, after: dict[str, Any] | None) -> Change:
    topic_id = row.pk if isinstance(row, Topic) else row.topic_id if isinstance(row, Question) else None
    model = type(row).__name__.lower()
    return Change(model=model, row_id=row.pk, topic_id=topic_id, name=row.name, before=before, after=after)
