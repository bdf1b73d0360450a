"""Tables among a text's lines: Markdown's, and those copied from a page, which have tabs."""

from itertools import groupby

from django.utils.translation import gettext as _

from game.files.cells import Cell, escape
from game.files.grid import Grid, Row
from game.library.formats.column_names import are_headings
from game.library.formats.text import labels
from game.library.formats.text.lines import Kind, Line
from game.text import cells_between_bars


def mark_rows(lines: list[Line]) -> None:
    """A table with no bars at its edges is known by its rule, or by its headings."""
    for above, line in zip([Line.of(0, ""), *lines], lines, strict=False):
        if line.kind is Kind.ROW and labels.is_table_rule(line.whole) and "|" in above.whole:
            above.kind = Kind.ROW
        elif (above.kind is Kind.ROW and _sign(above) in line.whole and not line.follows_gap) or (
            line.whole.count("\t") > 1 and are_headings(line.whole.split("\t"))
        ):
            line.kind = Kind.ROW


def _sign(line: Line) -> str:
    return "|" if "|" in line.whole and line.kind is Kind.ROW else "\t"


def cells_of(line: Line) -> list[str]:
    if _sign(line) == "\t":
        return [cell.strip() for cell in line.whole.split("\t")]
    return cells_between_bars(line.whole)


def grids_of(rows: list[Line]) -> list[tuple[Grid, bool]]:
    """Each table, and whether its first row is marked as headings."""
    found = []
    # Within one table, a line's number rises with its position.
    for _offset, group in groupby(enumerate(rows), lambda each: each[1].number - each[0]):
        lines = [line for _at, line in group]
        has_headings = _sign(lines[0]) == "\t" or (len(lines) > 1 and labels.is_table_rule(lines[1].whole))
        cells = [
            Row(line.number, list[Cell](map(escape, cells_of(line))))
            for line in lines
            if not labels.is_table_rule(line.whole)
        ]
        found.append((Grid([row for row in cells if row.filled()], _("a table"), delimiter="|"), has_headings))
    return found
