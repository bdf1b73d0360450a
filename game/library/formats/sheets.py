"""Workbooks and CSV files with a row of headings."""

from django.utils.translation import gettext as _

from game.library.formats.parsed import ParsedFile
from game.library.formats.source import Source
from game.library.formats.tables import holds_cards, read_table
from game.library.formats.text.labels import TABLE_RULE, looks_like_a_quiz
from game.text import quoted


def sureness(source: Source) -> int:
    if not source.tables or not source.lines:
        return 100 * bool(source.tables)
    (table,) = source.tables
    if looks_like_a_quiz(source.lines[: table.row.number - 1]):
        return 0  # the table is the quiz's key
    if table.grid.delimiter == "|" and any(map(TABLE_RULE.fullmatch, source.lines)):
        return 0
    return 90 if table.known() > 2 or table.row == table.grid.rows[0] else 70


def read(source: Source) -> ParsedFile:
    tables = source.tables
    parsed = ParsedFile("; ".join(table.grid.source for table in tables), are_cards=all(map(holds_cards, tables)))
    parsed.is_literal = True
    for table in tables:
        read_table(table, parsed, table.grid.title if len(tables) > 1 else "")
    note_other_sheets(source, [table.grid.title for table in tables], parsed)
    return parsed


def note_other_sheets(source: Source, used: list[str], parsed: ParsedFile) -> None:
    if source.has_floating_pictures:
        parsed.notes.append(
            _("Pictures that lie on the sheet were not used. Name their files in a column, and zip them with it.")
        )
    for grid in source.sheets:
        if grid.rows and grid.title not in used:
            note = _("The sheet {name} has no headings, so it was not used.")
            parsed.notes.append(note.format(name=quoted(grid.title)))
