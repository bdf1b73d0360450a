"""Finds the row of headings in a sheet of questions: our own, Kahoot's, Blooket's, Gimkit's, or one made at home."""

import re
from collections import defaultdict
from typing import NamedTuple

from natsort import natsorted

from game.files.cells import Cell, heading_key, is_blank
from game.files.grid import MOST_ROWS_ABOVE, Grid, Row
from game.files.spellings import Heading, read_headings
from game.library.formats.keywords import HEADINGS, NUMBERED_HEADINGS

MOST_COLUMNS = 100
# What may follow “right” or “wrong”. “Correction” and “Correct feedback” hold no answer.
ANY_ANSWER = (
    r"(answers?|ans|options?|choices?|responses?)?\d*( (?!.*(feedback|expla|comment|message|reason|rate\b)).*)?"
)
# What an English heading is for, by the first pattern that it fits.
ROLES = {
    "idle": r"(question|q) (no|number|num|id)|no|number|id|time( limit.*| in seconds)?|seconds|points|marks",
    "kind": r"(question )?(kind|type)",
    "text": r"(the )?(questions?|q|prompt|terms?|front|word|statement)( text| wording| (up to|max).*)?",
    "replies": r"replies",
    "fixed_letter": r"fixed letter",
    "picture_description": r"(image|picture) (description|alt( text)?)|alt text",
    "picture_letters": r"picture letters",
    "question_language": r"question language",
    "answer_language": r"answer language",
    "asks_unit": r"ask for (the )?unit",
    "is_reversed": r"languages swapped",
    "is_heard": r"heard",
    "sound": r"(sound|audio)( link| url| file)?",
    "wrong": rf"(wrong|incorrect|distractors?|false answer){ANY_ANSWER}",
    "right": rf"(right|correct){ANY_ANSWER}|answers?( key)?|definitions?|back|meaning|solution|true( or)? false",
    "options": r"options|choices|answer (options|choices)",
    "option": r"(answer|option|choice) ?(\d\d?|[a-j])( .*)?|[a-f]",
    "topic": r"topics?|category|subject",
    "tolerance": r"tolerance",
    "unit": r"units?",
    "explanation": r"explanations?|feedback|answer explanation|rationale",
    "exact": r"exact",
    "retired": r"retired",
    "picture": r"(image|picture)( link| url| file)?",
    "typing": r"typing.*",
}
PATTERN = re.compile("|".join(f"(?P<{role}>{pattern})" for role, pattern in ROLES.items()))
# “Antwort B”, “Réponse n° 2” and “1. Antwort”, as `heading_key` gives them.
NUMBERING = re.compile(r"( no?)? ?(?<!\d)\d\d?$| [a-j]$|^\d\d? ")
# In lower case and with tabs, as Quizlet exports a card, these are words to learn.
VOCABULARY = {"front", "back", "word", "meaning", "right", "correct", "solution", "mot", "sens", "recto", "verso"}


class Headings(NamedTuple):
    grid: Grid
    row: Row
    columns: dict[str, list[int]]  # positions by role; "" for those not known
    language: str

    def above(self) -> list[Row]:
        return self.grid.rows[: self.grid.rows.index(self.row)]

    def below(self) -> list[Row]:
        return self.grid.rows[self.grid.rows.index(self.row) + 1 :]

    def has_gaps(self) -> bool:
        """Such questions hold their own answers, so their sheet needs no column for them."""
        at = self.columns["text"][0]
        return "option" not in self.columns and any("{{" in str(row.cells[at : at + 1]) for row in self.below())

    def known(self) -> int:
        return sum(len(positions) for role, positions in self.columns.items() if role)


def _heading(cell: Cell) -> Heading:
    key = heading_key(cell)
    stem, numbers = NUMBERING.subn("", key)
    return Heading(stem, _role(cell, key), NUMBERED_HEADINGS if numbers else HEADINGS)


def _role(cell: Cell, key: str) -> str:
    if key in ("", "question", "q") and "#" in str(cell):  # Blooket's "Question #"
        return "idle"
    match = PATTERN.fullmatch(key)
    return next(role for role in ROLES if match[role]) if match else ""


def find_headings(grid: Grid) -> Headings | None:
    for row in grid.rows[: MOST_ROWS_ABOVE + 1]:
        filled = {at: cell for at, cell in enumerate(row.cells[:MOST_COLUMNS]) if not is_blank(cell)}
        if len(filled) < 2:
            continue
        roles, language = read_headings(list(map(_heading, filled.values())), {"text", "right"})
        columns = defaultdict(list)
        for position, role in zip(filled, roles, strict=True):
            columns[role].append(position)
        columns.update({role: _by_number(positions, row) for role, positions in columns.items() if role})
        found = Headings(grid, row, dict(columns), language)
        if "text" in columns and (columns.keys() & {"right", "option"} or (found.known() > 1 and found.has_gaps())):
            if len(columns.get("option", ())) == 1 and "right" not in columns:  # "Q" and "A"
                columns["right"] = columns.pop("option")
            found = Headings(grid, row, dict(columns), language)
            return None if _is_only_a_card(found) else found
    return None


def _by_number(positions: list[int], row: Row) -> list[int]:
    """“right 2” comes after “right 1”, wherever its column has been moved to."""
    keys = {at: heading_key(row.cells[at]) for at in positions}
    are_alike = len({NUMBERING.sub("", key) for key in keys.values()}) == 1
    return natsorted(positions, key=keys.__getitem__) if are_alike else positions


def _is_only_a_card(headings: Headings) -> bool:
    """Whether the row is really a flashcard, such as “word, meaning”, with other cards above it and not a title."""
    if headings.grid.delimiter == "\t" and set(headings.row.filled()) <= VOCABULARY:
        return True
    above = [len(row.filled()) for row in headings.above()]
    pairs = above.count(2)
    return headings.known() == 2 and (pairs > 2 or (headings.grid.delimiter == "\t" and 0 < pairs == len(above)))
