"""Finds the row of headings in a sheet of questions: our own, Kahoot's, Blooket's, Gimkit's, or one made at home."""

import re
from collections import defaultdict
from typing import NamedTuple

from game.sheets.cells import Cell, is_blank
from game.sheets.grid import MOST_ROWS_ABOVE, Grid, Row
from game.sheets.reading import heading_key

MOST_COLUMNS = 100
# What a heading is for, by the first pattern that it fits.
ROLES = {
    "idle": r"(question|q) (no|number|num|id)|no|number|id|time( limit.*| in seconds)?|seconds|points|marks",
    "kind": r"(question )?(kind|type)",
    "text": r"(the )?(questions?|q|prompt|terms?|front|word)( text| wording| (up to|max).*)?",
    "wrong": r"(wrong|incorrect|distractors?|false answer).*",
    "right": r"(right|correct).*|answers?( key)?|definitions?|back|meaning|solution",
    "option": r"(answer|option|choice) ?(\d\d?|[a-j])( .*)?|[a-f]",
    "topic": r"topics?|category|subject",
    "tolerance": r"tolerance",
    "unit": r"units?",
    "explanation": r"explanations?|feedback|answer explanation",
    "exact": r"exact",
    "retired": r"retired",
    "picture": r"(image|picture)( link| url)?",
    "typing": r"typing.*",
}
PATTERN = re.compile("|".join(f"(?P<{role}>{pattern})" for role, pattern in ROLES.items()))


class Headings(NamedTuple):
    grid: Grid
    row: Row
    columns: dict[str, list[int]]  # positions by role; "" for those not known

    def above(self) -> list[Row]:
        return self.grid.rows[: self.grid.rows.index(self.row)]

    def below(self) -> list[Row]:
        return self.grid.rows[self.grid.rows.index(self.row) + 1 :]

    def known(self) -> int:
        return sum(len(positions) for role, positions in self.columns.items() if role)


def _role(cell: Cell) -> str:
    key = heading_key(cell)
    if key in ("", "question", "q") and "#" in str(cell):  # Blooket's "Question #"
        return "idle"
    match = PATTERN.fullmatch(key)
    return next(role for role in ROLES if match[role]) if match else ""


def find_headings(grid: Grid) -> Headings | None:
    for row in grid.rows[: MOST_ROWS_ABOVE + 1]:
        columns = defaultdict(list)
        for position, cell in enumerate(row.cells[:MOST_COLUMNS]):
            if not is_blank(cell):
                columns[_role(cell)].append(position)
        if "text" in columns and columns.keys() & {"right", "option"}:
            if len(columns.get("option", ())) == 1 and "right" not in columns:  # "Q" and "A"
                columns["right"] = columns.pop("option")
            found = Headings(grid, row, dict(columns))
            return None if _is_only_a_card(found) else found
    return None


def _is_only_a_card(headings: Headings) -> bool:
    """“word, meaning” can turn up in the middle of a list, and what is above it must not pass for a title."""
    above = [len(row.filled()) for row in headings.above()]
    pairs = above.count(2)
    return headings.known() == 2 and (pairs > 2 or (headings.grid.delimiter == "\t" and 0 < pairs == len(above)))
