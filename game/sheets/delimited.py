"""CSV and its relatives, in whatever encoding and with whatever separator."""

import codecs
import csv
import io
import re
from collections.abc import Iterator

from game.sheets.cells import SPREADSHEET_ERROR, Broken, Cell
from game.sheets.grid import Grid, SheetError, filled_rows

DELIMITERS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars"}
MARKS = [
    (codecs.BOM_UTF8, "UTF-8"),
    (codecs.BOM_UTF32_LE, "UTF-32"),
    (codecs.BOM_UTF32_BE, "UTF-32"),
    (codecs.BOM_UTF16_LE, "UTF-16"),
    (codecs.BOM_UTF16_BE, "UTF-16"),
]
SEPARATOR_LINE = re.compile(r'"?sep=([^\r\n"])"?[,;\t ]*(\r\n|\r|\n)', re.IGNORECASE)
NOT_TEXT = "This is not a spreadsheet that can be read. Save it as Excel Workbook (.xlsx) or CSV UTF-8."
OPEN_QUOTE = 'Row {} has a quotation mark (") that is never closed. Remove it, or save as .xlsx.'


def decode(data: bytes) -> tuple[str, str]:
    """The text, and the name of the encoding that it was taken to have."""
    candidates = [name for mark, name in MARKS if data.startswith(mark)][:1]
    if not candidates and b"\0" in data[:200].rstrip(b"\0"):
        candidates = ["UTF-16-LE" if data[1::2].count(0) > data[::2].count(0) else "UTF-16-BE"]
    for encoding in candidates or ["UTF-8", "Windows-1252"]:
        try:
            text = data.decode(encoding).lstrip("\ufeff").rstrip("\0\x1a")
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text, encoding
    raise SheetError(NOT_TEXT)


def read_delimited(data: bytes) -> list[Grid]:
    """One grid for each separator that the file may use. The headings show which is right."""
    text, encoding = decode(data)
    if encoding == "Windows-1252":
        encoding += " (a guess: check the accents)"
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
