"""Divides a file into tables of people. Most files have one, and an attendance report has several."""

import re
from itertools import pairwise
from typing import NamedTuple

from django.utils.translation import gettext as _

from game.sheets.cells import Broken, as_text
from game.sheets.delimited import read_delimited
from game.sheets.grid import MOST_ROWS_ABOVE, Grid, SheetError
from game.sheets.people import layout, names
from game.sheets.people.layout import NO_TEXT, Layout, Line
from game.sheets.people.vocabulary import is_word, meaning_of

MOST_LINES, MOST_COLUMNS, LONGEST_CELL = 1500, 60, 200
NEXT_RECIPIENT = re.compile(r"(?<=>) *[,;] *(?=[^<>\r\n]{1,80}<[^<>\s]{1,80}@)")


class Section(NamedTuple):
    above: list[Line]  # its titles
    heading: Line | None
    lines: list[Line]
    layout: Layout


def split_text(text: str) -> tuple[Grid, bool]:
    """By the separator that shows most headings, or else the likeliest. Also whether its commas look typed."""
    text = NEXT_RECIPIENT.sub("\n", text)
    grids = read_delimited(text, "")

    def merit(grid: Grid) -> tuple[int, bool, int]:
        divides = sum(len(row.cells) > 1 for row in grid.rows) >= len(grid.rows) * layout.MOSTLY
        return (
            best_score(grid),
            divides and grid.delimiter != ",",
            ",|;\t".find(grid.delimiter) * (1 if divides else -1),
        )

    grid = max(grids, key=merit)
    return grid, grid.delimiter == "," and text.count(", ") * 2 > text.count(",")


def best_score(grid: Grid) -> int:
    return max(map(layout.heading_score, _lines(grid, MOST_ROWS_ABOVE)), default=0)


def divide(grid: Grid, typed_commas: bool) -> list[Section]:
    if grid.fault:
        raise SheetError(grid.fault)
    if len(grid.rows) > MOST_LINES:
        raise SheetError(_("The list has more than 1,500 rows. Add one class at a time."))
    lines = _lines(grid, MOST_LINES)
    starts = _heading_places(lines, best_score(grid))
    if not starts:
        return _without_headings(lines, typed_commas)
    sections, above = [], lines[: starts[0]]
    for start, end in pairwise([*starts, len(lines)]):
        heading, body = lines[start], lines[start + 1 : end]
        if not body and end < len(lines):  # a title that reads like a heading
            above.append(heading)
            continue
        next_title = [body.pop()] if end < len(lines) and _ends_with_a_title(body) else []
        found = layout.from_headings(heading, body)
        if grid.delimiter == "," and found.columns.family is None and found.columns.given is not None:
            body = [_rejoined(line, found.columns.given, len(heading.cells), typed_commas) for line in body]
        sections.append(Section(above, heading, body, found))
        above = next_title
    return sections


def _ends_with_a_title(body: list[Line]) -> bool:
    """One cell, after a gap or after fuller rows."""
    *others, last = body
    if not others or len(last.filled()) > 1:
        return False
    return last.number > others[-1].number + 1 or all(len(line.filled()) > 1 for line in others)


def _lines(grid: Grid, most: int) -> list[Line]:
    def text_of(cell: str | float | Broken) -> str:
        return NO_TEXT if isinstance(cell, Broken) else as_text(cell[:LONGEST_CELL] if isinstance(cell, str) else cell)

    lines = (Line(row.number, list(map(text_of, row.cells[:MOST_COLUMNS]))) for row in grid.rows[:most])
    return [line for line in lines if any(line.cells)]


def _heading_places(lines: list[Line], best: int) -> list[int]:
    places: list[int] = []
    for at, line in enumerate(lines):
        if at > MOST_ROWS_ABOVE and not places:
            break
        score = layout.heading_score(line)
        alone_will_do = line.cells[0] if places else best == 1
        if score > 1 or (score and alone_will_do and not _is_a_person(line)):
            places.append(at)
    return places


def _is_a_person(line: Line) -> bool:
    """For "Student, Test" or "Student,Ann Lee,a@example.org", in which one cell could be a heading."""
    others = [cell for cell in line.cells if cell and not meaning_of(cell)]
    return any("@" in cell or cell.isdigit() for cell in others) or is_word(str(line), "nobody")


def _rejoined(line: Line, at: int, width: int, typed_commas: bool) -> Line:
    """Mends "Lee, Ann" that was not put in quotation marks."""
    spills = any(line.cells[width:]) or (typed_commas and len(line.cells) > width)
    if not spills or not names.is_plain_name(line.at(at + 1)):
        return line
    return Line(line.number, [*line.cells[:at], f"{line.at(at)}, {line.at(at + 1)}", *line.cells[at + 2 :]])


def _without_headings(lines: list[Line], typed_commas: bool) -> list[Section]:
    body = [line for line in lines if not is_comment(line)]
    if body and layout.has_strange_headings(body):
        start = lines.index(body[0])
        found = layout.from_values(body[1:])._replace(unsure=True)
        return [Section(lines[:start], body[0], lines[start + 1 :], found)]
    if (typed_commas or len(body) == 1) and _is_a_run_of_names(body):
        apart = ([Line(line.number, [cell]) for cell in line.filled()] if line in body else [line] for line in lines)
        lines = body = [line for group in apart for line in group]
    return [Section([], None, lines, layout.from_values(body, typed_commas))]


def is_comment(line: Line) -> bool:
    """A title or a sentence among the names."""
    filled = line.filled()
    return (len(filled) < 4 and names.is_prose(str(line))) or (len(filled) == 1 and names.is_title(filled[0]))


def _is_a_run_of_names(lines: list[Line]) -> bool:
    """As in "Ann, Bo, Cy", or "Ann Lee, Bo Park" on one line."""
    rows = [line.filled() for line in lines]
    if not rows or not all(names.is_plain_name(cell) for row in rows for cell in row):
        return False
    if len(rows) == 1:
        return len(rows[0]) > 2 or all(" " in cell for cell in rows[0])
    cells = [cell for row in rows for cell in row]
    return all(len(row) > 2 for row in rows[:-1]) and len(set(cells)) > len(cells) * 0.8
