"""Applies a teacher's edits to one world as one change set."""

from collections.abc import Callable, Iterable
from copy import copy
from typing import Any, NamedTuple, TypeVar

from django.db import IntegrityError, transaction
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game import languages
from game.i18n.formats import number
from game.models import (
    Account,
    Catch,
    Change,
    ChangeSet,
    Content,
    Creature,
    Inventory,
    Item,
    Player,
    Question,
    Scene,
    Topic,
    World,
)
from game.models.question import MOST_QUESTIONS
from game.models.summaries import Summary, tell
from game.models.topic import MOST_TOPICS

Row = Content | World
R = TypeVar("R", bound=Row)
MODELS: dict[str, Any] = {model.__name__.lower(): model for model in (World, Item, Creature, Scene, Topic, Question)}
MOST_ROWS: dict[Any, int] = {Topic: MOST_TOPICS, Question: MOST_QUESTIONS}  # in one world
DELETE: dict[str, Any] = {}
LONGEST_TRANSLATABLE_SUMMARY = (
    500  # characters of English. Stops the summaries of repeated undos from nesting without end
)


class Edit(NamedTuple):
    """Adds the row if `values` is None, removes it if `values` is DELETE, and otherwise sets those values.

    A value may be a model instance in place of an id, since a row that the same change set adds has no id yet.
    """

    row: Row
    values: dict[str, Any] | None = None
    expected: dict[str, Any] | None = None  # what the editor believes is there now


class Conflict(Exception):
    """The edits clash with somebody else's, or with a limit. Nothing was changed."""


def values_of(row: Row) -> dict[str, Any]:
    fields = [field for field in row._meta.concrete_fields if field.editable and field.name not in ("id", "world")]
    return {field.attname: getattr(row, field.attname) for field in fields}


def with_values(row: R, values: dict[str, Any]) -> R:
    """A copy of the row, with these values set."""
    trial = copy(row)
    for name, value in values.items():
        setattr(trial, name, value)
    return trial


def too_many(model: Any) -> str:
    most = MOST_ROWS[model]
    if model is Topic:
        text = ngettext(
            "A world can hold {most} topic. Delete some, or use another world.",
            "A world can hold {most} topics. Delete some, or use another world.",
            most,
        )
    else:
        text = ngettext(
            "A world can hold {most} question. Delete some, or use another world.",
            "A world can hold {most} questions. Delete some, or use another world.",
            most,
        )
    return text.format(most=number(most))


def in_use(going: Iterable[Any]) -> set[Content]:
    """The rows in `going` that a run, a drop or a remaining question refers to. They can be retired, not deleted."""
    entries = list(going)
    if not entries:
        return set()
    worlds = {entry.world_id for entry in entries}
    questions_going = {entry.pk for entry in entries if isinstance(entry, Question)}
    questions = Question.objects.filter(topic__in=[each for each in entries if isinstance(each, Topic)]).values_list(
        "pk", "topic_id"
    )
    players = Player.objects.filter(world_id__in=worlds)
    fighting = players.filter(ending="").exclude(menu="main").values_list("foe", flat=True)
    used = {
        Item: {
            *Inventory.objects.filter(item__world_id__in=worlds).values_list("item_id", flat=True).distinct(),
            *Creature.objects.filter(world_id__in=worlds).values_list("drop_id", flat=True),
        },
        Creature: {
            *Catch.objects.filter(creature__world_id__in=worlds).values_list("creature_id", flat=True).distinct(),
            *players.values_list("companion_id", flat=True).distinct(),
            *(foe["creature"] for foe in fighting if foe),
        },
        Topic: {topic_id for pk, topic_id in questions if pk not in questions_going},
    }
    return {entry for entry in entries if entry.pk in used.get(type(entry), ())}


def commit(
    world_id: int,
    author: Account | None,
    summary: Summary | str | Callable[[list[Change]], Summary],
    edits: list[Edit],
    **fields: Any,
) -> ChangeSet | None:
    """Returns None if the edits changed nothing. Raises Conflict rather than wipe a colleague's work."""
    try:
        with transaction.atomic():
            World.objects.filter(pk=world_id).lock()
            kept = in_use(edit.row for edit in edits if edit.values is DELETE)
            changes = [
                change
                for model in MODELS.values()
                for change in _apply(model, [edit for edit in edits if type(edit.row) is model], kept)
            ]
            if not changes:
                return None
            fields |= _as_stored(summary(changes) if callable(summary) else summary)
            change_set = ChangeSet.objects.create(world_id=world_id, author=author, **fields)
            for change in changes:
                change.change_set = change_set
            Change.objects.bulk_create(changes)
            return change_set
    except IntegrityError as error:
        raise Conflict(
            _("Nothing was saved: a name or a question is there twice, or somebody was editing it too.")
        ) from error


def _as_stored(summary: Summary | str) -> dict[str, Any]:
    with translation.override(languages.ENGLISH):
        english = tell(summary)
    can_be_told = isinstance(summary, Summary) and len(english) <= LONGEST_TRANSLATABLE_SUMMARY
    return {"summary": english[:200], "told": summary if can_be_told else None}


def _apply(model: Any, edits: list[Edit], kept: set[Content]) -> list[Change]:
    if not edits:
        return []
    added: list[Any] = [edit.row for edit in edits if edit.values is None]
    stored = model.objects.in_bulk([edit.row.pk for edit in edits if edit.values is not None])
    changes, updated, deleted = [], [], []
    for edit in edits:
        if edit.values is None:
            continue
        if (row := stored.get(edit.row.pk)) is None:
            raise Conflict(_("Nothing was saved: somebody has just deleted “{name}”.").format(name=edit.row.shown_name))
        if edit.values is DELETE and row not in kept:
            deleted.append(row.pk)
            changes.append(_change(row, values_of(row), None))
        elif change := _set_values(row, {"retired": True} if edit.values is DELETE else edit.values, edit.expected):
            updated.append(row)
            changes.append(change)
    model.objects.filter(pk__in=deleted).delete()
    _save(model, list(dict.fromkeys(updated)), {name for change in changes if change.after for name in change.after})
    model.objects.bulk_create(added)
    if added and model in MOST_ROWS and model.objects.filter(world_id=added[0].world_id).count() > MOST_ROWS[model]:
        raise Conflict(_("Nothing was saved. {cause}").format(cause=too_many(model)))
    return [*changes, *(_change(row, None, values_of(row)) for row in added)]


def _set_values(row: Row, values: dict[str, Any], expected: dict[str, Any] | None) -> Change | None:
    values = {name: value.pk if isinstance(value, Content) else value for name, value in values.items()}
    after = {name: value for name, value in values.items() if getattr(row, name) != value}
    before = {name: getattr(row, name) for name in after}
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
        model.objects.bulk_create(rows, update_conflicts=True, unique_fields=["pk"], update_fields=[*names, "key"])


def _change(row: Row, before: dict[str, Any] | None, after: dict[str, Any] | None) -> Change:
    return Change(model=type(row).__name__.lower(), row_id=row.pk, name=row.name, before=before, after=after)
