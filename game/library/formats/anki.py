"""Anki's export of notes or cards in plain text."""

import csv
import re
from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext as _

from game.files.grid import SheetError
from game.library.formats.cloze import with_gaps
from game.library.formats.links import LINK
from game.library.formats.markup import from_html, with_links
from game.library.formats.parsed import Mistake, ParsedFile, Place, Unsupported
from game.library.formats.source import Source
from game.library.formats.text.labels import ONE_SIDE
from game.questions.kinds.gaps import HOLE
from game.questions.kinds.typed import CANNOT_BE_TYPED

HEADER = re.compile(r"#(separator|html|tags|columns|notetype|deck|if matches|(?:notetype|deck|tags|guid) column):(.*)")
SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "space": " ", "pipe": "|", "colon": ":"}
# What Anki's editor writes, and a set of cards about HTML seldom holds.
EDITORS_HTML = re.compile(r'\w&nbsp;|<\w+ [\w-]+=""|\w<su[bp]>|\S<(br|div)>\S|\[sound:|\{\{c\d+::')
CLOZE = re.compile(r"\{\{c\d+::([^{}]*?)(?:::([^{}]*))?\}\}")


def sureness(source: Source) -> int:
    first = next(filter(str.strip, source.lines), "")
    if HEADER.match(first):
        return 100
    has_sides = "\t" in first and "{" not in first.replace("{{", "")
    return 88 if has_sides and EDITORS_HTML.search(source.text) else 0


def read(source: Source) -> ParsedFile:
    count = next((at for at, line in enumerate(source.lines) if line[:1] not in ("#", "")), len(source.lines))
    header = {found[1]: found[2].strip() for line in source.lines[:count] if (found := HEADER.match(line))}
    columns = {
        name: int(at) - 1 for name, at in header.items() if name.endswith("column") and re.fullmatch(r"\d\d?", at)
    }
    parsed, has_more_fields = ParsedFile(source.name, are_cards=True), False
    for place, cells in _records(source.lines, count if header else 0, header.get("separator", "tab")):
        deck = dict(enumerate(cells)).get(columns.get("deck column", -1), header.get("deck", ""))
        front, back, *more = [*(cell for at, cell in enumerate(cells) if at not in columns.values()), "", ""]
        topic = deck.rpartition("::")[2].strip()
        has_more_fields |= any(more)
        try:
            parsed.add(place, topic=topic, **_card(front, back, header.get("html") != "false"))
        except (Mistake, Unsupported) as cause:
            parsed.refuse(place, cause, front, [back] if back else [], topic=topic)
    parsed.are_cards = not any("kind" in each.values for each in parsed.found)
    if has_more_fields:
        parsed.notes.append(_("Only the first two fields of each note were used."))
    return parsed


def _records(lines: list[str], skipped: int, separator: str) -> Iterator[tuple[Place, list[str]]]:
    delimiter = SEPARATORS.get(separator.lower()) or (separator if separator in SEPARATORS.values() else "\t")
    reader, start = csv.reader((line + "\n" for line in lines[skipped:]), delimiter=delimiter, strict=True), 0
    try:
        for cells in reader:
            if any(map(str.strip, cells)):
                yield Place(skipped + start + 1, is_line=True), cells
            start = reader.line_num
    except csv.Error as error:
        cause = _("Line {number} has a quotation mark that does not end its cell. Export the cards again.")
        raise SheetError(cause.format(number=skipped + start + 1)) from error


def _card(front: str, back: str, is_html: bool) -> dict[str, Any]:
    def text_of(side: str, is_typed: bool = False) -> str:
        return from_html(side, is_typed) if is_html else with_links(side)

    gaps, more = CLOZE.findall(front), {}
    if len(gaps) > 1:
        frame = text_of(CLOZE.sub(lambda gap: f"{HOLE} ({gap[2]})" if gap[2] else HOLE, front))
        return with_gaps(frame, [([text_of(word, True)], []) for word, _hint in gaps]) | {"explanation": text_of(back)}
    if gaps:
        more = {"explanation": text_of(back)}
        front, back = CLOZE.sub(r"_____ (\2)" if gaps[0][1] else "_____", front), gaps[0][0]
    answer = text_of(back, True)
    if (words := LINK.sub("", answer).strip()) != answer.strip():  # pupils type the words, and see the rest afterwards
        more = {"explanation": "".join(found[0] for found in LINK.finditer(answer)) + more.get("explanation", "")}
    if not words:
        raise (Unsupported(_(CANNOT_BE_TYPED)) if more else Mistake(_(ONE_SIDE)))
    return {"text": text_of(front), "right": [words], "wrong": [], **more}
