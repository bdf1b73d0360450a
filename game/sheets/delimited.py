"""CSV and its relatives, in whatever encoding and with whatever separator."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress

import chardet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from game.sheets.cells import SPREADSHEET_ERROR, Broken, Cell
from game.sheets.grid import Grid, SheetError, filled_rows

DELIMITERS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars"}
# Left to choose among all encodings, chardet garbles short Western files.
ENCODINGS = {
    **dict.fromkeys(("ascii", "utf-8", "utf-8-sig"), "UTF-8"),
    **{name: name.upper() for name in ("utf-16", "utf-16-le", "utf-16-be", "utf-32")},
    "cp1252": gettext_noop("Windows-1252 (a guess: check the accents)"),
}
PADDING = "\0\x1a"  # old programs end a file with these
SEPARATOR_LINE = re.compile(r'"?sep=([^\r\n"])"?[,;\t ]*(\r\n|\r|\n)', re.IGNORECASE)
NOT_TEXT = "This is not a spreadsheet that can be read. Save it as Excel Workbook (.xlsx) or CSV UTF-8."
OPEN_QUOTE = 'Row {} has a quotation mark (") that is never closed. Remove it, or save as .xlsx.'


def decode(data: bytes) -> tuple[str, str]:
    """The text, and the name of the encoding that it was taken to have."""
    # chardet takes padding for a sign of a binary file, and a last é for the first half of a UTF-8 letter.
    body = data.rstrip(PADDING.encode())
    sample = data[: len(body) + -len(body) % 4] if b"\0" in body else body + b"\r\n"  # wide letters stay whole
    found = chardet.detect(sample, include_encodings=ENCODINGS, max_bytes=len(sample), compat_names=False)["encoding"]
    with suppress(UnicodeDecodeError):
        if found and "\0" not in (text := data.decode(found).lstrip("\ufeff").rstrip(PADDING)):
            return text, _(ENCODINGS[found])
    raise SheetError(NOT_TEXT)


def read_delimited(data: bytes) -> list[Grid]:
    """One grid for each separator that the file may use. The headings show which is right."""
    text, encoding = decode(data)
    delimiters = [each for each in DELIMITERS if each in text] or [","]
    if declared := SEPARATOR_LINE.match(text):
        text, delimiters = text[declared.end() :], [declared[1]]  # Excel does not count this line as a row
    grids = []
    for delimiter in delimiters:
        faults: list[str] = []
        rows = filled_rows(_records(text, delimiter, faults))
        source = f"text in {encoding}, split at {DELIMITERS.get(delimiter, repr(delimiter))}"
        grids.append(Grid(rows, source, delimiter=delimiter, fault=faults[0] if faults else ""))
    return grids


def _records(text: str, delimiter: str, faults: list[str]) -> Iterator[list[Cell]]:
    lines = io.StringIO(text, newline="").readlines()
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    number = start = 0
    try:
        for number, record in enumerate(reader, 1):
            # A stray quotation mark would silently swallow the rows after it.
            spans_lines = any("\n" in cell or "\r" in cell for cell in record)
            if spans_lines and not _is_well_formed(lines[start : reader.line_num], delimiter):
                faults.append(OPEN_QUOTE.format(number))
            start = reader.line_num
            yield [_cell(each) for each in record]
    except csv.Error:
        faults.append(f"Row {number + 1} has a cell that never ends. Look for a stray quotation mark.")


def _is_well_formed(lines: list[str], delimiter: str) -> bool:
    try:
        return bool(list(csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)))
    except csv.Error:
        return False


def _cell(text: str) -> Cell:
    if SPREADSHEET_ERROR.match(text.strip()):
        return Broken(f"The cell holds the spreadsheet error {text.strip()}.")
    return text
