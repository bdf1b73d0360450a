"""Takes a change set back, leaving alone whatever was edited since."""

from copy import copy
from typing import Any, NamedTuple

from django.db import transaction

from game.editing.changes import DELETE, MODELS, Edit, Row, commit, in_use, values_of
from game.editing.describing import label_of
from game.editing.history import edited_since, how_undone
from game.models import Account, Change, ChangeSet, Item, World
from game.text import fold

Values = dict[str, Any]
OWNERS_FIELDS = {"slug", "classroom_id", "visible"}


class Outcome(NamedTuple):
    change_set: ChangeSet | None  # the undo's own, if anything was left to undo
    notes: list[str]  # on what was kept
    blocked_by_later_edits: bool


@transaction.atomic
def undo(change_set: ChangeSet, author: Account) -> Outcome:
    """It can be asked for again, to finish once later edits are undone too."""
    World.objects.filter(pk=change_set.world_id).lock()
    reversal = Reversal(change_set, author)
    verb = "Undid the rest of" if how_undone(change_set) else "Undid"
    summary = f"{'Undid part of' if reversal.kept_some else verb}: {change_set.summary}"
    made = commit(change_set.world_id, author, summary, reversal.edits, undoes=change_set)
    return Outcome(made, reversal.notes, reversal.blocked_by_later_edits)


class Reversal:
    def __init__(self, change_set: ChangeSet, author: Account) -> None:
        self.world_id, self.author = change_set.world_id, author
        self.edits: list[Edit] = []
        self.notes: list[str] = []
        self.kept_some = self.blocked_by_later_edits = False
        changes = list(change_set.changes.all())
        self.rows: dict[str, dict[int, Any]] = {
            name: MODELS[name].objects.filter(**{"pk" if name == "world" else "world_id": self.world_id}).in_bulk()
            for name in {change.model for change in changes}
        }
        self.names = {(name, fold(row.name)): row.pk for name, rows in self.rows.items() for row in rows.values()}
        self.item_ids = set(Item.objects.filter(world_id=self.world_id).values_list("pk", flat=True))
        self.edited_since = edited_since(change_set)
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

    def keep(self, why: str, edited: bool = False) -> None:
        self.notes.append(why)
        self.kept_some = True
        self.blocked_by_later_edits |= edited

    def bring_back(self, change: Change, row: Row | None) -> None:
        revived = MODELS[change.model](pk=change.row_id, world_id=self.world_id, **change.before)
        if row:
            return
        if (change.model, fold(revived.name)) in self.names:
            self.keep(f"“{change.name}” was not brought back: there is one of that name now.")
            return
        if getattr(revived, "drop_id", None) not in (None, *self.item_ids):
            revived.drop_id = None
        self.edits.append(Edit(revived))

    def take_out(self, change: Change, row: Row, after: Values) -> None:
        now = values_of(row)
        if row in self.used and now["retired"]:
            return
        if self.edited_since[change.model, row.pk] or any(now[n] != v for n, v in after.items()):
            self.keep(f"“{row.name}” was kept, because it has been edited since.", edited=True)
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
                self.keep(f"{what} was kept, because it has been edited since.", edited=True)
            elif name in OWNERS_FIELDS and not self.author.is_superuser:
                self.keep(f"{what} was kept, because only the site’s owner can set it.")
            elif name == "drop_id" and old is not None and old not in self.item_ids:
                self.keep(f"{what} was kept, because the old item has been deleted.")
            elif name == "name" and self.names.get((change.model, fold(old)), row.pk) != row.pk:
                self.keep(f"{what} was kept, because another is called “{old}” now.")
            else:
                values[name] = old
        trial = copy(row)
        for name, value in values.items():
            setattr(trial, name, value)
        if errors := trial.field_errors():
            self.keep(f"“{row.name}” was kept: the old values clash with later ones. {min(errors.values())}")
        elif values:
            self.edits.append(Edit(row, values))
