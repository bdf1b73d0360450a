"""Works out what a sheet would change, and then changes it: all of it or none."""

import hashlib
from typing import Any, NamedTuple

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.formats import date_format
from django.utils.timezone import localtime

from game import pictures
from game.editing.changes import Edit, commit, with_values
from game.editing.describing import Difference, describe
from game.editing.history import Replaced
from game.models import Account, ChangeSet, Creature, Entry, Item, World
from game.models.summaries import Summary, counted, excerpt, tell
from game.sheets import cells
from game.sheets.cells import Cell, CellError
from game.sheets.grid import SheetError
from game.sheets.layouts import Layout
from game.sheets.reading import Problem, find_table, read_grids
from game.text import fold, quoted

# A blank means nothing in these, so it keeps the value there is. Elsewhere it clears the value.
BLANK_KEEPS = {"kind", "price", "level", "style", "drop_chance"}


class Outcome(NamedTuple):
    row: int | None
    name: str
    status: str  # "new", "changed", "unchanged" or "retired"
    differences: list[Difference]


class Reversal(NamedTuple):
    """A row that puts back what an edit replaced, as a sheet does that was downloaded before that edit."""

    row: int
    name: str
    difference: Difference | None  # None for a row that was deleted or renamed
    edit: ChangeSet

    def __str__(self) -> str:
        who = self.edit.author.username if self.edit.author else "somebody"
        edit = f"{who} on {date_format(localtime(self.edit.made_at), 'j M Y, H:i T')}"
        if self.difference is None:
            return f"Brings back a row that was deleted or renamed by {edit}."
        label, now, old = self.difference
        return f"Puts back {label} {old}, which was replaced by {edit}. It is {now} now."


class Plan:
    def __init__(
        self, world: World, layout: Layout, data: bytes, retire_rest: bool = False, keep_edits: bool = False
    ) -> None:
        """Raises SheetError if the file holds no table. Faults in its rows are listed in `problems`.

        With `keep_edits`, whatever would be listed in `reversals` is left as it is.
        """
        table = find_table(read_grids(data), layout.headings, {"name"}, layout.title)
        if table is None:
            example = ", ".join(layout.columns[:3])
            raise SheetError(f"No row of headings with “name” was found. The table needs one, such as: {example}.")
        if not table.records and not table.problems:
            raise SheetError("The sheet has headings, but no rows under them.")
        self.world, self.layout, self.table = world, layout, table
        self.problems = list(table.problems)
        self.outcomes: list[Outcome] = []
        self.edits: list[Edit] = []
        self.reversals: list[Reversal] = []
        self.still_retired: list[str] = []  # in a sheet that does not say whether they should be
        self._keep_edits = keep_edits
        self._replaced = Replaced(world.pk, layout.model.__name__.lower())
        self._fields: dict[str, Any] = {name: layout.model._meta.get_field(name) for name in layout.columns}
        self._existing = {entry.key: entry for entry in layout.model.objects.filter(world=world)}
        self._items = {item.key: item for item in Item.objects.filter(world=world)} if "drop" in table.columns else {}
        self._item_names = {item.pk: item.name for item in self._items.values()}
        self._first_rows: dict[str, int] = {}
        for number, record in table.records:
            self._read_row(number, record)
        self.problems.sort(key=lambda problem: problem.row)
        if retire_rest:
            self._retire_the_rest()

    def having(self, status: str) -> list[Outcome]:
        return [outcome for outcome in self.outcomes if outcome.status == status]

    def counts(self) -> list[Summary]:
        return counted((status, len(self.having(status))) for status in ("new", "changed", "unchanged", "retired"))

    def tally(self) -> str:
        return tell(self.counts())

    def fingerprint(self) -> str:
        """Differs if a colleague's edit has changed what this sheet would do since it was previewed."""
        return hashlib.sha256(repr([each for each in self.outcomes if each.differences]).encode()).hexdigest()

    def apply(self, author: Account | None, filename: str) -> ChangeSet | None:
        if self.problems:
            raise SheetError(f"Nothing was imported. {self.problems[0]}")
        summary = Summary(f"imported_{self.layout.model.__name__.lower()}s", file=excerpt(filename))
        return commit(self.world.pk, author, Summary("tallied", summary=summary, tally=self.counts()), self.edits)

    def _read_row(self, number: int, record: dict[str, Cell]) -> None:
        values: dict[str, Any] = {}
        errors: dict[str, str] = {}
        for column, cell in record.items():
            if not (column in BLANK_KEEPS and cells.is_blank(cell)):
                try:
                    values[column] = self._read_cell(column, cell)
                except CellError as error:
                    errors[column] = str(error)
        key = fold(values.get("name", ""))
        if key and self._first_rows.setdefault(key, number) != number:
            errors["name"] = f"{quoted(values['name'])} is listed twice: it is in row {self._first_rows[key]} too."
        stored = self._existing.get(key)
        if stored:
            del values["name"]  # letter case is for matching, not for renaming
        entry: Entry = with_values(stored or self.layout.model(world=self.world), values)
        if not stored and key:
            missing = [column for column in _needed(entry) if column not in values]
            errors = dict.fromkeys(missing, "This is missing, and a new one needs it.") | errors
        names = [field.attname for name, field in self._fields.items() if name in values]
        if not errors and stored:
            self._check_history(number, entry, stored, names)
            if stored.retired and "retired" not in values:
                names.append("retired")
                self._settle_retirement(entry)
        elif not errors and (edit := self._replaced.name(key)):
            if self._keep_edits:
                return
            self.reversals.append(Reversal(number, entry.name, None, edit))
        errors = errors or entry.field_errors()
        self.problems += [Problem(number, column, cause) for column, cause in errors.items()]
        if not errors:
            self._record(number, entry, stored, names)

    def _check_history(self, number: int, entry: Entry, stored: Entry, names: list[str]) -> None:
        for name in names:
            now, wanted = getattr(stored, name), getattr(entry, name)
            if now == wanted or not (edit := self._replaced.value(stored.pk, name, wanted)):
                continue
            if self._keep_edits:
                setattr(entry, name, now)
            else:
                (difference,) = describe(self.layout.model, {name: now}, {name: wanted}, self._item_names)
                self.reversals.append(Reversal(number, entry.name, difference, edit))

    def _settle_retirement(self, entry: Entry) -> None:
        if self._replaced.retired_by_undoing_its_arrival(entry.pk):
            entry.retired = False
        else:
            self.still_retired.append(entry.name)

    def _read_cell(self, column: str, cell: Cell) -> Any:
        field = self._fields[column]
        if cells.is_blank(cell):
            if column == "name":
                raise CellError("The name is empty.")
            return field.get_default()
        if column == "drop":
            return cells.as_choice(cell, self._items, "A drop must be an item in this world.")
        if column == "picture":
            return cells.as_choice(cell, {name: name for name in pictures.artists()}, "Leave it blank for now.")
        if isinstance(field, models.BooleanField):
            return cells.as_choice(cell, cells.YES_OR_NO, "Write yes or no.")
        if field.choices:
            choices = {value: value for value, _ in field.choices}
            return cells.as_choice(cell, self.layout.values.get(column, choices), f"Use {', '.join(choices)}.")
        value = cells.as_whole_number(cell) if isinstance(field, models.IntegerField) else cells.as_text(cell)
        try:
            field.run_validators(value)
        except ValidationError as error:
            raise CellError(f"{quoted(str(value))} is not allowed. {error.messages[0]}") from error
        return value

    def _record(self, number: int | None, entry: Entry, stored: Entry | None, names: list[str]) -> None:
        after = {name: getattr(entry, name) for name in names}
        before = {name: getattr(stored, name) for name in names} if stored else None
        if before is not None:
            after = {name: value for name, value in after.items() if value != before[name]}
        if after:
            self.edits.append(Edit(stored, after, before) if stored else Edit(entry))
        status = "new" if not stored else "unchanged" if not after else "changed" if number else "retired"
        differences = describe(self.layout.model, before, after, self._item_names)
        self.outcomes.append(Outcome(number, entry.name, status, differences))

    def _retire_the_rest(self) -> None:
        for key, stored in self._existing.items():
            if key not in self._first_rows and not stored.retired:
                self._record(None, with_values(stored, {"retired": True}), stored, ["retired"])


def _needed(entry: Entry) -> tuple[str, ...]:
    if isinstance(entry, Creature):
        return ("level",) if entry.in_dungeon else ()
    return ("kind", "price")
