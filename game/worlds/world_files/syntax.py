"""Parses TOML that came from anywhere, at a bounded cost, and names the line of a fault."""

import re
import tomllib
from collections import Counter
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from game.text import quoted
from game.worlds.dumps import InvalidWorld

# A string matches even if it is never closed, so that nothing is searched twice.
TOKEN = re.compile(
    r"""(?P<comment>\#[^\n]*)
      | (?P<text> \"{3} [^"\\]* (?:(?:\\.|"(?!""))[^"\\]*)*+ (?:"{3,5})?
                | '{3} .*? (?:'{3,5}|\Z)
                | " [^"\\\n]* (?:\\.[^"\\\n]*)*+ "?
                | ' [^'\n]* '? )
      | (?P<long>\b\w{100})
      | (?P<opening>[\[{]) | (?P<closing>[]}]) | (?P<dot>\.) | (?P<value>[=,])""",
    re.VERBOSE | re.DOTALL,
)
# Each is above what the largest world needs.
DEEPEST = 20
LONGEST_TEXT = 25_000
MOST_TOKENS = {"opening": 60_000, "closing": 60_000, "dot": 1000, "value": 400_000, "text": 400_000, "comment": 400_000}

POSITION = re.compile(r"\(at line (\d+), column (\d+)\)$")
UNSEEN = re.compile(r"[\0-\x08\x0b-\x1f\x7f-\xa0\u2000-\u200f\u2028-\u202f\u3000\ufeff]")
NEVER_CLOSED = gettext_noop("A quotation mark is never closed.")
UNREADABLE = gettext_noop("This cannot be read. Check its straight quotation marks, brackets, commas and equals sign.")
# By how tomllib's own message begins.
CAUSES = {
    re.compile(r"Cannot "): gettext_noop(
        "This is given twice. Perhaps a heading such as [[items]] is missing above it."
    ),
    re.compile(r"Unescaped|Invalid hex|Escaped character"): gettext_noop(
        "Inside double quotation marks, write each backslash twice."
    ),
    re.compile(r"(Illegal character|Found invalid character) '\\n'"): NEVER_CLOSED,
}


def parse(text: str) -> dict[str, Any]:
    """Raises InvalidWorld."""
    _check_cost(text)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise _explained(text, str(error)) from error


def fault_at(text: str, position: int, cause: str) -> InvalidWorld:
    return _at_line(text, text.count("\n", 0, position) + 1, cause)


def _at_line(text: str, number: int, cause: str) -> InvalidWorld:
    line = quoted(_line(text, number).strip())
    return InvalidWorld(_("Line {number}, {line}: {cause}").format(number=number, line=line, cause=cause))


def _line(text: str, number: int) -> str:
    return text.split("\n", number)[number - 1]


def _explained(text: str, message: str) -> InvalidWorld:
    if position := POSITION.search(message):
        number, column = map(int, position.groups())
        if UNSEEN.match(_line(text, number), column - 1):
            return _at_line(text, number, _("It has a no-break space or another hidden character. Type it again."))
        cause = next((cause for pattern, cause in CAUSES.items() if pattern.match(message)), UNREADABLE)
        return _at_line(text, number, _(cause))
    # It ran on to the end, most likely in search of a closing quotation mark.
    if unclosed := next((each for each in TOKEN.finditer(text) if _is_unclosed(each["text"])), None):
        return fault_at(text, unclosed.start(), _(NEVER_CLOSED))
    return fault_at(text, len(text.rstrip()), _(UNREADABLE))


def _is_unclosed(string: str | None) -> bool:
    if not string:
        return False
    mark = string[:3] if string[:3] in ('"""', "'''") else string[0]
    return not string.removeprefix(mark).endswith(mark)


def _check_cost(text: str) -> None:
    """tomllib recurses into brackets, takes quadratic time over dotted keys, and cannot convert a huge number."""
    counts: Counter[str] = Counter()
    brackets = dots = 0
    for token in TOKEN.finditer(text):
        kind = str(token.lastgroup)
        counts[kind] += 1
        brackets += (kind == "opening") - (kind == "closing")
        dots = 0 if kind in ("value", "closing") else dots + (kind == "dot")
        if brackets + dots > DEEPEST:
            raise fault_at(text, token.start(), _("It is nested too deeply."))
        if kind == "long":
            raise fault_at(text, token.start(), _("A number or a name here is far too long."))
        if kind == "text" and len(token[0]) > LONGEST_TEXT:
            raise fault_at(
                text, token.start(), _("A text here is far too long, or its quotation mark is never closed.")
            )
        if counts[kind] > MOST_TOKENS[kind]:
            raise fault_at(text, token.start(), _("By here the file holds more than any world can."))
