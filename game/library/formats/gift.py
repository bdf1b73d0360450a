"""Moodle's GIFT format."""

import re
from collections.abc import Iterator
from fractions import Fraction
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from game.library.formats.markup import from_html, refuse_media
from game.library.formats.parsed import Mistake, ParsedFile, Place, Unsupported
from game.library.formats.true_false import pairs
from game.models.question import why_no_number
from game.questions import numbers
from game.questions.asked import CHOICE, NUMBER, TYPED
from game.text import MATHS, has_unprintable

LONGEST = 30_000  # characters, markup and all
MOST_ENTRIES = 60
SIGNS_OF_GIFT = re.compile(
    r"^ *(\$CATEGORY:|::.+::)|(?<!\\)\{\s{0,99}([=~#]|(T|F|TRUE|FALSE) ?[#}])|\s\{\} *$", re.M | re.I
)
# While parsing, each escaped sign is replaced by a control character, which no question may contain.
SIGNS = "~=#{}:\\"
STAND_INS = "\1\2\3\4\5\6\7"
HIDE, SHOW = str.maketrans(SIGNS, STAND_INS), str.maketrans(STAND_INS, SIGNS)
FORMAT = re.compile(r"\s*\[(html|moodle|plain|markdown)\]")
WEIGHT = re.compile(r"\s*%(-?\d{1,3}(?:\.\d{1,20})?)%")
TRUE_OR_FALSE = {"T": True, "TRUE": True, "F": False, "FALSE": False}


class Entry(NamedTuple):
    text: str
    weight: float
    feedback: str


def is_gift(text: str) -> bool:
    return bool(SIGNS_OF_GIFT.search(MATHS.sub("", text)))


def read_gift(lines: list[str]) -> ParsedFile:
    parsed = ParsedFile("GIFT")
    for place, topic, block in _blocks(lines):
        try:
            parsed.add(place, topic=topic, **_question(block))
        except (Mistake, Unsupported) as cause:
            parsed.refuse(place, cause)
            continue
        found = parsed.found[-1].values
        if found["kind"] == TYPED and "*" in found["right"]:
            parsed.notes.append(_("{place}: * is not a wildcard here, so pupils must type it.").format(place=place))
    return parsed


def _blocks(lines: list[str]) -> Iterator[tuple[Place, str, str]]:
    topic, start, block = "", 0, list[str]()
    for number, line in enumerate([*lines, ""], 1):
        is_category = line.lstrip().upper().startswith("$CATEGORY:")
        if block and (is_category or not line.strip()):
            yield Place(start, is_line=True), topic, "\n".join(block)
            block = []
        if is_category:
            path = line.partition(":")[2].strip().replace("//", "\0").rstrip("/")  # a doubled slash is a real one
            name = path.rpartition("/")[2].replace("\0", "/").strip()
            topic = "" if re.fullmatch(r"top|\$\w+\$", name) else name
        elif line.strip() and not line.lstrip().startswith("//"):
            start = start if block else number
            block.append(line.rstrip())


def _question(block: str) -> dict[str, Any]:
    refuse_media(block.replace("\\=", "="))
    if len(block) > LONGEST:
        raise Mistake(_("It is too long. Is there a blank line between one question and the next?"))
    if has_unprintable(block):
        raise Mistake(_("It has a control character in it. Type it again."))
    block = re.sub(r"^\s*::.*?::", "", _hide_escapes(block), count=1, flags=re.DOTALL)
    if "{" not in block and "}" not in block:
        raise Unsupported(_("It is text with no answers in braces."))
    if re.search(r"\{\d*:[A-Z_]+:", block):
        raise Unsupported(_("It is a cloze question."))
    parts = re.fullmatch(r"([^{}]*)\{([^{}]*)\}([^{}]*)", block)
    if not parts:
        raise Mistake(
            _("It needs one pair of braces, with no blank line inside and one after. Put a \\ before any other.")
        )
    before, (body, _found, explanation), after = parts[1], parts[2].partition("####"), parts[3]
    style = marked[1] if (marked := FORMAT.match(before)) else ""
    values, feedback = _answers(body.strip(), style)
    has_gap = _text(after, style)
    return values | {
        "text": _text(f"{before}_____{after}" if has_gap else before, style),
        "explanation": _text(explanation, style) or _text(feedback, style),
    }


def _hide_escapes(block: str) -> str:
    """Hides every sign inside maths too: people do not escape its braces, and its \\neq is not a line break."""
    block = re.sub(r"\\([~=#{}:\\])", lambda escape: escape[1].translate(HIDE), block)
    pieces, start = [], 0
    for maths in MATHS.finditer(block.replace("\7", "\\")):
        pieces += [
            block[start : maths.start()],
            re.sub(r"\\n(?![a-z])", "\n", block[maths.start() : maths.end()]).translate(HIDE),
        ]
        start = maths.end()
    return "".join([*pieces, block[start:]])


def _text(raw: str, style: str) -> str:
    if marked := FORMAT.match(raw):
        raw, style = raw[marked.end() :], marked[1]
    text = raw.replace("\\n", "\n").translate(SHOW).strip()
    return from_html(text) if style == "html" else text


def _answers(body: str, style: str) -> tuple[dict[str, Any], str]:
    """Returns the question's answer fields, and the right answer's feedback."""
    if not body:
        raise Unsupported(_("It is an essay question."))
    if body.count("=") + body.count("~") > MOST_ENTRIES:
        raise Unsupported(_("It has more than {most} answers.").format(most=MOST_ENTRIES))
    first, *feedbacks = body.split("#")
    if (truth := TRUE_OR_FALSE.get(first.strip().upper())) is not None:
        # The first feedback is for a wrong answer, and the second for a right one.
        pair = pairs()[0]
        values = {"kind": CHOICE, "right": [pair.word(truth)], "wrong": [pair.word(not truth)], "truth": truth}
        return values, "".join(feedbacks[1:2]) or "".join(feedbacks[:1])
    kind = NUMBER if not first else CHOICE if "~" in body else TYPED
    entries = list(_entries(body.removeprefix("#").strip(), kind))
    if kind == TYPED and len(entries) > 1 and all("->" in entry.text for entry in entries):
        raise Unsupported(_("It is a matching question."))
    right = [entry for entry in entries if entry.weight >= 100] or [entry for entry in entries if entry.weight > 0]
    feedback = next((entry.feedback for entry in right if entry.feedback.strip()), "")
    if kind == NUMBER:
        return _numeric(right), feedback
    if kind == TYPED:  # Moodle keeps these as plain text, whatever the question is in
        return {"kind": kind, "right": [_text(entry.text, "") for entry in right], "wrong": []}, feedback
    wrong = [entry for entry in entries if entry not in right]
    return {
        "kind": kind,
        "right": [_text(e.text, style) for e in right],
        "wrong": [_text(e.text, style) for e in wrong],
    }, feedback


def _entries(body: str, kind: str) -> Iterator[Entry]:
    if kind == CHOICE:
        _refuse_bare_equals(body)
    for part in re.split(r"(?=[=~])", body if body[:1] in ("=", "~") else "=" + body)[1:]:
        weighted = WEIGHT.match(part, 1)
        text, _found, feedback = part[weighted.end() if weighted else 1 :].partition("#")
        yield Entry(text, float(weighted[1]) if weighted else 100 * (part[0] == "="), feedback)


def _refuse_bare_equals(body: str) -> None:
    """In `~1 + 1 = 3`, the 3 would become a right answer. Such a sign is spaced unlike those that begin answers."""
    signs = re.findall(
        r"(?:^|(?<=(.)))([=~])(?=(\s?))", "\n".join(line.strip() for line in body.split("\n")), re.DOTALL
    )
    usual_before = {before for before, sign, _after in signs if sign == "~" and before}
    usual_after = {bool(after) for _before, sign, after in signs if sign == "~"}
    for before, sign, after in signs:
        is_glued = not before.isspace() and usual_before and all(map(str.isspace, usual_before))
        if (
            sign == "="
            and before not in ("", "\n")
            and (usual_before == {"\n"} or is_glued or bool(after) not in usual_after)
        ):
            raise Mistake(_("An = inside an answer would begin another answer. Write it as \\=."))


def _numeric(right: list[Entry]) -> dict[str, Any]:
    ranges = [_range(entry.text.strip()) for entry in right]
    tolerances = {_number(tolerance or "0"): tolerance for _value, tolerance in ranges}
    if len(tolerances) > 1:
        raise Unsupported(_("Its right answers have different tolerances."))
    tolerance = next((text for size, text in tolerances.items() if size), "")
    return {"kind": NUMBER, "right": [value for value, _tolerance in ranges], "wrong": [], "tolerance": tolerance}


def _range(text: str) -> tuple[str, str]:
    if ".." not in text:
        value, _found, tolerance = text.partition(":")
        return value.strip(), tolerance.strip()
    low, high = sorted(_number(each.strip()) for each in text.split("..", 1))
    return numbers.in_decimals((low + high) / 2), numbers.in_decimals((high - low) / 2)


def _number(text: str) -> Fraction:
    if (value := numbers.stated(text)) is None:
        raise Mistake(why_no_number(text.translate(SHOW)))
    return value
