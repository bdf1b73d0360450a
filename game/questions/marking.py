"""Whether an answer is right."""

import re
import unicodedata
from fractions import Fraction

from game.questions import numbers
from game.questions.asked import CHOICE, NUMBER, Asked

SAME_SIGNS: dict[int, str | int] = {
    **dict.fromkeys(map(ord, '"‘’‚‛“”„‟«»‹›「」『』`´ʼʻ′″׳״'), "'"),
    **dict.fromkeys(map(ord, "‐‑‒–—―−־"), "-"),
    **str.maketrans("⁄∕µ。", "//μ."),
    ord("…"): "...",
}
# Unicode does not take these apart into a letter and an accent.
JOINED_ACCENTS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ħ": "h", "ı": "i", "œ": "oe", "æ": "ae"})
LATIN_OR_GREEK_ACCENTS = re.compile("(?<=[a-zα-ω])[\u0300-\u036f]+", re.IGNORECASE)
WIDE_FORMS = re.compile("[\uff01-\uff9f]+")  # which East Asian keyboards type
IGNORED_SPACE = re.compile(r"(?<!\d) | (?!\d)")  # between digits, a space tells 1 1/2 from 11/2


def comparable(text: str, exact: bool = False) -> str:
    """The form in which two spellings of one typed answer are equal."""
    text = WIDE_FORMS.sub(lambda wide: unicodedata.normalize("NFKC", wide[0]), text).translate(SAME_SIGNS)
    text = "".join(each for each in numbers.spell_out_fractions(text) if unicodedata.category(each) != "Cf")
    if not exact:
        text = LATIN_OR_GREEK_ACCENTS.sub("", unicodedata.normalize("NFD", text)).casefold().translate(JOINED_ACCENTS)
    text = IGNORED_SPACE.sub("", " ".join(unicodedata.normalize("NFC", text).split()))
    return text.removesuffix(".") or text


def values_of(given: str, unit: str) -> set[Fraction]:
    """Every usual reading of a number, with or without its unit."""
    bare = [given]
    if unit:
        spellings = {unit, unicodedata.normalize("NFKC", unit), unit.replace("²", "^2").replace("³", "^3")}
        either = "|".join(r"\s?".join(map(re.escape, "".join(each.split()))) for each in sorted(spellings))
        bare.append(re.sub(rf"(?:{either})\.?$|^([-−]?)(?:{either})", r"\1", given.strip(), count=1, flags=re.I))
    return {value for text in bare for value in numbers.readings(text).values()}


def mark(asked: Asked, given: str) -> bool | None:
    """Whether the answer is right. None if it cannot be marked: it is blank, or is words where a number is wanted."""
    if asked.kind == CHOICE:
        return given in asked.right
    if asked.kind == NUMBER:
        values, tolerance = values_of(given, asked.unit), numbers.stated(asked.tolerance) or 0
        targets = [target for target in map(numbers.stated, asked.right) if target is not None]
        return any(abs(value - target) <= tolerance for value in values for target in targets) if values else None
    typed = comparable(given, asked.exact)
    return any(typed == comparable(right, asked.exact) for right in asked.right) if typed else None
