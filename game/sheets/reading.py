"""Finds the table in a file, by its headings."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from game.sheets.cells import Broken, Cell, as_text, is_blank
from game.sheets.delimited import decode, read_delimited
from game.sheets.grid import MOST_BYTES, MOST_ROWS, MOST_ROWS_ABOVE, TOO_LONG, Grid, Row, SheetError
from game.sheets.workbook import SAVE_AS, read_workbook
from game.text import fold, quoted

MARKUP = rb"(?i)<(\?xml|!doctype|!--|(html|head|meta|body|table|div)[ >\r\n](?!\t))"  # a card can begin with < too
OTHER_FORMATS = {
    b"%PDF": f"This is a PDF. Open the spreadsheet that it came from. {SAVE_AS}",
    b"\xd0\xcf\x11\xe0": f"This is an old Excel (.xls) file, or one with a password. {SAVE_AS}",
    MARKUP: f"This is a web page or XML file. Open it in a spreadsheet. {SAVE_AS}",
    rb"\{\\rtf": f"This is a rich text document. Put the table in a spreadsheet. {SAVE_AS}",
}


class Problem(NamedTuple):
    row: int
    column: str
    cause: str

    def __str__(self) -> str:
        return f"Row {self.row}, {self.column}: {self.cause}"


class Table(NamedTuple):
    source: str
    columns: list[str]
    unknown: list[str]
    records: list[tuple[int, dict[str, Cell]]]  # row number, and cells by column
    problems: list[Problem]


def is_workbook(data: bytes) -> bool:
    """Goes by what the file holds, since its name is often wrong. Raises SheetError if it is not text either."""
    if len(data) > MOST_BYTES:
        raise SheetError("The file is larger than 5 MB. Remove pictures and other sheets, or split it.")
    for mark, message in OTHER_FORMATS.items():
        if re.match(mark, data):
            raise SheetError(message)
    return data.startswith(b"PK\x03\x04")


def read_grids(data: bytes) -> list[Grid]:
    grids = read_workbook(data) if is_workbook(data) else read_delimited(*decode(data))
    if not any(grid.rows or grid.fault for grid in grids):
        raise SheetError("The file is empty.")
    return grids


def heading_key(cell: Cell) -> str:
    """`Price (gp):` and `PRICE` are one heading."""
    text = "" if isinstance(cell, Broken) else fold(as_text(cell)[:100])
    return " ".join(re.sub(r"\(.*?\)|\[.*?\]|[\W_]", " ", text).split())


def find_table(grids: list[Grid], headings: Mapping[str, str], needs: set[str], title: str) -> Table | None:
    """The table with the most known headings, one of which is in `needs`. `title` settles a tie of sheets."""
    found = []
    for grid in grids:
        known = [
            {headings.get(heading_key(cell)) for cell in row.cells if not is_blank(cell)} - {None}
            for row in grid.rows[: MOST_ROWS_ABOVE + 1]
        ]
        # A lesser row will not do instead: "monster" is a heading, but also a value in the rows below.
        best = max(known, key=lambda row: (len(row), bool(row & needs)), default=set())
        if best & needs:
            found.append(((len(best) > 1 and fold(grid.title) == title, len(best)), grid, known.index(best)))
    if not found:
        if grids[0].fault:
            raise SheetError(grids[0].fault)
        return None
    rank, grid, at = max(found, key=lambda each: each[0])
    rivals = [other.title for other_rank, other, _ in found if other_rank == rank and other.title]
    if len(rivals) > 1:
        raise SheetError(
            f"The sheets {' and '.join(map(quoted, rivals))} look alike. "
            f"Rename the one to read “{title.capitalize()}”, or delete the others."
        )
    return _table(grid, at, headings)


def _table(grid: Grid, at: int, headings: Mapping[str, str]) -> Table:
    header, body = grid.rows[at], grid.rows[at + 1 :]
    if grid.fault:
        raise SheetError(grid.fault)
    if len(body) > MOST_ROWS:
        raise SheetError(TOO_LONG)
    table = Table(grid.source, [], [], [], [])
    positions: dict[str, int] = {}
    headed = [position for position, cell in enumerate(header.cells) if not is_blank(cell)]
    for position in headed:
        cell = header.cells[position]
        column = headings.get(heading_key(cell))
        if column is None:
            table.unknown.append(quoted("?" if isinstance(cell, Broken) else as_text(cell)))
        elif positions.setdefault(column, position) != position:
            table.problems.append(Problem(header.number, column, "Two columns mean this. Delete one of them."))
    table.columns.extend(positions)
    for row in body:
        if grid.delimiter and _spills(row, headed[-1] + 1, len(header.cells)):
            cause = f"The row has more cells than headings. Put quotes round any value with “{grid.delimiter}” in it."
            table.problems.append(Problem(row.number, f"after {table.columns[-1]}", cause))
            continue
        cells = {column: row.cells[at] if at < len(row.cells) else "" for column, at in positions.items()}
        if not all(map(is_blank, cells.values())):
            table.records.append((row.number, cells))
    return table


def _spills(row: Row, headed: int, width: int) -> bool:
    """Whether a separator inside a value, as in an unquoted 1,250, has pushed cells to the right."""
    if not all(map(is_blank, row.cells[headed:])):
        return True
    return len(row.cells) > width and bool(re.search(r"\0\d{1,3}\0\d{3}\0", "\0".join(map(str, row.cells))))
