"""Reads a class list, guessing its layout unless the teacher has corrected the guess."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from game.files.capping import read_capped
from game.files.encodings import decode
from game.files.grid import Grid, SheetError
from game.files.uploads import is_workbook
from game.files.workbook import read_workbook
from game.rosters.lists import sections
from game.rosters.lists.entries import Entry, entries_of
from game.rosters.lists.layout import Columns


class Corrections(NamedTuple):
    encoding: str = ""  # one of NAMED_ENCODINGS
    sheet: str = ""
    columns: Columns | None = None


class ClassList(NamedTuple):
    entries: list[Entry]
    columns: Columns
    guessed: Columns
    column_titles: list[str]  # each column's heading, or else its first value
    unsure: bool
    sheets: list[str]  # of a workbook; the one that was read is first
    encoding: str = ""  # its name, for people to read
    encoding_is_guessed: bool = False

    def pupils(self) -> list[Entry]:
        return [entry for entry in self.entries if not entry.left_out]


def read_list(data: bytes | str, corrections: Corrections) -> ClassList:
    return read_capped(_read, data, corrections)


def _read(data: bytes | str, corrections: Corrections) -> ClassList:
    if is_workbook(data):
        return _from_workbook(data, corrections)
    text, encoding, is_unicode = decode(data, corrections.encoding)
    found = _from_grid(*sections.split_text(text), corrections.columns)
    return found._replace(encoding=encoding, encoding_is_guessed=not (is_unicode or corrections.encoding))


def _from_workbook(data: bytes, corrections: Corrections) -> ClassList:
    grids = [grid for grid in read_workbook(data) if grid.rows] or [Grid([], "")]
    grids.sort(key=lambda grid: (grid.title != corrections.sheet, not sections.best_score(grid)[1]))
    return _from_grid(grids[0], False, corrections.columns)._replace(sheets=[grid.title for grid in grids])


def _from_grid(grid: Grid, typed_commas: bool, chosen: Columns | None) -> ClassList:
    tables = sections.divide(grid, typed_commas)
    main = tables[0]
    lines = [*filter(None, [main.heading]), *(line for line in main.lines if not sections.is_comment(line))]
    if not (entries := entries_of(tables, chosen)):
        raise SheetError(_("The file is empty."))
    width = max((len(line.cells) for line in lines), default=1)
    titles = [
        next(filter(None, (line.at(at) for line in lines)), "") for at in range(min(width, sections.MOST_COLUMNS))
    ]
    guessed = main.layout.columns
    return ClassList(entries, chosen or guessed, guessed, titles, main.layout.unsure and not chosen, [])
