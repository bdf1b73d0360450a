"""Reads change sets: which are still in force, and which values they replaced."""

from collections import defaultdict
from typing import Any, NamedTuple

from django.db.models import QuerySet, TextChoices
from django.utils.translation import gettext_lazy

from game.models import Change, ChangeSet
from game.text import fold
from game.worlds.changes import MODELS, value_of

WHOLE_ROW = ""


class Part(NamedTuple):
    """The smallest unit of an undo: one field of a row, or the addition or deletion of a row."""

    model: str
    row_id: int
    field: str


class Undone(TextChoices):
    NO = "", ""
    PARTLY = "partly", gettext_lazy("partly undone")
    WHOLLY = "wholly", gettext_lazy("undone")


def in_force(change_set: ChangeSet) -> dict[Part, Change]:
    """The parts that no undo has taken back, or whose undo was undone in its turn."""
    parts = {
        Part(change.model, change.row_id, field): change
        for change in change_set.changes.all()
        for field in (change.after if change.before and change.after else [WHOLE_ROW])
    }
    for undo in change_set.undone_by.all():
        for part in in_force(undo):
            parts.pop(part, None)
            parts.pop(part._replace(field=WHOLE_ROW), None)  # an added row that is in use is undone by retiring it
    return parts


def how_undone(change_set: ChangeSet) -> Undone:
    if not any(map(in_force, change_set.undone_by.all())):
        return Undone.NO
    left = in_force(change_set)
    rows = {
        model: MODELS[model].objects.in_bulk({part.row_id for part in left if part.model == model})
        for model in {part.model for part in left}
    }
    gone_anyway = (_is_as_before(rows[part.model].get(part.row_id), part, change) for part, change in left.items())
    return Undone.WHOLLY if all(gone_anyway) else Undone.PARTLY


def _is_as_before(row: Any, part: Part, change: Change) -> bool:
    if change.before is None:
        return row is None or row.is_retired
    if change.after is None:
        return row is not None
    return row is None or value_of(row, part.field) == change.before[part.field]


def made_with(change_set: ChangeSet) -> QuerySet[ChangeSet]:
    """The other change sets of an action that edited several worlds. They share its author and timestamp."""
    return ChangeSet.objects.filter(author=change_set.author_id, made_at=change_set.made_at).exclude(pk=change_set.pk)


def edited_since(change_set: ChangeSet) -> dict[tuple[str, int], set[str]]:
    """The fields that later change sets edited, by row. Undone edits, and the undos themselves, do not count."""
    later = ChangeSet.objects.filter(world=change_set.world_id, pk__gt=change_set.pk, undoes=None)
    if not change_set.world_id:  # any teacher's change set may have edited these rows, and most will not have
        same_rows = Change.objects.filter(change_set__in=later, row_id__in=change_set.changes.values("row_id"))
        later = later.filter(pk__in=same_rows.values("change_set"))
    fields: dict[tuple[str, int], set[str]] = defaultdict(set)
    for each in later.prefetch_related("changes", "undone_by"):
        for part, change in in_force(each).items():
            fields[part.model, part.row_id] |= {part.field} if part.field else set(change.after or ())
    return fields


class Replaced:
    """The values and names that one kind of row has had in a world, each with the last change set that replaced it."""

    def __init__(self, world_id: int, model: str) -> None:
        self.model = model
        self._change_sets = ChangeSet.objects.filter(world_id=world_id).select_related("author").in_bulk()
        self._values: dict[tuple[int, str, Any], int] = {}
        self._names: dict[str, int] = {}
        changes: Any = Change.objects.filter(change_set__world_id=world_id, model=model, before__isnull=False)
        for change_set_id, row_id, before in changes.values_list("change_set_id", "row_id", "before"):
            self._values |= {(row_id, field, value): change_set_id for field, value in before.items()}
            if "name" in before:
                self._names[fold(before["name"])] = change_set_id

    def value(self, row_id: int, field: str, value: Any) -> ChangeSet | None:
        return self._change_sets.get(self._values.get((row_id, field, value), 0))

    def name(self, key: str) -> ChangeSet | None:
        """The change set that deleted or renamed the row that had this name."""
        return self._change_sets.get(self._names.get(key, 0))

    def retired_by_undoing_its_arrival(self, row_id: int) -> bool:
        """Whether the row was retired by undoing its addition. That undo would have deleted it, but it was in use."""
        retiring = self.value(row_id, "retired", False)
        if retiring is None or retiring.undoes_id is None:
            return False
        added = Change.objects.filter(change_set_id=retiring.undoes_id, model=self.model, before__isnull=True)
        return added.filter(row_id=row_id).exists()
