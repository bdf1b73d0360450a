"""Reads a quiz or a list, numbered or not, in Markdown or plain. Moodle's Aiken format is one such quiz.

In `text/`, `scanning` tells what each line is, and `lettering` finds the choices. `items` gathers the lines of each
question, and `answer_key` adds answers from a key. `lists` makes cards of what is left, `matter` sets aside
what stands round the questions, and `questions` fills in each one's fields.
"""

import re
from functools import cache, partial

from django.utils.translation import gettext as _

from game.files.grid import Grid
from game.files.spellings import plain
from game.library.formats.cards import read_cards
from game.library.formats.column_names import sides_of
from game.library.formats.headings import find_headings
from game.library.formats.parsed import Mistake, ParsedFile, Place, Unsupported
from game.library.formats.source import Source
from game.library.formats.table_row import readable
from game.library.formats.tables import read_table
from game.library.formats.text import answer_key, labels, lists, questions, separators, text_tables
from game.library.formats.text.items import Item, gather
from game.library.formats.text.lettering import with_choices
from game.library.formats.text.lines import Kind
from game.library.formats.text.matter import split_off_matter
from game.library.formats.text.scanning import lines_of
from game.library.formats.true_false import choices_for, truth_of
from game.text import quoted

WORDS_LOOKED_AT = 20_000  # characters, to tell the language of “V” and “F”


def sureness(source: Source) -> int:
    return 0 if not source.lines else 80 if labels.looks_like_a_quiz(source.lines) else 55


def read(source: Source) -> ParsedFile:
    parsed, items = ParsedFile(source.name), list[Item]()
    is_list = bool(source.separator) or lists.is_a_list(source.lines)
    lines = lines_of(source.lines, not is_list, source.emphases)
    text_tables.mark_rows(lines)
    for stretch, key in [(lines, None)] if is_list else answer_key.split_off_keys(with_choices(lines)):
        gathered, details = gather(stretch, has_labels=not is_list)
        for line in details:
            parsed.leave(line.place, line.whole, _("It is not a question, a choice, an answer or an explanation."))
        for line in answer_key.apply(key, gathered) if key else ():
            parsed.leave(line.place, line.whole, _("It is among the answers, but belongs to no question."))
        items += gathered
    rows = [item.head for item in items if item.head.kind is Kind.ROW]
    for grid, has_headings in text_tables.grids_of(rows):
        _read_table(grid, has_headings, parsed)
    found = lists.sort_out([item for item in items if item.head.kind is not Kind.ROW], source.separator)
    items, matter = split_off_matter(found.items, [row.number for row in rows])
    for line, why in found.unused + [(line, _(labels.NOT_A_QUESTION)) for item in matter for line in item.lines()]:
        parsed.leave(line.place, line.whole, why)
    _add(items, source, parsed)
    _note_separators(found.separators, parsed)
    parsed.found.sort(key=lambda each: each.place.number)
    parsed.are_cards = not any(each.values["wrong"] for each in parsed.found) and not any(e.choices for e in items)
    return parsed


def _add(items: list[Item], source: Source, parsed: ParsedFile) -> None:
    words = set(map(plain, set(re.findall(r"\w+", source.text[:WORDS_LOOKED_AT] + source.text[-WORDS_LOOKED_AT:]))))
    pair_for = cache(partial(choices_for, words=words))
    letters = [item.answer and not item.is_card and re.fullmatch("[A-Fa-f]", item.answer.text) for item in items]
    has_choices = any(item.choices for item in items) or (len(items) > 1 and all(letters))
    for item in items:
        place = item.head.place
        if len(item.lines()) == 1 and re.fullmatch(r"(\(\w{1,4}\))?", item.head.text):
            parsed.leave(place, item.head.whole, _("It is a number with no question."))
            continue
        try:
            parsed.add(place, **questions.fields_of(item, pair_for, has_choices))
        except (Mistake, Unsupported) as cause:
            explanation = " ".join(line.text for line in item.explanation)
            choices = [line.text for line in item.choices + item.wrong]
            if item.answer and item.answer.text[:60] not in str(cause):
                parsed.leave(item.answer.place, item.answer.whole, str(cause))
            parsed.refuse(place, cause, questions.text_of(item), wrong=choices, explanation=explanation)


def _note_separators(used: list[separators.Separator], parsed: ParsedFile) -> None:
    """Names the guesses that are most likely to be wrong."""
    for name in dict.fromkeys(each.name.strip() for each in used if each.rank >= separators.WEAK):
        if name == separators.IN_BRACKETS.name:
            parsed.notes.append(_("The words in brackets were taken as the answers."))
        else:
            parsed.notes.append(_("The cards were split at {sign}.").format(sign=quoted(name)))


def _read_table(grid: Grid, has_headings: bool, parsed: ParsedFile) -> None:
    if (headings := find_headings(grid)) and "right" in headings.columns:
        read_table(headings, parsed, is_text=True)
        return
    rows = grid.rows
    if has_headings and rows:
        names = list(map(readable, rows[0].cells))
        # A cross under “True” or “False” is that answer.
        truths = {at: name for at, name in enumerate(names) if truth_of(name) is not None and len(names) > 2}
        rows = [row._replace(cells=[truths.get(at, c) if c else c for at, c in enumerate(row.cells)]) for row in rows]
        beside = set(range(len(names))) - {*sides_of(names), *truths}
        parsed.leave(Place(rows[0].number, is_line=True), " | ".join(names), _(labels.TAKEN_AS_HEADINGS))
        parsed.leave_columns([names[at] for at in sorted(beside)])
        rows = [row._replace(cells=[cell for at, cell in enumerate(row.cells) if at not in beside]) for row in rows[1:]]
    read_cards(grid._replace(rows=[row for row in rows if row.filled()]), parsed)
