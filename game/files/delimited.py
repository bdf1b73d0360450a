"""CSV and its relatives, with whatever separator."""

import csv
import io
import re
from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from game.files.cells import BECAME_A_DATE, SPREADSHEET_DATE, SPREADSHEET_ERROR, Broken, Cell, holds_error
from game.files.grid import BLANKS_KEPT, Grid, filled_rows

DELIMITERS = {
    # Translators: this and the like say what a file was read as.
    ",": gettext_noop("text in {encoding}, split at commas"),
    ";": gettext_noop("text in {encoding}, split at semicolons"),
    "\t": gettext_noop("text in {encoding}, split at tabs"),
    "|": gettext_noop("text in {encoding}, split at bars"),
}
OTHER_DELIMITER = gettext_noop("text in {encoding}, split at {sign}")
SEPARATOR_LINE = re.compile(r'"?sep=([^\r\n"])"?[,;\t ]*(\r\n|\r|\n)', re.IGNORECASE)
OPEN_QUOTE = gettext_noop('Row {number} has a quotation mark (") that is never closed. Remove it, or save as .xlsx.')


def unfenced(text: str) -> str:
    """Removes the ``` fence round text copied from a chat or a wiki, keeping the line numbers the same."""
    if text.lstrip().startswith("```") and text.rstrip().endswith("\n```"):
        return re.sub(r"```\w*", "", text.rstrip().removesuffix("```"), count=1)
    return text


def read_delimited(text: str, encoding: str, as_shown: bool = False) -> list[Grid]:
    """One grid for each separator that the text may use. The headings show which is right."""
    delimiters = [each for each in DELIMITERS if each in text] or [","]
    if declared := SEPARATOR_LINE.match(text):
        text, delimiters = text[declared.end() :], [declared[1]]  # Excel does not count this line as a row
    grids = []
    for delimiter in delimiters:
        faults: list[str] = []
        rows = filled_rows(_records(text, delimiter, faults, as_shown))
        source = _(DELIMITERS.get(delimiter, OTHER_DELIMITER)).format(encoding=encoding, sign=repr(delimiter))
        grids.append(Grid(rows, source, delimiter=delimiter, fault=faults[0] if faults else ""))
    return grids


def _records(text: str, delimiter: str, faults: list[str], as_shown: bool) -> Iterator[list[Cell]]:
    lines = io.StringIO(text, newline="").readlines()
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    number = start = 0
    try:
        for number, record in enumerate(reader, 1):
            while len(record) > BLANKS_KEPT and not record[-1]:
                record.pop()
            # A stray quotation mark would silently swallow the rows after it.
            spans_lines = any("\n" in cell or "\r" in cell for cell in record)
            if spans_lines and not _is_well_formed(lines[start : reader.line_num], delimiter):
                faults.append(_(OPEN_QUOTE).format(number=number))
            cells = [_cell(each, as_shown) for each in record]
            if as_shown and not spans_lines and '"' in lines[start]:
                cells = _with_own_quotes(lines[start], delimiter, cells)
            start = reader.line_num
            yield cells
    except csv.Error:
        cause = _("Row {number} has a cell that never ends. Look for a stray quotation mark.")
        faults.append(cause.format(number=number + 1))


def _is_well_formed(lines: list[str], delimiter: str) -> bool:
    try:
        return bool(list(csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)))
    except csv.Error:
        return False


def _with_own_quotes(line: str, delimiter: str, cells: list[Cell]) -> list[Cell]:
    """In `"Hamlet" is by whom?` the marks are part of the text, and the csv module would drop them."""
    if _is_well_formed([re.sub(rf'" +(?={re.escape(delimiter)}|[\r\n]|$)', '"', line)], delimiter):
        return cells
    typed = [each.strip() for each in line.split(delimiter)]
    if len(cells) >= BLANKS_KEPT and not any(typed[len(cells) :]):  # `_records` dropped the trailing blanks
        typed = typed[: len(cells)]
    if len(typed) != len(cells):
        cause = _('The row has a quotation mark (") in a place that makes it unclear. Save the sheet as .xlsx.')
        return [Broken(cause)] * len(cells)
    return [cell if re.fullmatch(r'[^"].*|"([^"]|"")*"|', raw) else raw for raw, cell in zip(typed, cells, strict=True)]


def _cell(text: str, as_shown: bool) -> Cell:
    if as_shown and SPREADSHEET_DATE.match(text.strip()):
        return Broken(_(BECAME_A_DATE))
    if SPREADSHEET_ERROR.match(text.strip()):
        return holds_error(text.strip())
    return text
