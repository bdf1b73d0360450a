"""The rows of a file, before anyone knows which of them are headings."""

from collections.abc import Iterable
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from game.files.cells import Cell, is_blank

MOST_BYTES = 5 * 1024 * 1024
MOST_ROWS = 5000
MOST_ROWS_ABOVE = 50  # titles and notes before the headings
MOST_CELLS = 2_000_000
MOST_CHARACTERS = 2 * MOST_BYTES  # a workbook can use one long text in any number of cells
BLANKS_KEPT = 100  # a row's trailing blank cells are dropped beyond this column
TOO_LARGE = gettext_noop("The sheet is too large. Copy the table alone into a new file.")


class SheetError(Exception):
    """The file as a whole cannot be read. The message says what to do."""


class Row(NamedTuple):
    number: int  # as a spreadsheet shows it
    cells: list[Cell]

    def filled(self) -> list[Cell]:
        return [cell for cell in self.cells if not is_blank(cell)]


class Grid(NamedTuple):
    """One sheet of a workbook, or one way of splitting a text file."""

    rows: list[Row]
    source: str  # how it was read, for the preview
    title: str = ""
    delimiter: str = ""
    fault: str = ""  # raised only if this is the grid that gets used


def characters_in(cells: Iterable[Cell]) -> int:
    return sum(len(cell) for cell in cells if isinstance(cell, str))


def filled_rows(lines: Iterable[list[Cell]]) -> list[Row]:
    """Stops soon after the limit, so that a huge file is refused at once."""
    rows, cell_count, character_count = [], 0, 0
    for number, cells in enumerate(lines, 1):
        cell_count += len(cells) + 1
        character_count += characters_in(cells)
        if cell_count > MOST_CELLS or character_count > MOST_CHARACTERS:
            raise SheetError(_(TOO_LARGE))
        if not all(map(is_blank, cells)):
            rows.append(Row(number, cells))
            if len(rows) > MOST_ROWS + MOST_ROWS_ABOVE + 1:
                break
    return rows
