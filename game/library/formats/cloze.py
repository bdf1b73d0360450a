"""Texts with gaps, as other programs write them."""

import html
import re
from collections.abc import Callable, Sequence
from typing import Any

from django.utils.translation import gettext as _

from game.library.formats import weighted
from game.library.formats.markup import from_html, is_html
from game.library.formats.parsed import Mistake, Unsupported
from game.library.formats.weighted import ANYTHING, FULL_MARKS, Entry
from game.questions.asked import CHOICE, GAPS, NUMBER, SEVERAL, TYPED
from game.questions.kinds.gaps import BLANK, HOLE, gaps_in, written_gap

# Moodle's embedded answers, such as {1:SHORTANSWER:=Paris#Yes~%50%France}
EMBEDDED = re.compile(r"\{[0-9]*:([A-Z_]{2,20}):((?:\\.|[^\\}]){1,20000}+)\}", re.DOTALL)
KINDS = {"NUMERICAL|NM": NUMBER, "SHORTANSWER|SA|MW": TYPED, "MULTICHOICE|MC": CHOICE, "MULTIRESPONSE|MR": SEVERAL}
COUNTS_CAPITALS = re.compile(":(SHORTANSWER_C|SAC|MWC):")
WEIGHT = re.compile(r"=|%(-?[0-9]{1,3}(?:[.,][0-9]*)?)%")
UNESCAPED = r"(?<![\\&])(?<!&amp;)"

Gap = tuple[Sequence[str], Sequence[str]]  # its right words, and its wrong ones


def with_gaps(frame: str, gaps: Sequence[Gap], has_one_list: bool = False) -> dict[str, Any]:
    """`frame` has a HOLE for each gap. With `has_one_list`, each gap's wrong words include the others' right ones."""
    spare = [word for word in gaps[0][1] if all(word not in right for right, _wrong in gaps)] if gaps else []
    is_shared = has_one_list and bool(spare)
    written = iter([written_gap(right, () if is_shared else wrong) for right, wrong in gaps])
    text = re.sub(HOLE, lambda hole: next(written, ""), frame)
    if not frame.count(HOLE) == len(gaps_in(text)) == len(gaps):
        raise Unsupported(_("One of its gaps is inside a formula, or has no answers."))
    return {"kind": GAPS, "text": text, "right": [], "wrong": spare if is_shared else []}


def read_embedded(raw: str, to_text: Callable[[str], str], explanation: str) -> dict[str, Any]:
    found = [_embedded(*each) for each in EMBEDDED.findall(raw)]
    frame = to_text(EMBEDDED.sub(HOLE, raw.replace(HOLE, "")))
    if not found:
        raise Mistake(_("It has no answers in braces."))
    if len(found) == 1 and found[0][0] in (NUMBER, SEVERAL):
        text = frame.removesuffix(HOLE).replace(HOLE, BLANK)
        return weighted.fields_of(found[0][0], text, found[0][1], explanation)
    if any(kind == SEVERAL for kind, _entries in found):
        raise Unsupported(_("One of its gaps needs several answers to be ticked."))
    return with_gaps(frame, [_gap(*each) for each in found]) | {"explanation": explanation}


def has_wildcard(values: dict[str, Any]) -> bool:
    gaps = gaps_in(values["text"]) if values["kind"] == GAPS and not values["wrong"] else []
    return any("*" in word for gap in gaps if not gap.wrong for word in gap.right)


def _embedded(name: str, body: str) -> tuple[str, list[Entry]]:
    if not (kind := next((kind for start, kind in KINDS.items() if re.match(start, name)), "")):
        raise Unsupported(_("Its kind is {kind}.").format(kind=name))
    entries = []
    for piece in filter(str.strip, re.split(UNESCAPED + "~", body)):
        mark = WEIGHT.match(piece := piece.strip())
        weight = float((mark[1] or "100").replace(",", ".")) if mark else 0
        answer, feedback, *_more = *re.split(UNESCAPED + "#", piece[mark.end() if mark else 0 :], maxsplit=1), ""
        entries.append(Entry(_text(answer, kind in (NUMBER, TYPED)), weight, _text(feedback)))
    return kind, entries


def _text(raw: str, is_typed: bool = False) -> str:
    text = re.sub(r"\\([}#~*/\"])", r"\1", raw)
    return from_html(text, is_typed) if is_html(text) else html.unescape(text).strip()


def _gap(kind: str, entries: list[Entry]) -> Gap:
    best = min(FULL_MARKS, max((each.weight for each in entries), default=0))
    right = [each.text for each in entries if each.weight >= best > 0 and each.text != ANYTHING]
    if kind == NUMBER:
        return list(map(weighted.with_tolerance, right)), []
    return right, [each.text for each in entries if each.text not in right] if kind == CHOICE else []
