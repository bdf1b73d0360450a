"""The formats that questions can be read from. Each says how sure it is that a file or a paste is its own."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from game.files.capping import read_capped
from game.files.grid import SheetError
from game.library.formats import anki, cards, gift, loose_text, moodle, qti, sheets, true_false
from game.library.formats.parsed import ParsedFile, Place
from game.library.formats.source import Source
from game.library.formats.text.labels import NOT_A_QUESTION
from game.library.formats.word import reader as word


class Format(NamedTuple):
    name: Any
    sureness: Callable[[Source], int]  # from 0, for a source that is not this format's, to 100
    read: Callable[[Source], ParsedFile]


FORMATS = {
    "text": Format(gettext_lazy("A quiz or a list, as people write it"), loose_text.sureness, loose_text.read),
    "cards": Format(gettext_lazy("Cards in two columns"), cards.sureness, cards.read),
    "sheet": Format(gettext_lazy("A sheet with headings"), sheets.sureness, sheets.read),
    "gift": Format("GIFT", gift.sureness, gift.read),
    "anki": Format("Anki", anki.sureness, anki.read),
    "moodle": Format("Moodle XML", moodle.sureness, moodle.read),
    "qti": Format("QTI 1.2 (Canvas)", qti.sureness, qti.read),
    "word": Format("Word", word.sureness, word.read),
}


def read_questions(data: bytes | str, encoding: str = "", format: str = "", separator: str = "") -> ParsedFile:
    """Raises SheetError if there are no questions. Errors in single questions are listed in the result."""
    return read_capped(read_source, data, encoding, format, separator)


def read_source(data: bytes | str, encoding: str = "", named: str = "", separator: str = "") -> ParsedFile:
    """As `read_questions`, with no cap on time or memory."""
    source = Source(data, encoding, separator)
    key = named or (
        "text" if separator and not source.word_file else max(FORMATS, key=lambda each: FORMATS[each].sureness(source))
    )
    parsed = FORMATS[key].read(source)
    if not parsed.count():
        raise SheetError(" ".join([_why_none(source), *parsed.notes[:1] * bool(source.documents)]))
    parsed.format, parsed.encoding_is_doubtful = key, not source.is_unicode
    for number, line in source.outside:
        parsed.leave(Place(number, is_line=True), line, _(NOT_A_QUESTION))
    parsed.unused.sort(key=lambda each: (each.place.sheet, each.place.number))
    true_false.make_choices_of_statements(parsed)
    return parsed


def _why_none(source: Source) -> str:
    if not any(grid.rows or grid.fault for grid in source.grids) or source.tables:
        return _("There are no questions in it.")
    # Translators: the headings must be among those listed for “question…”, “right answer…” and “wrong answer…”.
    return next(filter(None, (grid.fault for grid in source.grids)), "") or _(
        "No questions were found. Write a question with its choices and its answer, or a card to a line, such as "
        "“dog - chien”. A sheet needs headings such as “question”, “right” and “wrong”, or just two columns."
    )
