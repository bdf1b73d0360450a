"""Works out what an item or creature sheet would change in a world, and applies the changes atomically."""

import hashlib
from functools import cache
from typing import Any, NamedTuple

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext as _

from game.art import critters, emoji, figures, recipes
from game.art.icons import icons
from game.files import cells
from game.files.capping import read_capped
from game.files.cells import Cell, CellError
from game.files.grid import SheetError
from game.files.spellings import Spellings
from game.i18n.formats import when
from game.languages import ENGLISH
from game.models import Account, ChangeSet, Creature, Entry, Item, Story, World
from game.models.summaries import Summary, counted, excerpt, tell
from game.text import fold, quoted
from game.worlds.changes import Edit, commit, with_values
from game.worlds.describing import Difference, describe
from game.worlds.dumps import NOT_FOUND
from game.worlds.history import Replaced
from game.worlds.sheets.built_in_names import Names, is_own_description
from game.worlds.sheets.layouts import Layout
from game.worlds.sheets.table import Problem, read_table

# A blank cell in these columns keeps the current value. In other columns it clears the value.
BLANK_KEEPS = {"kind", "price", "level", "style", "drop_chance"}


class Outcome(NamedTuple):
    row: int | None
    name: str
    status: str  # "new", "changed", "unchanged" or "retired"
    differences: list[Difference]


class Reversal(NamedTuple):
    """A row that would reverse an edit, as happens when the sheet was downloaded before that edit."""

    row: int
    name: str
    difference: Difference | None  # None for a row that was deleted or renamed
    edit: ChangeSet

    def __str__(self) -> str:
        author = self.edit.author
        facts = {"who": author and author.username, "moment": when(self.edit.made_at, "moment")}
        if self.difference is None:
            text = (
                _("Brings back a row that was deleted or renamed by {who} on {moment}.")
                if author
                else _("Brings back a row that was deleted or renamed by somebody on {moment}.")
            )
            return text.format(**facts)
        label, now, old = self.difference
        text = (
            # Translators: as in “Puts back price 150, which was replaced by Ann on 3 May. It is 200 now.”
            _("Puts back {label} {old}, which was replaced by {who} on {moment}. It is {now} now.")
            if author
            else _("Puts back {label} {old}, which was replaced by somebody on {moment}. It is {now} now.")
        )
        return text.format(label=label, old=old, now=now, **facts)


class Plan:
    def __init__(
        self,
        world: World,
        layout: Layout,
        data: bytes,
        retire_rest: bool = False,
        keep_edits: bool = False,
        encoding: str = "",
    ) -> None:
        """Raises SheetError if the file holds no table. Faults in its rows are listed in `problems`.

        With `keep_edits`, whatever would be listed in `reversals` is left as it is.
        """
        table = read_capped(read_table, data, layout.title, encoding)
        if table is None:
            example = list(map(layout.headings.called, layout.columns[:3]))
            cause = _("No row of headings with “{name}” was found. The table needs one, such as: {example}.")
            raise SheetError(cause.format(name=example[0], example=", ".join(example)))
        if not table.records and not table.problems:
            raise SheetError(_("The sheet has headings, but no rows under them."))
        self.world, self.layout, self.table = world, layout, table
        self.problems = list(table.problems)
        self.outcomes: list[Outcome] = []
        self.edits: list[Edit] = []
        self.reversals: list[Reversal] = []
        self.still_retired: list[str] = []  # rows that stay retired because the sheet has no "retired" column
        self._keep_edits = keep_edits
        self._replaced = Replaced(world.pk, layout.model.__name__.lower())
        self._existing = Names(layout.model.objects.filter(world=world))
        self._referred = {
            column: Names(model.objects.filter(world=world) if column in table.columns else ())
            for column, model in (("drop", Item), ("story", Story))
        }
        self._names = {
            f"{column}_id": {each.pk: each.shown_name for each in rows.stored.values()}
            for column, rows in self._referred.items()
        }
        self._listed = {fold(cells.start_of(record["name"])) for _number, record in table.records}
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
            raise SheetError(_("Nothing was imported. {cause}").format(cause=self.problems[0]))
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
        try:
            stored = self._stored(values) if "name" in values else None
        except CellError as error:
            del values["name"]
            stored, errors["name"] = None, str(error)
        key = stored.key if stored else fold(values.get("name", ""))
        if key and self._first_rows.setdefault(key, number) != number:
            cause = _("{name} is listed twice: it is in row {row} too.")
            errors["name"] = cause.format(name=quoted(values["name"]), row=self._first_rows[key])
        if stored:
            del values["name"]  # letter case and language are for matching, not for renaming
            if "description" in values and is_own_description(stored, values["description"]):
                del values["description"]
        entry: Entry = with_values(stored or self.layout.model(world=self.world), values)
        if not stored and key:
            missing = [column for column in _needed(entry) if column not in values]
            errors = dict.fromkeys(missing, _("This is missing, and a new one needs it.")) | errors
        names = [field.attname for name, field in self.layout.fields.items() if name in values]
        if not errors and stored:
            self._check_history(number, entry, stored, names)
            if stored.retired and "retired" not in values:
                names.append("retired")
                self._settle_retirement(entry)
        elif not errors and (edit := self._replaced.name(key)):
            if self._keep_edits:
                return
            self.reversals.append(Reversal(number, entry.shown_name, None, edit))
        errors = errors or entry.field_errors()
        self.problems += [Problem(number, self.layout.headings.called(name), why) for name, why in errors.items()]
        if not errors:
            self._record(number, entry, stored, names)

    def _stored(self, values: dict[str, Any]) -> Entry | None:
        if stored := self._existing.stored.get(fold(values["name"])):
            return stored
        meant: Any = self._existing.translated(values["name"])
        # In an English sheet, a “Casserole” to eat is a new item, and not the French name of the wearable Saucepan.
        is_another = meant and (meant.key in self._listed or values.get("kind", meant.kind) != meant.kind)
        return None if is_another and self.table.language == ENGLISH else meant

    def _check_history(self, number: int, entry: Entry, stored: Entry, names: list[str]) -> None:
        for name in names:
            now, wanted = getattr(stored, name), getattr(entry, name)
            if now == wanted or not (edit := self._replaced.value(stored.pk, name, wanted)):
                continue
            if self._keep_edits:
                setattr(entry, name, now)
            else:
                (difference,) = describe(self.layout.model, {name: now}, {name: wanted}, self._names)
                self.reversals.append(Reversal(number, entry.shown_name, difference, edit))

    def _settle_retirement(self, entry: Entry) -> None:
        if self._replaced.retired_by_undoing_its_arrival(entry.pk):
            entry.retired = False
        else:
            self.still_retired.append(entry.shown_name)

    def _read_cell(self, column: str, cell: Cell) -> Any:
        field = self.layout.fields[column]
        if cells.is_blank(cell):
            if column == "name":
                raise CellError(_("The name is empty."))
            return field.get_default()
        if rows := self._referred.get(column):
            return cells.as_choice(cell, rows.stored, lambda: _(NOT_FOUND[column]), rows.translated)
        if column == "picture":
            return cells.as_choice(cell, _pictures(), lambda: _("Leave it blank for now."), _critter)
        if isinstance(field, models.BooleanField):
            return cells.as_yes_or_no(cell)
        if field.choices:
            return _as_one_of([value for value, _label in field.choices], cell, self.layout.values[column])
        value = cells.as_whole_number(cell) if isinstance(field, models.IntegerField) else cells.as_text(cell)
        try:
            field.run_validators(value)
        except ValidationError as error:
            cause = _("{text} is not allowed. {cause}").format(text=quoted(str(value)), cause=error.messages[0])
            raise CellError(cause) from error
        return value

    def _record(self, number: int | None, entry: Entry, stored: Entry | None, names: list[str]) -> None:
        after = {name: getattr(entry, name) for name in names}
        before = {name: getattr(stored, name) for name in names} if stored else None
        if before is not None:
            after = {name: value for name, value in after.items() if value != before[name]}
        if after:
            self.edits.append(Edit(stored, after, before) if stored else Edit(entry))
        status = "new" if not stored else "unchanged" if not after else "changed" if number else "retired"
        differences = describe(self.layout.model, before, after, self._names)
        self.outcomes.append(Outcome(number, entry.shown_name, status, differences))

    def _retire_the_rest(self) -> None:
        for key, stored in self._existing.stored.items():
            if key not in self._first_rows and not stored.retired:
                self._record(None, with_values(stored, {"retired": True}), stored, ["retired"])


def _critter(name: str) -> str | None:
    return name if critters.exists(name) else None


@cache
def _pictures() -> dict[str, str]:
    return {name: name for name in (*icons(), *recipes.recipes(), *(figures.EMOJI + each for each in emoji.names()))}


def _as_one_of(choices: list[str], cell: Cell, spellings: Spellings[str]) -> str:
    def advice() -> str:
        # Translators: the choices are a list, such as “fire, water, leaf”.
        return _("Use {choices}.").format(choices=", ".join(map(spellings.called, choices)))

    return cells.as_choice(cell, spellings.english or {each: each for each in choices}, advice, spellings.meaning)


def _needed(entry: Entry) -> tuple[str, ...]:
    if isinstance(entry, Creature):
        return ("level",) if entry.in_dungeon else ()
    return ("kind", "price")
