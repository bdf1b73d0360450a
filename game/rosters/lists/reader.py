"""Reads a class list: its best guess, or as the teacher has corrected it."""

import re
from contextlib import suppress
from typing import NamedTuple

import chardet
from django.utils.translation import gettext as _

from game.files.capping import read_capped
from game.files.delimited import ENCODINGS, NAMED_ENCODINGS, NotText, decode
from game.files.grid import Grid, SheetError
from game.files.uploads import is_workbook
from game.files.workbook import read_workbook
from game.rosters.lists import names, sections
from game.rosters.lists.entries import Entry, entries_of
from game.rosters.lists.layout import Columns

SAMPLE_BYTES, SAMPLE_NAMES = 4000, 3
# Read as Windows-1252, other alphabets become runs of accents. Turkish and a Mac's accents become these rare letters.
NOT_WESTERN = re.compile("[À-ÿ]{3}|[a-z][À-Þ]|[ýþðÝÞÐŠšŽžŸ‘]")
TWO_ALPHABETS = re.compile("[a-z][\\u0370-\\u1dff\\u2100-\\uffff]+[a-z]")  # in one word


class Corrections(NamedTuple):
    encoding: str = ""  # one of NAMED_ENCODINGS
    sheet: str = ""
    columns: Columns | None = None


class ClassList(NamedTuple):
    entries: list[Entry]
    columns: Columns
    guessed: Columns
    column_titles: list[str]  # each one's heading, or else what it starts with
    unsure: bool
    sheets: list[str]  # of a workbook; the one that was read is first
    encoding: str = ""  # in words
    encoding_is_guessed: bool = False

    def pupils(self) -> list[Entry]:
        return [entry for entry in self.entries if not entry.left_out]


class WhichEncoding(Exception):
    """The file does not name its encoding, and is not Western European."""

    def __init__(self, samples: dict[str, list[str]]) -> None:
        self.samples = samples  # some names as each likely encoding has them, the likeliest first


def read_list(data: bytes, corrections: Corrections) -> ClassList:
    return read_capped(_read, data, corrections)


def _read(data: bytes, corrections: Corrections) -> ClassList:
    if is_workbook(data):
        return _from_workbook(data, corrections)
    try:
        found = _from_text(data, corrections)
    except NotText:
        if samples := _samples(data):
            raise WhichEncoding(samples) from None
        raise
    if found.encoding_is_guessed and not _looks_western(found) and (samples := _samples(data)):
        raise WhichEncoding(samples)
    return found


def _from_workbook(data: bytes, corrections: Corrections) -> ClassList:
    grids = [grid for grid in read_workbook(data) if grid.rows] or [Grid([], "")]
    grids.sort(key=lambda grid: (grid.title != corrections.sheet, not sections.best_score(grid)[1]))
    return _from_grid(grids[0], False, corrections.columns)._replace(sheets=[grid.title for grid in grids])


def _from_text(data: bytes, corrections: Corrections) -> ClassList:
    text, encoding = decode(data, corrections.encoding)
    found = _from_grid(*sections.split_text(text), corrections.columns)
    return found._replace(encoding=encoding, encoding_is_guessed=encoding == _(ENCODINGS["cp1252"]))


def _from_grid(grid: Grid, typed_commas: bool, chosen: Columns | None) -> ClassList:
    tables = sections.divide(grid, typed_commas)
    main = tables[0]
    lines = [*filter(None, [main.heading]), *(line for line in main.lines if not sections.is_comment(line))]
    if not (entries := entries_of(tables, chosen)):
        raise SheetError(_("The file is empty."))
    width = max((len(line.cells) for line in lines), default=1)
    titles = [
        next(filter(None, (line.at(at) for line in lines)), "") for at in range(min(width, sections.MOST_COLUMNS))
    ]
    guessed = main.layout.columns
    return ClassList(entries, chosen or guessed, guessed, titles, main.layout.unsure and not chosen, [])


def _is_legible(found: ClassList) -> bool:
    texts = (entry.text for entry in found.entries if not entry.text.isascii())
    return not any(names.is_garbled(text) or TWO_ALPHABETS.search(text) for text in texts)


def _looks_western(found: ClassList) -> bool:
    return (
        bool(found.pupils()) and _is_legible(found) and not any(NOT_WESTERN.search(each.text) for each in found.entries)
    )


def _samples(data: bytes) -> dict[str, list[str]]:
    """The first names with accents, in each encoding that makes letters of them all."""
    start = data if len(data) < SAMPLE_BYTES else data[:SAMPLE_BYTES].rpartition(b"\n")[0] or data[:SAMPLE_BYTES]
    likeliest = chardet.detect(data, include_encodings=NAMED_ENCODINGS, compat_names=False)["encoding"]
    samples = {}
    for encoding in sorted(NAMED_ENCODINGS, key=lambda each: each != likeliest):
        with suppress(SheetError):
            found = _from_text(start, Corrections(encoding))
            if found.pupils() and _is_legible(found):
                shown = sorted((str(entry.name) for entry in found.pupils()), key=str.isascii)
                samples[encoding] = shown[:SAMPLE_NAMES]
    return samples
