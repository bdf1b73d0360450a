"""Takes Markdown's emphasis off a line. Unlike a Markdown parser, it leaves maths, sums and blanks as they are."""

import re
from typing import NamedTuple

from game.text import MATHS

INLINE = re.compile(
    r"""`(?P<code>[^`]{1,300})`
      | \\(?P<escaped>[_*#|>.+\-`~!)=])
      | (?<![\w*])\*\*(?P<bold>(?!\s)(?:[^*]++|\*(?!\*))++\*?)\*\*(?![*\d])
      | (?<![\w*])__(?P<also_bold>[^\W_][^_]{0,300}\s[^_]{1,300})__(?!\w)
      | (?<![\w*)])\*(?P<italic>(?![a-hA-H][.)]\s[^*]*\s\*)[^\s*][^*]{0,2000})(?<![\s(])\*(?![\w*(])
      | (?<!\w)_(?P<also_italic>[^\W_][^_]{0,2000})(?<!\s)_(?!\w)
      | <u>(?P<underlined>[^<>]{1,300})</u>
      | (?P<space>&(?:nbsp|emsp|ensp); | </?(?:details|summary)>|(?<=\S)\s?<br\ ?/?>(?!\s*(?:tag|element|do|\?)))""",
    re.VERBOSE,
)
CODE = re.compile("`([^`]{1,300})`")
MARKS = {"bold": "**", "also_bold": "**", "italic": "*", "also_italic": "*", "underlined": "_"}
# Marks that only a Word file has. The last goes before another, for a choice whose letter has that one.
HIGHLIGHT, COLOUR, AT_THE_LETTER = "==", "colour", "letter "
SHOWN = {"**": "**", "*": "*", "_": "_", HIGHLIGHT: "**", COLOUR: "**"}
BOLD_IN_BOLD = re.compile(r"\*\*([^*]+\s\*\*\w[^*]*(?<=\S)\*\*[^*]+)\*\*(?=[^*]*$)")
MIGHT_HAVE_MARKS = re.compile(r"[*_`<&]|\\[#|>.+\-~!=]|(?<!\S)\w\\\)")


class Emphasis(NamedTuple):
    mark: str
    start: int  # in the text without its marks
    end: int


def plain(text: str) -> tuple[str, list[Emphasis]]:
    if not MIGHT_HAVE_MARKS.search(text):
        return text, []
    masked = MATHS.sub(lambda formula: "m" * len(formula[0]), text)  # of the same length, so that positions agree
    masked = CODE.sub(lambda code: f"`{'c' * len(code[1])}`", masked) if "`" in text else masked
    if nested := BOLD_IN_BOLD.match(masked):
        inside, inner = plain(text[slice(*nested.span(1))])
        return inside + text[nested.end() :], [Emphasis("**", 0, len(inside)), *inner]
    done, start, emphases = "", 0, []
    for found in INLINE.finditer(masked):
        kind = str(found.lastgroup)
        done, inside, start = done + text[start : found.start()], text[slice(*found.span(kind))], found.end()
        if kind in MARKS:
            inside, inner = plain(inside)
            spans = [Emphasis(MARKS[kind], 0, len(inside)), *inner]
            emphases += [Emphasis(mark, len(done) + first, len(done) + last) for mark, first, last in spans]
        done += " " if kind == "space" else inside
    return done + text[start:], emphases


def emphasised(text: str, emphases: list[Emphasis]) -> str:
    """Puts back the marks round single words or phrases, though not those round the whole text."""
    limit = len(text)
    for mark, start, end in sorted(emphases, key=lambda each: -each.start):
        if (mark := SHOWN.get(mark, "")) and 0 <= start < end <= limit and end - start < len(text):
            text, limit = f"{text[:start]}{mark}{text[start:end]}{mark}{text[end:]}", start
    return text
