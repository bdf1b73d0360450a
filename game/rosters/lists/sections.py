"""Divides a file into tables of people. Most files have one, and an attendance report has several."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from game.files.cells import Broken, start_of
from game.files.delimited import read_delimited
from game.files.grid import MOST_ROWS_ABOVE, Grid, SheetError
from game.rosters.lists import labels, layout, names
from game.rosters.lists.layout import NO_TEXT, Columns, Layout, Line
from game.rosters.lists.vocabulary import is_word, known, meaning_of

MOST_LINES, MOST_CELLS = 1500, 30_000
MOST_COLUMNS = 60  # in a table. A short list may be wider, since all of its names may be on one line.
TOO_LONG = gettext_noop("The list has more than 1,500 rows or 30,000 cells. Add one class at a time.")
# Not every conjunction: "y" and "en" are found inside family names.
TWINS = re.compile(r"(?P<one>\S+) (&|and|und|et) (?P<other>\S+)(?P<family> .+)?")
NEXT_RECIPIENT = re.compile(r"(?<=>) *[,;] *(?=[^<>\r\n]{1,80}<[^<>\s]{1,80}@)")


class Section(NamedTuple):
    above: list[Line]  # its titles
    heading: Line | None
    lines: list[Line]
    layout: Layout


def split_text(text: str) -> tuple[Grid, bool]:
    """Splits by the separator that finds most headings, or else the likeliest. Also says if commas look hand-typed."""
    text = NEXT_RECIPIENT.sub("\n", text)
    grids = read_delimited(text, "")

    def merit(grid: Grid) -> tuple[tuple[bool, int], bool, int]:
        divides = sum(len(row.cells) > 1 for row in grid.rows) >= len(grid.rows) * layout.MOSTLY
        return (
            best_score(grid),
            divides and grid.delimiter != ",",
            ",|;\t".find(grid.delimiter) * (1 if divides else -1),
        )

    grid = max(grids, key=merit)
    return grid, grid.delimiter == "," and text.count(", ") * 2 > text.count(",")


def best_score(grid: Grid) -> tuple[bool, int]:
    return max(map(layout.heading_score, _lines(grid, MOST_ROWS_ABOVE, MOST_COLUMNS)), default=(False, 0))


def divide(grid: Grid, typed_commas: bool) -> list[Section]:
    if grid.fault:
        raise SheetError(grid.fault)
    if len(grid.rows) > MOST_LINES or sum(len(row.filled()) for row in grid.rows) > MOST_CELLS:
        raise SheetError(_(TOO_LONG))
    lines = _lines(grid, MOST_LINES, MOST_COLUMNS if len(grid.rows) > MOST_ROWS_ABOVE else MOST_LINES)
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
    """Whether the last line is the next table's title: a single cell, after a gap or after fuller rows."""
    *others, last = body
    if not others or len(last.filled()) > 1:
        return False
    return last.number > others[-1].number + 1 or all(len(line.filled()) > 1 for line in others)


def _lines(grid: Grid, rows: int, columns: int) -> list[Line]:
    def text_of(cell: str | float | Broken) -> str:
        return NO_TEXT if isinstance(cell, Broken) else start_of(cell)

    lines = (Line(row.number, list(map(text_of, row.cells[:columns]))) for row in grid.rows[:rows])
    return [line for line in lines if any(line.cells)]


def _heading_places(lines: list[Line], best: tuple[bool, int]) -> list[int]:
    """The indexes of heading rows. "Last" can be a name too, so one known word counts only if no row scores better."""
    places: list[int] = []
    for at, line in enumerate(lines):
        sure, count = score = layout.heading_score(line._replace(cells=line.cells[:MOST_COLUMNS]))
        if not count or (at > MOST_ROWS_ABOVE and not places) or _is_a_person(line, score):
            continue
        if places:
            stands_alone = line.filled() == line.cells[:1]
            fits = stands_alone or line.cells == lines[places[0]].cells or (sure and count * 3 > len(line.filled()) + 1)
        else:
            fits = score == best or (sure and count > 1)
        places += [at] * fits
    return places


def _is_a_person(line: Line, score: tuple[bool, int]) -> bool:
    others = [cell for cell in line.filled() if not meaning_of(cell)]
    has_data = any("@" in cell or (cell.isdigit() and len(cell) > 2) for cell in others)
    return (has_data and score < (True, 2)) or is_word(str(line), "nobody")


def _rejoined(line: Line, at: int, width: int, typed_commas: bool) -> Line:
    """Rejoins a name such as "Lee, Ann" that was split in two because it was not quoted."""
    spills = any(line.cells[width:]) or (typed_commas and len(line.cells) > width)
    if not spills or not names.is_plain_name(line.at(at + 1)):
        return line
    return Line(line.number, [*line.cells[:at], f"{line.at(at)}, {line.at(at + 1)}", *line.cells[at + 2 :]])


def _without_headings(lines: list[Line], typed_commas: bool) -> list[Section]:
    body = [line for line in lines if not is_comment(line)]
    top = body[0] if body else Line(0, [])
    groups = sum(map(labels.names_a_group, top.filled()))
    in_groups = groups > 1 and groups * 2 >= len(top.filled()) and not any(map(is_comment, body[1:]))
    if in_groups and all(names.is_plain_name(cell) or cell.isdigit() for line in body[1:] for cell in line.filled()):
        found = Layout(Columns(0, every_cell=True), {})
    elif layout.has_strange_headings(top, body[1:]):
        found = layout.from_values(body[1:])
    elif (typed_commas or len(body) == 1) and _is_a_run_of_names(body):
        return [Section([], None, lines, Layout(Columns(0, every_cell=True), {}))]
    else:
        return [Section([], None, lines, layout.from_values(body, typed_commas))]
    start = lines.index(top)
    return [Section(lines[:start], top, lines[start + 1 :], found._replace(unsure=True))]


def is_comment(line: Line) -> bool:
    """A title or a sentence among the names."""
    filled = line.filled()
    return (len(filled) < 4 and labels.is_prose(str(line))) or (len(filled) == 1 and labels.is_title(filled[0]))


def _is_a_run_of_names(lines: list[Line]) -> bool:
    """As in "Ann, Bo, Cy", or "Ann Lee, Bo Park" on one line."""
    rows = [[cell.rpartition(":")[2] for cell in line.filled()] for line in lines]
    cells = [cell for row in rows for cell in row]
    if len(cells) < 2 or not all(map(names.is_plain_name, cells)):
        return False
    if len(rows) == 1:
        return len(cells) > 2 or all(" " in cell for cell in cells)
    return all(len(row) > 2 for row in rows[:-1]) and len(set(cells)) > len(cells) * 0.8


def cell_by_cell(lines: list[Line]) -> Iterator[Line]:
    """A line for each cell that has letters, and two for "Ann and Bo"."""
    if sum(len(line.filled()) for line in lines) > MOST_LINES:
        raise SheetError(_("That is more than 1,500 cells. Add at most 300 pupils at a time."))
    between = rf" (?:{'|'.join(known('conjunction'))}|&) "
    for line in lines:
        cells = [part for cell in line.filled() for part in re.split(between, cell) if any(map(str.isalpha, part))]
        yield from [line] if is_comment(line) or not cells else (Line(line.number, [cell]) for cell in cells)


def twins_apart(lines: list[Line]) -> Iterator[Line]:
    """Two lines for "Amy & Ben Long"."""
    for line in lines:
        if len(line.cells) == 1 and not is_comment(line) and (match := TWINS.fullmatch(line.cells[0])):
            yield from (Line(line.number, [f"{match[each]}{match['family'] or ''}"]) for each in ("one", "other"))
        else:
            yield line
