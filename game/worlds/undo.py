"""Takes a change set back, leaving alone whatever was edited since."""

from collections.abc import Hashable
from typing import Any, NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from game.models import Account, Change, ChangeSet, Item, Question, Topic, World
from game.models.summaries import Summary, shown_name
from game.worlds.changes import DELETE, MODELS, Edit, Row, commit, in_use, values_of, with_values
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
    World.objects.filter(pk=change_set.world_id).lock()
    reversal = Reversal(change_set, author)
    key = "undid_part" if reversal.kept_some else "undid_the_rest" if how_undone(change_set) else "undid"
    summary = Summary(key, summary=change_set.told or change_set.summary)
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
        self.names = {_identity(row): row.pk for rows in self.rows.values() for row in rows.values()}
        self.topic_ids = set(Topic.objects.filter(world_id=self.world_id).values_list("pk", flat=True))
        self.item_ids = set(Item.objects.filter(world_id=self.world_id).values_list("pk", flat=True))
        self.edited_since = edited_since(change_set)
        added = [(c, row) for c in changes if c.before is None and (row := self.rows[c.model].get(c.row_id))]
        # An edited question stays, and so its topic is in use.
        self.used = in_use(row for c, row in added if c.model != "question" or not self.was_edited(c, row))
        for change in changes:
            row = self.rows[change.model].get(change.row_id)
            if change.after is None:
                self.bring_back(change, row)
            elif row is None:
                note = _("“{name}” has been deleted since.").format(name=shown_name(change.model, change.name))
                self.notes += [note] if change.before else []
            elif change.before is None:
                self.take_out(change, row)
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
        if _identity(revived) in self.names:
            self.keep(
                _("“{name}” was not brought back: there is one of that name now.").format(name=revived.shown_name)
            )
            return
        if isinstance(revived, Topic):
            self.topic_ids.add(revived.pk)
        if isinstance(revived, Question) and revived.topic_id not in self.topic_ids:
            self.keep(_("“{name}” was not brought back: its topic has been deleted.").format(name=change.name))
            return
        if getattr(revived, "drop_id", None) not in (None, *self.item_ids):
            revived.drop_id = None
        self.edits.append(Edit(revived))

    def was_edited(self, change: Change, row: Row) -> bool:
        # Switching a topic off and on is part of any lesson, and should not stand in the way of undoing its import.
        ignored = {"retired"} if isinstance(row, Topic) else set()
        now = values_of(row)
        differing = {name for name, value in (change.after or {}).items() if now[name] != value}
        return bool((self.edited_since[change.model, row.pk] | differing) - ignored)

    def take_out(self, change: Change, row: Row) -> None:
        if row in self.used and values_of(row)["retired"]:
            return
        if self.was_edited(change, row):
            why = _("“{name}” was kept, because it has been edited since.")
            self.keep(why.format(name=row.shown_name), edited=True)
            return
        if row in self.used and isinstance(row, Topic):
            self.keep(_("The topic “{name}” was kept, because it still has questions.").format(name=row.shown_name))
            return
        if row in self.used:
            note = _("“{name}” is in use, so it was retired instead. Players keep what they own.")
            self.notes.append(note.format(name=row.shown_name))
        self.edits.append(Edit(row, DELETE))

    def set_back(self, change: Change, row: Row, before: Values, after: Values) -> None:
        values = {}
        for name, old in before.items():
            if getattr(row, name) == old:
                continue
            edited = name in self.edited_since[change.model, row.pk] or getattr(row, name) != after[name]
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
            self.keep(_("“{name}” was kept: its topic has the old question again.").format(name=row.shown_name))
        elif values:
            self.edits.append(Edit(row, values))

    def why_kept(self, row: Row, name: str, old: Any, edited: bool) -> str:
        """A sentence to fill in, or blank if the field can have its old value again."""
        if edited:
            # Translators: {field} is a label, such as "price".
            return _("“{name}”: {field} was kept, because it has been edited since.")
        if name in OWNERS_FIELDS and not self.author.is_superuser:
            return _("“{name}”: {field} was kept, because only the site’s owner can set it.")
        if name == "drop_id" and old is not None and old not in self.item_ids:
            return _("“{name}”: {field} was kept, because the old item has been deleted.")
        if name == "topic_id" and old not in self.topic_ids:
            return _("“{name}”: {field} was kept, because the old topic has been deleted.")
        if name == "name" and self.is_taken(with_values(row, {name: old})):
            return _("“{name}”: {field} was kept, because another is called “{old}” now.")
        return ""

    def is_taken(self, row: Row) -> bool:
        return self.names.get(_identity(row), row.pk) != row.pk


def _identity(row: Row) -> Hashable:
    if isinstance(row, World):
        return row.pk
    row.normalise()
    return type(row), row.identity
