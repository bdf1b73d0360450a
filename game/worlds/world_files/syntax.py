"""Parses untrusted TOML at a bounded cost, and names the line of any error."""

import re
from collections import Counter
from typing import Any

import tomli  # its errors give their position; tomllib's do so only from Python 3.14
from django.utils.translation import gettext as _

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
# Each limit is above what the largest valid world needs.
DEEPEST = 20
LONGEST_TEXT = 25_000
MOST_TOKENS = {"opening": 60_000, "closing": 60_000, "dot": 1000, "value": 400_000, "text": 400_000, "comment": 400_000}

UNSEEN = re.compile(r"[\0-\x08\x0b-\x1f\x7f-\xa0\u2000-\u200f\u2028-\u202f\u3000\ufeff]")


def parse(text: str) -> dict[str, Any]:
    """Raises InvalidWorld."""
    _check_cost(text)
    try:
        return tomli.loads(text)
    except tomli.TOMLDecodeError as error:
        raise _explained(text, error.pos) from error


def fault_at(text: str, position: int, cause: str) -> InvalidWorld:
    number = text.count("\n", 0, position) + 1
    line = quoted(text.split("\n", number)[number - 1].strip())
    return InvalidWorld(_("Line {number}, {line}: {cause}").format(number=number, line=line, cause=cause))


def _explained(text: str, position: int) -> InvalidWorld:
    if UNSEEN.match(text, position):
        return fault_at(text, position, _("It has a no-break space or another hidden character. Type it again."))
    unclosed = next((each for each in TOKEN.finditer(text) if _is_unclosed(each["text"])), None)
    if unclosed and unclosed.start() < position:
        return fault_at(text, unclosed.start(), _("A quotation mark is never closed."))
    cause = _(
        "This cannot be read. Check its straight quotation marks, brackets, commas and equals sign. Write each "
        "backslash twice, and give each name only once under a heading."
    )
    return fault_at(text, min(position, len(text.rstrip())), cause)


def _is_unclosed(string: str | None) -> bool:
    if not string:
        return False
    mark = string[:3] if string[:3] in ('"""', "'''") else string[0]
    return not string.removeprefix(mark).endswith(mark)


def _check_cost(text: str) -> None:
    """The parser recurses into brackets, takes quadratic time over dotted keys, and cannot convert a huge number."""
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
