"""The rows under the headings of a sheet of questions."""

from django.utils.translation import gettext as _

from game.files.grid import MOST_ROWS, Row, SheetError
from game.library.formats import true_false
from game.library.formats.headings import Headings
from game.library.formats.parsed import Mistake, ParsedFile, Place, Unsupported, located, too_long
from game.library.formats.table_row import Record, readable
from game.library.formats.text.labels import NOT_A_QUESTION, TAKEN_AS_HEADINGS
from game.text import quoted

REPEATABLE = {"right", "wrong", "option", "idle", ""}


def read_table(headings: Headings, parsed: ParsedFile, sheet: str = "", is_text: bool = False) -> None:
    """With `is_text`, the table is in a paste, and its rows are numbered as the paste's lines."""
    grid, columns, body = headings.grid, headings.columns, headings.below()
    if grid.fault:
        raise SheetError(grid.fault)
    if fault := _fault_of_headings(headings):
        raise SheetError(located(Place(headings.row.number, is_text, sheet), fault))
    if len(body) > MOST_ROWS + 1:
        raise too_long()
    parsed.leave_columns([str(headings.row.cells[at]) for at in columns.get("", [])])
    for row in headings.above():
        parsed.leave(Place(row.number, is_text, sheet), _as_line(row), _("It is above the headings."))
    if len(headings.row.filled()) == 2 and grid.delimiter == "\t":  # it could have been a card
        parsed.leave(Place(headings.row.number, is_text, sheet), _as_line(headings.row), _(TAKEN_AS_HEADINGS))
    pairs = true_false.PairsOfFile(headings.language)
    for row in body:
        place, record = Place(row.number, is_text, sheet), Record(headings, row, pairs)
        if row is body[0] and record.is_instructions():
            parsed.leave(place, _as_line(row), _("It holds the template’s instructions."))
        elif row.cells == headings.row.cells:
            parsed.leave(place, _as_line(row), _(TAKEN_AS_HEADINGS))
        elif row is body[-1] and grid.delimiter and record.is_chatter(body[-2].number if len(body) > 1 else 0):
            parsed.leave(place, _as_line(row), _(NOT_A_QUESTION))
        else:
            _read_row(record, place, parsed)


def _read_row(record: Record, place: Place, parsed: ParsedFile) -> None:
    try:
        if values := record.values():
            parsed.add(place, **values)
            if not record.headings.grid.delimiter and record.strays():
                parsed.notes.append(_("{place} has a cell with no heading, which was not used.").format(place=place))
    except (Mistake, Unsupported) as cause:
        parsed.refuse(place, cause, **record.draft())


def holds_cards(headings: Headings) -> bool:
    columns = headings.columns
    return columns.keys() <= {"text", "right", "topic", "idle", ""} and len(columns.get("right", ())) == 1


def _as_line(row: Row) -> str:
    return " | ".join(map(readable, row.filled()))


def _fault_of_headings(headings: Headings) -> str:
    columns = headings.columns
    for role, positions in columns.items():
        if role not in REPEATABLE and len(positions) > 1:
            names = ", ".join(quoted(str(headings.row.cells[at])) for at in positions)
            return _("These columns mean the same: {columns}. Delete or rename one.").format(columns=names)
    if "right" not in columns and not headings.has_gaps():
        # Translators: the heading must be one of those listed for “right answer, right answers, correct answer…”.
        return _("No column says which answer is right. Add one headed “Correct answer”.")
    if "option" in columns and "wrong" in columns:
        # Translators: the headings must be among those listed for “right answer…” and “wrong answer…”.
        return _("Some answers are numbered, and some are headed as wrong. Head each one “right” or “wrong”.")
    return ""
