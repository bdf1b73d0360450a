"""Takes a change set back, leaving alone whatever was edited since."""

from collections import defaultdict
from copy import copy
from typing import Any

from django.db import transaction

from game.editing.changes import DELETE, MODELS, Edit, Row, commit, in_use, values_of
from game.editing.describing import label_of
from game.models import Account, Change, ChangeSet, Item, World
from game.text import fold

Values = dict[str, Any]
OWNERS_FIELDS = {"slug", "classroom_id", "visible"}


@transaction.atomic
def undo(change_set: ChangeSet, author: Account) -> tuple[ChangeSet | None, list[str]]:
    """The undo as a change set of its own, if anything was left to undo, and notes on what was kept.

    It can be asked for again, to finish once later edits are undone too.
    """
    World.objects.filter(pk=change_set.world_id).lock()
    reversal = Reversal(change_set, author)
    summary = f"Undid: {change_set.summary}"
    return commit(change_set.world_id, author, summary, reversal.edits, undoes=change_set), reversal.notes


def is_undone(change_set: ChangeSet) -> bool:
    return change_set.undone_by.filter(undone_by=None).exists()


class Reversal:
    def __init__(self, change_set: ChangeSet, author: Account) -> None:
        self.world_id, self.author = change_set.world_id, author
        self.edits: list[Edit] = []
        self.notes: list[str] = []
        changes = list(change_set.changes.all())
        self.rows: dict[str, dict[int, Any]] = {
            name: MODELS[name].objects.filter(**{"pk" if name == "world" else "world_id": self.world_id}).in_bulk()
            for name in {change.model for change in changes}
        }
        self.names = {(name, fold(row.name)): row.pk for name, rows in self.rows.items() for row in rows.values()}
        self.item_ids = set(Item.objects.filter(world_id=self.world_id).values_list("pk", flat=True))
        self.edited_since = _edited_since(change_set)
        added = [self.rows[c.model].get(c.row_id) for c in changes if c.before is None]
        self.used = in_use(filter(None, added))
        for change in changes:
            row = self.rows[change.model].get(change.row_id)
            if change.after is None:
                self.bring_back(change, row)
            elif row is None:
                self.notes += [f"“{change.name}” has been deleted since."] if change.before else []
            elif change.before is None:
                self.take_out(change, row, change.after)
            else:
                self.set_back(change, row, change.before, change.after)

    def bring_back(self, change: Change, row: Row | None) -> None:
        revived = MODELS[change.model](pk=change.row_id, world_id=self.world_id, **change.before)
        if row:
            return
        if (change.model, fold(revived.name)) in self.names:
            self.notes.append(f"“{change.name}” was not brought back: there is one of that name now.")
            return
        if getattr(revived, "drop_id", None) not in (None, *self.item_ids):
            revived.drop_id = None
        self.edits.append(Edit(revived))

    def take_out(self, change: Change, row: Row, after: Values) -> None:
        now = values_of(row)
        if row in self.used and now["retired"]:
            return
        if self.edited_since[change.model, row.pk] or any(now[n] != v for n, v in after.items()):
            self.notes.append(f"“{row.name}” was kept, because it has been edited since.")
            return
        if row in self.used:
            self.notes.append(f"“{row.name}” is in use, so it was retired instead. Players keep what they own.")
        self.edits.append(Edit(row, DELETE))

    def set_back(self, change: Change, row: Row, before: Values, after: Values) -> None:
        values = {}
        for name, old in before.items():
            if getattr(row, name) == old:
                continue
            what = f"“{row.name}”: {label_of(type(row), name)}"
            if name in self.edited_since[change.model, row.pk] or getattr(row, name) != after[name]:
                self.notes.append(f"{what} was kept, because it has been edited since.")
            elif name in OWNERS_FIELDS and not self.author.is_superuser:
                self.notes.append(f"{what} was kept, because only the site’s owner can set it.")
            elif name == "drop_id" and old is not None and old not in self.item_ids:
                self.notes.append(f"{what} was kept, because the old item has been deleted.")
            elif name == "name" and self.names.get((change.model, fold(old)), row.pk) != row.pk:
                self.notes.append(f"{what} was kept, because another is called “{old}” now.")
            else:
                values[name] = old
        trial = copy(row)
        for name, value in values.items():
            setattr(trial, name, value)
        if errors := trial.field_errors():
            self.notes.append(f"“{row.name}” was kept: the old values clash with later ones. {min(errors.values())}")
        elif values:
            self.edits.append(Edit(row, values))


def _edited_since(change_set: ChangeSet) -> dict[tuple[str, int], set[str]]:
    """Fields by row. A later edit that was itself undone does not count, and nor does its undo."""
    later = Change.objects.filter(
        change_set__world_id=change_set.world_id,
        change_set__gt=change_set.pk,
        change_set__undoes=None,
        change_set__undone_by=None,
    )
    fields: dict[tuple[str, int], set[str]] = defaultdict(set)
    for model, row_id, after in later.values_list("model", "row_id", "after"):
        fields[model, row_id] |= set(after or ())
    return fields
