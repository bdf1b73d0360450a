"""Draws the LaTeX in a teacher's text as MathML, which browsers lay out themselves."""

import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from html import unescape
from itertools import pairwise
from xml.etree.ElementTree import Element, tostring

import nh3
from latex2mathml.converter import convert_to_element

from game.text import MATHS, latex_of
from game.words.latex import CLASSES, COLOURS, rewritten

TAGS = """math mfrac mi mn mo mover mphantom mroot mrow mspace msqrt mstyle msub msubsup msup mtable mtd mtext mtr
    munder munderover"""
ATTRIBUTES = "accent displaystyle fence form largeop mathvariant movablelimits stretchy"
THIN = "0.167em"
CLEANER = nh3.Cleaner(
    tags=set(TAGS.split()),
    attributes={"*": set(ATTRIBUTES.split())},
    allowed_classes={"mrow": CLASSES, "mtd": CLASSES},
    # Only these sizes are allowed, so that a formula cannot cover the page.
    tag_attribute_values={
        "mfrac": {"linethickness": {"0"}},
        "mo": {"lspace": {"0", THIN}, "rspace": {"0", THIN}},
        "mspace": {"width": {THIN, "0.222em", "0.278em", "1em", "2em"}},
        "mstyle": {"mathcolor": COLOURS},
    },
)
# Chromium ignores mathvariant, and CSS cannot make these. Unicode's names for them begin in one of two ways.
ALPHABETS = {"double-struck": "DOUBLE-STRUCK", "script": "SCRIPT", "fraktur": "BLACK-LETTER"}
ACCENTS = set("¯¨˙^~→←↔⏜")
ZEROS = str.maketrans("123456789", "0" * 9)  # formulas that differ only in their digits are checked once
BEFORE_NEGATIVES = set("=<>≤≥≠≈+−×÷·⋅([{,")


def pieces(text: str) -> Iterator[tuple[str, bool]]:
    """Each piece, and whether it is MathML that is safe to show. What cannot be drawn stays as it was typed."""
    for at, piece in enumerate(MATHS.split(text)):
        drawn = _mathml(latex_of(piece)) if at % 2 else ""
        yield drawn or piece, bool(drawn)


def undrawn(text: str) -> list[str]:
    """The formulas that are shown as typed. It converts none of them, so it is quick enough for a whole import."""
    return [formula for formula in MATHS.findall(text) if not _can_draw(formula.translate(ZEROS))]


@lru_cache(maxsize=4096)
def _can_draw(formula: str) -> bool:
    return bool(rewritten(latex_of(formula)))


def _mathml(typed: str) -> str:
    if not (latex := rewritten(typed)):
        return ""
    try:
        tree = convert_to_element(latex)
    except Exception:  # the library's errors have no common base class, and it lets built-in ones through
        return ""
    for element in reversed(list(tree.iter())):  # children first
        if element.text:
            # The library leaves entities and raw text side by side, so its own output would let tags through.
            _mend_token(element, unescape(element.text))
        else:
            _mend_layout(element)
    return CLEANER.clean(tostring(tree, encoding="unicode", short_empty_elements=False))


def _mend_token(element: Element, text: str) -> None:
    variant = element.get("mathvariant", "")
    element.text = "".join(_letter(each, variant) for each in text) if variant in ALPHABETS else text
    if element.tag not in ("mi", "mo"):
        return
    if (len(text) > 1 and text[0].isalpha()) or text == ":":  # or sin x would run together
        element.tag = "mo"
        element.attrib.update(lspace=THIN, rspace=THIN)
    elif text in "|‖∞∠°′.":  # these stand close to their neighbours
        element.tag = "mo"
        element.attrib.update(lspace="0", rspace="0", stretchy=element.get("fence", "false"))
    elif text in ";·⇌" or unicodedata.category(text[0]) == "Sm":
        element.tag = "mo"


def _letter(plain: str, variant: str) -> str:
    name = unicodedata.name(plain, "").removeprefix("LATIN ").replace("LETTER ", "")
    for start in (f"MATHEMATICAL {variant.upper()}", ALPHABETS[variant]):
        try:
            return unicodedata.lookup(f"{start} {name}")
        except KeyError:
            continue
    return plain


def _mend_layout(element: Element) -> None:
    if element.tag == "mtd":
        element.attrib = {"class": element[0].attrib.pop("class")}
    elif element.tag == "mover" and element[-1].text in ACCENTS:
        element.set("accent", "true")
    elif element.tag == "mrow":
        for before, sign in pairwise(element):
            if sign.text == "−" and before.text in BEFORE_NEGATIVES:  # or x = -3 would be spaced as a subtraction
                sign.set("form", "prefix")
