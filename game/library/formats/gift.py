"""Moodle's GIFT format."""

import re
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from game.library.formats.choices import in_order
from game.library.formats.markup import from_html, is_html, refuse_media
from game.library.formats.parsed import Mistake, ParsedFile, Place, Unsupported
from game.library.formats.source import Source
from game.library.formats.text.labels import looks_like_a_quiz
from game.library.formats.text.markdown import without_markdown
from game.library.formats.true_false import pairs
from game.models.question import REPLY_SIGN, packed, why_no_number
from game.questions import numbers
from game.questions.asked import CHOICE, NUMBER, TYPED
from game.text import MATHS, fold, has_unprintable

LONGEST = 30_000  # characters, markup and all
MOST_ENTRIES = 60
SIGNS_OF_GIFT = re.compile(
    r"^ *(\$(?i:CATEGORY):|::.+::)|(?<!\\)\{\s{0,99}([=~#]|(T|F|TRUE|FALSE) ?[#}])|\s\{\} *$", re.M
)
# While parsing, each escaped sign is replaced by a control character, which no question may contain.
SIGNS = "~=#{}:\\"
STAND_INS = "\1\2\3\4\5\6\7"
HIDE, SHOW = str.maketrans(SIGNS, STAND_INS), str.maketrans(STAND_INS, SIGNS)
FORMAT = re.compile(r"\s*\[(html|moodle|plain|markdown)\]")
WEIGHT = re.compile(r"\s*%(-?\d{1,3}(?:\.\d{1,20})?)%")
TRUE_OR_FALSE = {"T": True, "TRUE": True, "F": False, "FALSE": False}  # Moodle takes {f} for the letter
ANYTHING = "*"  # a wrong answer that stands for all the others
MOST_PARTS = 10  # of a category's path
ANY_UNITS_NAME = re.compile(
    r"(quiz|test|exam|questions|homework|review|revision|practice|vocabulary|(week|part|lesson|quiz|test) \d+)", re.I
)

Path = tuple[str, ...]


class Entry(NamedTuple):
    text: str
    weight: float
    feedback: str


def sureness(source: Source) -> int:
    text = MATHS.sub("", source.text) if "{" in source.text else ""
    if not SIGNS_OF_GIFT.search(text):
        return 0
    return 75 if looks_like_a_quiz(source.lines) else 82


def read(source: Source) -> ParsedFile:
    parsed, blocks = ParsedFile(source.name), list(_blocks(source.lines))
    topics = _topics({path for _place, path, _block in blocks})
    for place, path, block in blocks:
        try:
            values, praise = _question(block)
            parsed.add(place, topic=topics[path], **values)
        except (Mistake, Unsupported) as cause:
            parsed.refuse(place, cause, block, topic=topics[path])
            continue
        if praise:
            parsed.leave(place, praise, _("It is feedback on a right answer, and only wrong answers get feedback."))
        if values["kind"] == TYPED and any("*" in each for each in values["right"]):
            parsed.notes.append(_("{place}: * is not a wildcard here, so pupils must type it.").format(place=place))
    return parsed


def _blocks(lines: list[str]) -> Iterator[tuple[Place, Path, str]]:
    path, start, block = Path(), 0, list[str]()
    for number, line in enumerate([*lines, ""], 1):
        is_category = line.lstrip().upper().startswith("$CATEGORY:")
        if block and (is_category or not line.strip()):
            yield Place(start, is_line=True), path, "\n".join(block)
            block = []
        if is_category:
            parts = line.partition(":")[2].replace("//", "\0").split("/")  # a doubled slash is a real one
            names = (part.replace("\0", "/").strip() for part in parts[-MOST_PARTS:])
            path = tuple(name for name in names if not re.fullmatch(r"top|\$\w+\$|", name))
        elif line.strip() and not line.lstrip().startswith("//"):
            start = start if block else number
            block.append(line.rstrip())


def _topics(paths: set[Path]) -> dict[Path, str]:
    """A category's last part, with as many of its parents as tell it from the others, in this file or the next."""
    ends = Counter(end for path in paths for end in {fold("/".join(path[at:])) for at in range(len(path))})
    topics = {}
    for path in paths:
        size = 2 if path and ANY_UNITS_NAME.fullmatch(path[-1]) else 1
        while size < len(path) and ends[fold("/".join(path[-size:]))] > 1:
            size += 1
        topics[path] = " / ".join(path[-size:])
    return topics


def _question(block: str) -> tuple[dict[str, Any], str]:
    """Returns its fields, and any feedback on a right answer."""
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
    text = _text(f"{before}_____{after}" if _text(after, style) else before, style)
    values, entries = _answers(body.strip(), style, text)
    said = [entry._replace(feedback=_text(entry.feedback, style)) for entry in entries if entry.feedback.strip()]
    replies = {entry.text: entry.feedback for entry in said if entry.feedback and not entry.weight}
    general = [replies.pop(ANYTHING, ""), _text(explanation, style)]
    values |= {"text": text, "explanation": "\n".join(filter(None, general))}
    values["replies"] = packed(wrong + REPLY_SIGN + reply for wrong, reply in replies.items())
    return values, " ".join(entry.feedback for entry in said if entry.weight).strip()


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


def _text(raw: str, style: str, question: str = "", is_typed: bool = False) -> str:
    """Moodle shows HTML in any text that is not marked as plain."""
    if marked := FORMAT.match(raw):
        raw, style = raw[marked.end() :], marked[1]
    text = raw.replace("\\n", "\n").translate(SHOW).strip()
    if style == "html" and not is_typed:
        return from_html(text, question=question)
    if style == "markdown":
        text = without_markdown(text)
    return from_html(text.replace("\n", "<br>"), is_typed, question) if style != "plain" and is_html(text) else text


def _answers(body: str, style: str, question: str) -> tuple[dict[str, Any], list[Entry]]:
    """Returns the question's answer fields, and its answers with their feedback. A right one has a weight of 100."""
    if not body:
        raise Unsupported(_("It is an essay question."))
    if body.count("=") + body.count("~") > MOST_ENTRIES:
        raise Unsupported(_("It has more than {most} answers.").format(most=MOST_ENTRIES))
    first, if_wrong, if_right, *_rest = f"{body}##".split("#")
    if (truth := TRUE_OR_FALSE.get(first.strip())) is not None:
        # With one wrong answer, its feedback is the explanation, and needs no word in any language.
        pair = pairs()[0]
        values = {"kind": CHOICE, "right": [pair.word(truth)], "wrong": [pair.word(not truth)], "truth": truth}
        return values, [Entry(ANYTHING, 0, if_wrong), Entry("", 100, if_right)]
    kind = NUMBER if not first else CHOICE if "~" in body else TYPED
    entries = list(_entries(body.removeprefix("#").strip(), kind))
    if kind == TYPED and len(entries) > 1 and all("->" in entry.text for entry in entries):
        raise Unsupported(_("It is a matching question."))
    is_shared = all(entry.weight < 100 for entry in entries)
    entries = [
        Entry(
            _text(text, style, question, kind != CHOICE), 100 * (weight > 0 if is_shared else weight >= 100), feedback
        )
        for text, weight, feedback in entries
    ]
    right = {at: entry.text for at, entry in enumerate(entries) if entry.weight}
    if kind == NUMBER:
        return _numeric(list(right.values())), [e._replace(text=e.text if e.weight else _band(e.text)) for e in entries]
    if kind == TYPED:
        return {"kind": kind, "right": list(right.values()), "wrong": []}, entries
    return in_order(question, [entry.text for entry in entries], right, all_needed=is_shared), entries


def _band(text: str) -> str:
    """A wrong number with its tolerance, as a reply names it."""
    return " ± ".join(filter(None, _range(text))) or ANYTHING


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


def _numeric(right: list[str]) -> dict[str, Any]:
    ranges = list(map(_range, right))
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
