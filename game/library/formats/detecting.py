"""Tells which format a file or a pasted text is in, by what it holds."""

import re

from django.utils.translation import gettext as _

from game.files.capping import read_capped
from game.files.delimited import read_delimited, unfenced
from game.files.encodings import decode
from game.files.grid import Grid, SheetError
from game.files.uploads import is_workbook
from game.files.workbook import read_workbook
from game.i18n import formats
from game.library.formats import cards
from game.library.formats.aiken import is_aiken, read_aiken
from game.library.formats.gift import is_gift, read_gift
from game.library.formats.headings import Headings, find_headings
from game.library.formats.parsed import ParsedFile
from game.library.formats.tables import read_table
from game.text import quoted

MOST_LINES = 200_000
LONGEST_LINE = 100_000
LIKELIEST_FIRST = "\t;|,"  # the comma is last, because ordinary sentences have commas


def read_questions(data: bytes | str, encoding: str = "") -> ParsedFile:
    """Raises SheetError if there are no questions. Errors in single questions are listed in the result."""
    return read_capped(_read, data, encoding)


def _read(data: bytes | str, encoding: str) -> ParsedFile:
    if is_workbook(data):
        parsed = _from_workbook(read_workbook(data, as_shown=True))
    else:
        text, name, is_unicode = decode(data, encoding)
        parsed = _from_text(unfenced(text), name)
        parsed.encoding_is_doubtful = not is_unicode
    if not (parsed.found or parsed.mistakes or parsed.unsupported):
        raise SheetError(_("There are no questions in it."))
    return parsed


def _from_workbook(grids: list[Grid]) -> ParsedFile:
    if tables := list(filter(None, map(find_headings, grids))):
        parsed, used = _from_tables(tables), [table.grid for table in tables]
    else:
        parsed, used = _from_cards(grids)
    for grid in grids:
        if grid.rows and grid not in used:
            parsed.notes.append(
                _("The sheet {name} has no headings, so it was not used.").format(name=quoted(grid.title))
            )
    return parsed


def _from_text(text: str, encoding: str) -> ParsedFile:
    lines = re.split(r"\r\n|\r|\n", text, maxsplit=MOST_LINES)
    if len(lines) > MOST_LINES:
        raise SheetError(_("It has more than {most} lines. Split it.").format(most=formats.number(MOST_LINES)))
    for number, line in enumerate(lines, 1):
        if len(line) > LONGEST_LINE:
            raise SheetError(_("Line {number} is far too long to be a question.").format(number=number))
    grids = sorted(read_delimited(text, encoding, as_shown=True), key=lambda grid: LIKELIEST_FIRST.find(grid.delimiter))
    source = _("text in {encoding}").format(encoding=encoding)
    tabbed, stripped = cards.tabbed(lines, source), [line.strip() for line in lines]
    if tabbed.rows and all(re.fullmatch('".*"|', str(cell)) for row in tabbed.rows for cell in row.cells):
        tabbed = grids[0]  # a program has quoted every cell
    table = max(filter(None, map(find_headings, grids)), key=Headings.known, default=None)
    if table and (table.known() > 2 or table.row == table.grid.rows[0]):
        return _from_tables([table])
    all_cards = cards.share_of_pairs(tabbed) == 1 and not re.search(r"\t\{[=~#]", text)
    if not all_cards and is_aiken(stripped):
        parsed = read_aiken(stripped)
    elif not all_cards and is_gift("\n".join(lines)):
        parsed = read_gift(lines)
    else:
        return _from_tables([table]) if table else _from_cards([tabbed, *grids])[0]
    parsed.source = source
    return parsed


def _from_tables(tables: list[Headings]) -> ParsedFile:
    parsed = ParsedFile(_("A sheet with headings"), "; ".join(table.grid.source for table in tables))
    for table in tables:
        read_table(table, parsed, table.grid.title if len(tables) > 1 else "")
    parsed.are_cards = all(
        table.columns.keys() <= {"text", "right", "topic", "idle", ""} and len(table.columns.get("right", ())) == 1
        for table in tables
    )
    return parsed


def _from_cards(grids: list[Grid]) -> tuple[ParsedFile, list[Grid]]:
    if not any(grid.rows or grid.fault for grid in grids):
        raise SheetError(_("There are no questions in it."))
    # Tabs are never accidental, so prefer them to commas even if a few lines are broken.
    grid = max(
        grids, key=lambda each: (share := cards.share_of_pairs(each)) + (each.delimiter == "\t" and share >= 0.5)
    )
    if cards.share_of_pairs(grid) < 0.5:
        raise SheetError(
            next(filter(None, (each.fault for each in grids)), "")
            # Translators: the headings must be among those listed for “question…”, “right answer…” and “wrong answer…”.
            or _(
                "No questions were found. A sheet needs headings such as “question”, “right” and “wrong”, or just two "
                "columns: question and answer. Kahoot, Blooket and Gimkit templates, Quizlet’s export with tabs, GIFT "
                "and Aiken are read too."
            )
        )
    return cards.read_cards(grid), [grid]
