"""Moodle's GIFT format."""

import re
from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext as _

from game.library.formats import categories, cloze, weighted
from game.library.formats.categories import Path
from game.library.formats.moodle_text import from_moodle
from game.library.formats.parsed import ESSAY, Mistake, ParsedFile, Place, Unsupported
from game.library.formats.source import Source
from game.library.formats.text.labels import looks_like_a_quiz
from game.library.formats.weighted import Entry
from game.questions.asked import CHOICE, MATCH, NUMBER, ORDER, TYPED
from game.questions.kinds.match import pair
from game.text import MATHS, has_unprintable

LONGEST = 30_000  # characters, markup and all
MOST_ENTRIES = 60
SIGNS_OF_GIFT = re.compile(
    r"^ *(\$(?i:CATEGORY):|::.+::)|(?<!\\)\{\s{0,99}([=~#]|(T|F|TRUE|FALSE) ?[#}])|\s\{\} *$|\{\d*:[A-Z_]{2,20}:", re.M
)
# While parsing, each escaped sign is replaced by a control character, which no question may contain.
SIGNS = "~=#{}:\\"
STAND_INS = "\1\2\3\4\5\6\7"
HIDE, SHOW = str.maketrans(SIGNS, STAND_INS), str.maketrans(STAND_INS, SIGNS)
FORMAT = re.compile(r"\s*\[(html|moodle|plain|markdown)\]")
WEIGHT = re.compile(r"\s*%(-?\d{1,3}(?:\.\d{1,20})?)%")
TRUE_OR_FALSE = {"T": True, "TRUE": True, "F": False, "FALSE": False}  # Moodle takes {f} for the letter
ORDERING = re.compile(r">[A-Za-z0-9_ ]*\n")  # and its settings, which are followed by an item on each line


def sureness(source: Source) -> int:
    text = MATHS.sub("", source.text) if "{" in source.text else ""
    if not SIGNS_OF_GIFT.search(text):
        return 0
    return 75 if looks_like_a_quiz(source.lines) else 82


def read(source: Source) -> ParsedFile:
    parsed, blocks = ParsedFile(source.name), list(_blocks(source.lines))
    topics = categories.topics_for({path for _place, path, _block in blocks})
    for place, path, block in blocks:
        try:
            weighted.add(parsed, place, topics[path], values := _question(block))
        except (Mistake, Unsupported) as cause:
            parsed.refuse(place, cause, block, topic=topics[path])
            continue
        if cloze.has_wildcard(values) or (values["kind"] == TYPED and any("*" in each for each in values["right"])):
            weighted.note_wildcards(parsed, place)
    return parsed


def _blocks(lines: list[str]) -> Iterator[tuple[Place, Path, str]]:
    path, start, block = Path(), 0, list[str]()
    for number, line in enumerate([*lines, ""], 1):
        is_category = line.lstrip().upper().startswith("$CATEGORY:")
        if block and (is_category or not line.strip()):
            yield Place(start, is_line=True), path, "\n".join(block)
            block = []
        if is_category:
            path = categories.path_of(line.partition(":")[2])
        elif line.strip() and not line.lstrip().startswith("//"):
            start = start if block else number
            block.append(line.rstrip())


def _question(block: str) -> dict[str, Any]:
    if len(block) > LONGEST:
        raise Mistake(_("It is too long. Is there a blank line between one question and the next?"))
    if has_unprintable(block):
        raise Mistake(_("It has a control character in it. Type it again."))
    block = re.sub(r"^\s*::.*?::", "", _hide_escapes(block), count=1, flags=re.DOTALL)
    if "{" not in block and "}" not in block:
        raise Unsupported(_("It is text with no answers in braces."))
    if cloze.EMBEDDED.search(block):
        return cloze.read_embedded(
            re.sub(f"[{STAND_INS}]", _in_cloze, block), lambda raw: _text(_hide_escapes(raw), ""), ""
        )
    parts = re.fullmatch(r"([^{}]*)\{([^{}]*)\}([^{}]*)", block)
    if not parts:
        raise Mistake(
            _("It needs one pair of braces, with no blank line inside and one after. Put a \\ before any other.")
        )
    before, (body, _found, explanation), after = parts[1], parts[2].partition("####"), parts[3]
    style = marked[1] if (marked := FORMAT.match(before)) else ""
    text = _text(f"{before}_____{after}" if _text(after, style) else before, style)
    return _answers(body.strip(), style, text, _text(explanation, style))


def _in_cloze(stand_in: re.Match[str]) -> str:
    """As an entity, which Moodle's embedded answers take for text."""
    return f"&#{ord(stand_in[0].translate(SHOW))};"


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
    if marked := FORMAT.match(raw):
        raw, style = raw[marked.end() :], marked[1]
    return from_moodle(raw.replace("\\n", "\n").translate(SHOW), style, question, is_typed)


def _answers(body: str, style: str, question: str, explanation: str) -> dict[str, Any]:
    if not body:
        raise Unsupported(_(ESSAY))
    if body.count("=") + body.count("~") > MOST_ENTRIES:
        raise Unsupported(_("It has more than {most} answers.").format(most=MOST_ENTRIES))
    if ordering := ORDERING.match(body):
        items = [_text(line, style, question) for line in body[ordering.end() :].split("\n")]
        return {"kind": ORDER, "text": question, "right": items, "wrong": [], "explanation": explanation}
    first, if_wrong, if_right, *_rest = f"{body}##".split("#")
    if (truth := TRUE_OR_FALSE.get(first.strip())) is not None:
        return weighted.true_or_false(question, truth, _text(if_wrong, style), _text(if_right, style), explanation)
    kind = NUMBER if not first else CHOICE if "~" in body else TYPED
    entries = list(_entries(body.removeprefix("#").strip(), kind))
    if kind == TYPED and len(entries) > 1 and all("->" in entry.text for entry in entries):
        pairs = [[_text(side, style, question) for side in entry.text.split("->", 1)] for entry in entries]
        right, spare = [pair(*each) for each in pairs if each[0]], [each[1] for each in pairs if not each[0]]
        return {"kind": MATCH, "text": question, "right": right, "wrong": spare, "explanation": explanation}
    entries = [
        Entry(_text(text, style, question, kind != CHOICE), weight, _text(feedback, style))
        for text, weight, feedback in entries
    ]
    return weighted.fields_of(kind, question, entries, explanation)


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
