"""Recognises the ways in which a worksheet lays questions out across the page."""

import re
from string import ascii_lowercase
from typing import NamedTuple

from game.library.formats.text.lettering import LETTERS
from game.library.formats.true_false import truth_of
from game.library.formats.word.blocks import Table, Text, joined, plain

LABEL = re.compile(r"\(?(\d{1,3}|[A-Za-z])[.)]\s+")
LABEL_ALONE = re.compile(r"\(?(\d{1,3}|[A-Ha-h])[.):]?")
ENTRIES_OF_A_KEY = re.compile(r"(?:\d{1,3}[.):]? [^\d\s]\S* ?){2,}")
LETTER_IN_A_BLANK = re.compile(r"[_\s]*(?:([A-Za-z])(?:_+\s*|\s+(?=\d{1,3}[.)]\s)|$))?")
LETTERED_AFTER_A_TAB = re.compile(r"\t\s*(?=[A-Za-z][.)]\s)")
TWO_WORDS = re.compile(r"(?<!\S)[(\[]?(\w{1,12})(?: ?/ ?|\t\s*|  +)(\w{1,12})[)\]]?$")
ASKS_TO_MATCH = re.compile(r"\b(match|draw (a )?lines?|reliez?|associez?|relaciona|empareja|verbinde|ordne)", re.I)
INITIALS = {"TF", "VF", "WF", "RF"}
TICKS = {"✓", "✔", "☑", "☒", "x", "X"}


def cells_in_order(table: Table) -> list[list[Text]]:
    """Each cell's lines. A number or a letter may have a cell to itself, and the labels may run down the columns."""
    cells = [each for row in table for each in _with_labels_joined(row)]
    labels = [found[1].lower() if (found := LABEL.match(cell[0].words)) else "" for cell in cells]
    are_alike = all(map(str.isdecimal, labels)) or all(map(str.isalpha, labels))
    if are_alike and len(set(labels)) == len(labels):
        return [cells[labels.index(label)] for label in sorted(labels, key=lambda each: each.zfill(3))]
    return cells


def _with_labels_joined(row: list[list[Text]]) -> list[list[Text]]:
    lines = [(at, line) for at, cell in enumerate(row) for line in cell if line.words]
    cells, label = dict[int, list[Text]](), Text()
    for at, line in lines:
        if not label.words and LABEL_ALONE.fullmatch(line.words) and line is not lines[-1][1]:
            label = line + plain(" " if line.words[-1] in ".):" else ". ")
        else:
            cells[at], label = [*cells.get(at, ()), label + line], Text()
    return list(cells.values())


def is_a_grid_of_answers(rows: list[list[Text]]) -> bool:
    """As in “1 | B | 3 | A”."""
    return bool(ENTRIES_OF_A_KEY.fullmatch(joined(rows[0]).words))


def true_or_false(line: Text) -> tuple[Text, str] | None:
    """For a line that ends in “True / False”: the rest of it, and the word that is marked, if only one is."""
    found = TWO_WORDS.search(line.words, max(0, len(line.words) - 60))
    if not found or not (found[1] + found[2] in INITIALS or {truth_of(found[1]), truth_of(found[2])} == {True, False}):
        return None
    first, second = (line.looks[found.start(at)] for at in (1, 2))
    rest = line.cut(0, found.start()).stripped()
    if rest.words and len(found[1]) == 1:  # the reader takes this off again, once it has told their language
        rest += plain(f" ({found[1]}/{found[2]})")
    return rest, found[1] if first > second else found[2] if second > first else ""


def are_true_or_false(rows: list[list[Text]]) -> bool:
    """Whether each row below the first ends in its answer, as a word or an initial."""
    answers = [row[-1].words for row in rows[1:] if len(row) > 1]
    is_announced = bool(true_or_false(rows[0][-1]))
    return is_announced and len(answers) == len(rows) - 1 > 0 and all(len(each) < 12 for each in answers)


def ticked_choices(rows: list[list[Text]]) -> list[Text]:
    """For a table of choices with a column to tick. Empty for any other."""
    for side in (0, 1) if 1 < len(rows) <= len(LETTERS) and all(len(row) == 2 for row in rows) else ():
        marks = {row[side].words for row in rows}
        if marks & TICKS and marks <= {*TICKS, "", "☐"} and marks - TICKS and not LABEL.match(rows[0][1 - side].words):
            pairs = zip(LETTERS, rows, strict=False)
            return [plain(f"{at}) ") + row[1 - side] + plain(" ✓" * (row[side].words in TICKS)) for at, row in pairs]
    return []


class Matching(NamedTuple):
    """Things in one column, and a lettered column of what they go with, in another order."""

    lefts: list[tuple[Text, str]]  # each with its letter, if that is written beside it
    rights: list[Text]


def matching_in(rows: list[list[Text]]) -> Matching | None:
    rows = rows[1:] if rows and rows[0] and not LABEL.match(rows[0][-1].words) else rows  # headings
    letters = [found[1].lower() if row and (found := LABEL.match(row[-1].words)) else "?" for row in rows]
    if len(rows) < 2 or "".join(letters) != ascii_lowercase[: len(rows)]:
        return None
    lefts = [left for row in rows if (left := _left_side([cell for cell in row[:-1] if cell.words]))]
    is_lettered = any((found := LABEL.match(text.words)) and found[1].isalpha() for text, _letter in lefts)
    return Matching(lefts, [row[-1] for row in rows]) if len(lefts) > 1 and not is_lettered else None


def _left_side(cells: list[Text]) -> tuple[Text, str] | None:
    words, letter = list[Text](), ""
    for cell in cells:
        blank = LETTER_IN_A_BLANK.match(cell.words)
        assert blank
        letter = letter or blank[1] or ""
        words.append(cell.cut(blank.end()) + plain("." * cell.words.isdecimal() * (len(cells) > 1)))
    return (text, letter) if (text := joined(words).stripped(" _")).words else None


def with_columns_as_tables(blocks: list[Text | Table]) -> list[Text | Table]:
    """A matching exercise's two columns may be made with tabs."""
    done, at = list[Text | Table](), 0
    while at < len(blocks):
        rows = list[list[Text]]()
        for line, letter in zip(blocks[at : at + len(ascii_lowercase)], ascii_lowercase, strict=False):
            row = _columns_of(line) if isinstance(line, Text) else []
            if not row or not row[-1].words.lower().startswith((f"{letter}.", f"{letter})")):
                break
            rows.append(row)
        is_matching = matching_in(rows) is not None
        done.append([[[cell] for cell in row] for row in rows] if is_matching else blocks[at])
        at += len(rows) if is_matching else 1
    return done


def _columns_of(line: Text) -> list[Text]:
    tabs = list(LETTERED_AFTER_A_TAB.finditer(line.words))
    return [line.cut(0, tabs[-1].start()).stripped(), line.cut(tabs[-1].end())] if tabs else [line]
