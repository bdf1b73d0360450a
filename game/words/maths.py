"""Draws the LaTeX in a teacher's text as MathML, which browsers lay out themselves."""

import re
from collections.abc import Iterator
from html import unescape
from xml.etree.ElementTree import tostring

import nh3
from latex2mathml.converter import convert_to_element

from game.text import MATHS

# Macros are refused, because three lines of them can expand to gigabytes.
MACROS = re.compile(r"\\(def|newcommand|newenvironment|DeclareMathOperator)")
TAGS = """math menclose mfrac mi mn mo mover mpadded mphantom mroot mrow mspace msqrt mstyle msub msubsup msup mtable
    mtd mtext mtr munder munderover"""
ATTRIBUTES = "accent columnalign displaystyle fence form largeop mathvariant movablelimits notation stretchy"
CLEANER = nh3.Cleaner(
    tags=set(TAGS.split()),
    attributes={"*": set(ATTRIBUTES.split())},
    # Only these sizes are allowed, so that a formula cannot cover the page.
    tag_attribute_values={
        "mfrac": {"linethickness": {"0"}},
        "mspace": {"width": {"0.167em", "0.222em", "0.278em", "0.5em", "1em", "2em"}},
    },
)


def pieces(text: str) -> Iterator[tuple[str, bool]]:
    """Each piece, and whether it is MathML that is safe to show. What cannot be drawn stays as it was typed."""
    for at, piece in enumerate(MATHS.split(text)):
        drawn = _mathml(piece[2:-2]) if at % 2 else ""
        yield drawn or piece, bool(drawn)


def _mathml(latex: str) -> str:
    bare = re.sub(r"\\.", "", latex)
    if MACROS.search(latex) or bare.count("{") != bare.count("}"):  # the library would silently drop a part
        return ""
    try:
        tree = convert_to_element(re.sub(r"(?<!\\)%", r"\\%", latex))  # % is a per cent sign, not a comment
        for element in tree.iter():
            # The library leaves entities and raw text side by side, so its own output would let tags through.
            element.text = element.text and unescape(element.text)
        return CLEANER.clean(tostring(tree, encoding="unicode", short_empty_elements=False))
    except Exception:  # the library's errors have no common base class, and it lets built-in ones through
        return ""
