"""Cards in two columns with no headings, as Quizlet and spreadsheets give them. Their text is taken literally."""

import re

from django.utils.translation import gettext as _

from game.files.cells import CellError, as_written
from game.files.grid import MOST_ROWS, Grid, Row
from game.library.formats.column_names import are_headings
from game.library.formats.parsed import Mistake, ParsedFile, Place, too_long
from game.library.formats.sheets import note_other_sheets
from game.library.formats.source import Source, share_of_pairs
from game.library.formats.table_row import readable, refuse_doubtful_points
from game.library.formats.text import labels

# What Word puts before a tab, in a list.
LIST_MARKER = re.compile(r"\s*(\(?(\d{1,3}|[A-Fa-f])[.)]|[•◦▪o\uf0b7\uf0a7*-]|[QA]\d{0,3}[:.])\t")
NUMBERED = re.compile(r"\d{1,3}[.)] ")
# As people type them, and as no program that writes columns does.
TYPED_SIGN = {
    ",": re.compile(r", |\d,\d+( [-–=] |: )|( [-–=] |: )\d+,\d"),
    ";": re.compile("; "),
    "|": re.compile(r"\| |^\|"),
}


def sureness(source: Source) -> int:
    if not source.lines:
        return 50
    grid = source.cards
    share = share_of_pairs(grid)
    lines = [line for line in source.lines if line.strip()]
    if share < 0.5 or 2 * sum(bool(LIST_MARKER.match(line) or NUMBERED.match(line)) for line in lines) > len(lines):
        return 0
    if grid.delimiter == "\t":
        return 85 if share == 1 and not re.search(r"\t\{[=~#]", source.text) else 60
    is_typed = TYPED_SIGN.get(grid.delimiter, TYPED_SIGN["|"]).search
    return 60 if share >= 0.75 and not any(is_typed(re.sub('"[^"]*"', "", line)) for line in lines) else 0


def read(source: Source) -> ParsedFile:
    grid = source.cards
    if len(grid.rows) > MOST_ROWS:
        raise too_long()
    parsed = ParsedFile(grid.source, are_cards=True, is_literal=True)
    if share_of_pairs(grid) >= 0.5:
        read_cards(grid, parsed)
    note_other_sheets(source, [grid.title], parsed)
    return parsed


def read_cards(grid: Grid, parsed: ParsedFile) -> None:
    first = next((row for row in grid.rows if len(row.filled()) > 1), Row(0, []))
    for before, row in zip([Row(0, []), *grid.rows], grid.rows, strict=False):
        place, sides = Place(row.number, is_line=bool(grid.delimiter)), list(map(readable, row.filled()))
        stands_apart = row.number < first.number or row.number > before.number + 1
        if len(sides) == 1 and (stands_apart or labels.is_chatter(sides[0])) and not labels.asks(sides[0]):
            parsed.leave(place, sides[0], _(labels.NOT_A_QUESTION))
        elif row is first and are_headings(sides):
            parsed.leave(place, " | ".join(sides), _(labels.TAKEN_AS_HEADINGS))
        else:
            try:
                parsed.add(place, *_card(row, grid.delimiter))
            except (Mistake, CellError) as cause:
                parsed.refuse(place, cause, sides[0], list(filter(None, sides[1:])))


def _card(row: Row, delimiter: str) -> tuple[str, list[str], list[str]]:
    sides = row.filled()
    if len(sides) != 2:
        raise Mistake(_(labels.ONE_SIDE if len(sides) == 1 else labels.MANY_SIDES))
    text, answer = map(as_written, sides)
    refuse_doubtful_points([answer] if delimiter == ";" else [])
    return text, [answer], []
