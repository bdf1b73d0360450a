"""Takes a change set back, leaving alone whatever was edited since."""

from collections.abc import Hashable, Iterable
from typing import Any, NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from game.models import Account, Cached, Change, ChangeSet, Item, Story, World
from game.models.summaries import Summary, shown_name
from game.worlds.changes import DELETE, MODELS, Edit, Row, commit, in_use, value_of, values_of, with_values
from game.worlds.describing import label_of
from game.worlds.history import edited_since, how_undone

Values = dict[str, Any]
OWNERS_FIELDS = {"slug", "classroom_id", "visible"}


class Outcome(NamedTuple):
    change_set: ChangeSet | None  # the undo's own, if anything was left to undo
    notes: list[str]  # messages about what could not be undone
    blocked_by_later_edits: bool


@transaction.atomic
def undo(change_set: ChangeSet, author: Account) -> Outcome:
    """A partial undo can be repeated, to finish it once the later edits in its way have been undone."""
    assert change_set.world_id, "the library has an undo of its own"
    World.objects.filter(pk=change_set.world_id).lock()
    reversal = WorldReversal(change_set, list(change_set.changes.all()), author)
    made = commit(change_set.world_id, author, reversal.summary(), reversal.edits, undoes=change_set)
    return Outcome(made, reversal.notes, reversal.blocked_by_later_edits)


class Reversal:
    """Works out the edits that take changes back. A subclass knows which rows refer to which."""

    def __init__(self, change_set: ChangeSet, changes: list[Change], author: Account) -> None:
        self.change_set, self.changes, self.author = change_set, changes, author
        self.edits: list[Edit] = []
        self.notes: list[str] = []
        self.kept_some = self.blocked_by_later_edits = False
        self.rows: dict[str, dict[int, Any]] = {
            name: {row.pk: row for row in self.rows_around(name)} for name in {change.model for change in changes}
        }
        self.names = {_identity(row): row.pk for rows in self.rows.values() for row in rows.values()}
        self.edited_since = edited_since(change_set)
        self.prepare([(c, row) for c in changes if c.before is None and (row := self.rows[c.model].get(c.row_id))])
        for change in changes:
            row = self.rows[change.model].get(change.row_id)
            if change.after is None:
                if not row:
                    self.bring_back(change, MODELS[change.model](pk=change.row_id, **change.before))
            elif row is None:
                note = _("“{name}” has been deleted since.").format(name=shown_name(change.model, change.name))
                self.notes += [note] if change.before else []
            elif change.before is None:
                self.take_out(change, row)
            else:
                self.set_back(change, row, change.before, change.after)

    def rows_around(self, model: str) -> Iterable[Row]:
        """The changed rows of this model that still exist, and any whose names they could clash with."""
        raise NotImplementedError

    def prepare(self, added: list[tuple[Change, Row]]) -> None:
        """Reads what the other methods need. `added` has the rows that the changes added, if they still exist."""
        raise NotImplementedError

    def summary(self) -> Summary:
        key = "undid_part" if self.kept_some else "undid_the_rest" if how_undone(self.change_set) else "undid"
        return Summary(key, summary=self.change_set.told or self.change_set.summary)

    def keep(self, why: str, edited: bool = False) -> None:
        self.notes.append(why)
        self.kept_some = True
        self.blocked_by_later_edits |= edited

    def bring_back(self, change: Change, row: Any) -> bool:
        if _identity(row) in self.names:
            self.keep(_("“{name}” was not brought back: there is one of that name now.").format(name=row.shown_name))
            return False
        self.edits.append(Edit(row))
        return True

    def was_edited(self, change: Change, row: Row) -> bool:
        now = values_of(row)
        differing = any(now[name] != value for name, value in (change.after or {}).items())
        return differing or bool(self.edited_since[change.model, row.pk])

    def take_out(self, change: Change, row: Any) -> None:
        if self.was_edited(change, row):
            why = _("“{name}” was kept, because it has been edited since.")
            self.keep(why.format(name=row.shown_name), edited=True)
        else:
            self.edits.append(Edit(row, DELETE))

    def set_back(self, change: Change, row: Row, before: Values, after: Values) -> None:
        values = {}
        for name, old in before.items():
            if value_of(row, name) == old:
                continue
            edited = name in self.edited_since[change.model, row.pk] or value_of(row, name) != after[name]
            if why := self.why_kept(row, name, old, edited):
                field, old_name = label_of(type(row), name), shown_name(change.model, before.get("name", ""))
                self.keep(why.format(name=row.shown_name, field=field, old=old_name), edited)
            else:
                values[name] = old
        trial = with_values(row, values)
        if errors := trial.field_errors():
            why = _("“{name}” was kept: the old values clash with later ones. {cause}")
            self.keep(why.format(name=row.shown_name, cause=min(errors.values())))
        elif self.is_taken(trial):
            self.keep(_("“{name}” was kept: another has taken its old place.").format(name=row.shown_name))
        elif values:
            self.edits.append(Edit(row, values))

    def why_kept(self, row: Row, name: str, old: Any, edited: bool) -> str:
        """A sentence to fill in, or blank if the field can have its old value again."""
        if edited:
            # Translators: {field} is a label, such as "price".
            return _("“{name}”: {field} was kept, because it has been edited since.")
        if name == "name" and self.is_taken(with_values(row, {name: old})):
            return _("“{name}”: {field} was kept, because another is called “{old}” now.")
        return ""

    def is_taken(self, row: Row) -> bool:
        return self.names.get(_identity(row), row.pk) != row.pk


class WorldReversal(Reversal):
    def rows_around(self, model: str) -> Iterable[Row]:
        return MODELS[model].objects.filter(**{"pk" if model == "world" else "world_id": self.change_set.world_id})

    def prepare(self, added: list[tuple[Change, Row]]) -> None:
        world_id = self.change_set.world_id
        # What each field that refers to another entry may still hold.
        self.ids = {
            field: {None, *model.objects.filter(world=world_id).values_list("pk", flat=True)}
            for field, model in (("drop_id", Item), ("story_id", Story))
        }
        self.used = in_use(row for _change, row in added)

    def bring_back(self, change: Change, row: Any) -> bool:
        row.world_id = self.change_set.world_id
        if getattr(row, "story_id", None) not in self.ids["story_id"]:
            self.keep(_("“{name}” was not brought back: its story has been deleted.").format(name=row.shown_name))
            return False
        if getattr(row, "drop_id", None) not in self.ids["drop_id"]:
            row.drop_id = None
        return super().bring_back(change, row)

    def take_out(self, change: Change, row: Any) -> None:
        if row in self.used and row.retired:
            return
        if row in self.used and not self.was_edited(change, row):
            note = _("“{name}” is in use, so it was retired instead. Players keep what they own.")
            self.notes.append(note.format(name=row.shown_name))
        super().take_out(change, row)

    def why_kept(self, row: Row, name: str, old: Any, edited: bool) -> str:
        if not edited and name in OWNERS_FIELDS and not self.author.is_superuser:
            return _("“{name}”: {field} was kept, because only the site’s owner can set it.")
        if not edited and name == "drop_id" and old not in self.ids[name]:
            return _("“{name}”: {field} was kept, because the old item has been deleted.")
        if not edited and name == "story_id" and old not in self.ids[name]:
            return _("“{name}”: {field} was kept, because the old story has been deleted.")
        return super().why_kept(row, name, old, edited)


def _identity(row: Row) -> Hashable:
    if not isinstance(row, Cached):
        return row.pk
    row.normalise()
    return type(row), row.identity
