"""Finds the table in a file, by its headings."""

import re
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from game.files.cells import Cell, heading_key, is_blank, start_of
from game.files.grid import MOST_ROWS, MOST_ROWS_ABOVE, TOO_LARGE, Grid, Row, SheetError, characters_in
from game.files.spellings import Heading, read_headings
from game.files.uploads import read_grids
from game.i18n import formats
from game.languages import ENGLISH
from game.text import quoted
from game.worlds.sheets.layouts import LAYOUTS, Layout

SPILLS = gettext_noop("The row has more cells than headings. Put quotes round any value with “{delimiter}” in it.")
MOST_HEADINGS = 100  # to look up in other languages
MOST_CHARACTERS_USED = 500 * MOST_ROWS  # more than the longest items or creatures have


class Problem(NamedTuple):
    row: int
    column: str  # in the reader's language
    cause: str

    def __str__(self) -> str:
        return _("Row {row}, {column}: {cause}").format(row=self.row, column=self.column, cause=self.cause)


class Table(NamedTuple):
    source: str
    language: str  # of the headings
    columns: list[str]
    unknown: list[str]
    records: list[tuple[int, dict[str, Cell]]]  # row number, and cells by column
    problems: list[Problem]
    is_unicode: bool = True


def read_table(data: bytes, title: str, encoding: str = "") -> Table | None:
    """`title` is a key of LAYOUTS."""
    grids, is_unicode = read_grids(data, encoding)
    table = find_table(grids, LAYOUTS[title])
    return table and table._replace(is_unicode=is_unicode)


def find_table(grids: list[Grid], layout: Layout) -> Table | None:
    """The table with the most known headings, which must include the name. A sheet named after the layout wins."""
    tops = [[_in_english(row, layout) for row in grid.rows[: MOST_ROWS_ABOVE + 1]] for grid in grids]
    is_english = any(_is_wholly_english(row) for top in tops for row in top)
    found = []
    for grid, top in zip(grids, tops, strict=True):
        rows = [_read(row, is_english) for row in top]
        known = [set(meanings) - {""} for meanings, _language in rows]
        # Only the best row may be the headings: "monster" is a heading for names, but also a value in the rows below.
        best = max(known, key=lambda row: (len(row), "name" in row), default=set())
        if "name" in best:
            at = known.index(best)
            found.append(((len(best) > 1 and layout.is_called(grid.title), len(best)), grid, at, rows[at]))
    if not found:
        if grids[0].fault:
            raise SheetError(grids[0].fault)
        return None
    rank, grid, at, (meanings, language) = max(found, key=lambda each: each[0])
    *rivals, last = [quoted(other.title) for other_rank, other, *_rest in found if other_rank == rank]
    if rivals and grid.title:
        cause = _("The sheets {names} and {last} look alike. Rename the one to read “{title}”, or delete the others.")
        raise SheetError(cause.format(names=", ".join(rivals), last=last, title=layout.sheet_name))
    return _table(grid, at, meanings, language, layout)


def _in_english(row: Row, layout: Layout) -> list[Heading]:
    keys = map(heading_key, row.filled())
    return [Heading(key, layout.headings.english.get(key, ""), layout.headings) for key in keys]


def _is_wholly_english(row: list[Heading]) -> bool:
    meanings = {heading.english for heading in row}
    return "" not in meanings and meanings > {"name"}


def _read(row: list[Heading], is_english: bool) -> tuple[list[str], str]:
    if is_english or len(row) > MOST_HEADINGS:
        return [heading.english for heading in row], ENGLISH
    return read_headings(row, {"name"})


def _table(grid: Grid, at: int, meanings: list[str], language: str, layout: Layout) -> Table:
    header, body, called = grid.rows[at], grid.rows[at + 1 :], layout.headings.called
    if grid.fault:
        raise SheetError(grid.fault)
    if len(body) > MOST_ROWS:
        cause = _("The sheet has more than {most} rows. Split it into smaller ones.")
        raise SheetError(cause.format(most=formats.number(MOST_ROWS)))
    table = Table(grid.source, language, [], [], [], [])
    positions: dict[str, int] = {}
    headed = [position for position, cell in enumerate(header.cells) if not is_blank(cell)]
    for position, column in zip(headed, meanings, strict=True):
        cell = header.cells[position]
        if not column:
            table.unknown.append(quoted(start_of(cell) or "?"))
        elif positions.setdefault(column, position) != position:
            cause = _("Two columns mean this. Delete one of them.")
            table.problems.append(Problem(header.number, called(column), cause))
    table.columns.extend(positions)
    # Translators: this stands in place of a column's heading, for the cells to the right of the last one.
    beyond = _("after {column}").format(column=called(table.columns[-1]))
    for row in body:
        if grid.delimiter and _spills(row, headed[-1] + 1, len(header.cells)):
            table.problems.append(Problem(row.number, beyond, _(SPILLS).format(delimiter=grid.delimiter)))
            continue
        cells = {column: row.cells[at] if at < len(row.cells) else "" for column, at in positions.items()}
        if not all(map(is_blank, cells.values())):
            table.records.append((row.number, cells))
    if sum(characters_in(cells.values()) for _number, cells in table.records) > MOST_CHARACTERS_USED:
        raise SheetError(_(TOO_LARGE))
    return table


def _spills(row: Row, headed: int, width: int) -> bool:
    """Whether a separator inside a value, as in an unquoted 1,250, has pushed cells to the right."""
    if not all(map(is_blank, row.cells[headed:])):
        return True
    return len(row.cells) > width and bool(re.search(r"\0\d{1,3}\0\d{3}\0", "\0".join(map(str, row.cells))))
