"""The form in which two spellings of one typed answer are equal."""

import re
import unicodedata
from functools import lru_cache

from game.questions import numbers

SAME_SIGNS: dict[int, str | int] = {
    **dict.fromkeys(map(ord, '"‘’‚‛“”„‟«»‹›「」『』`´ʼʻ′″׳״'), "'"),
    **dict.fromkeys(map(ord, "‐‑‒–—―−־"), "-"),
    **str.maketrans("⁄∕µ。×⋅٫٬؟،", "//μ.**.,?,"),
    **dict(zip(map(ord, "…œŒ→≤≥℃"), ["...", "oe", "Oe", "->", "<=", ">=", "°C"], strict=True)),
}
WIDE_FORMS = re.compile("[\uff01-\uff9f]+")  # which East Asian keyboards type
IGNORED_SPACE = re.compile(r"(?<!\d) | (?!\d)")  # between digits, a space tells 1 1/2 from 11/2
GROUPED_FRACTION = re.compile(r"(?<![\d,])[1-9]\d*(,\d{3})*/[1-9]\d*(,\d{3})*(?![\d,])")

# Unicode does not take these apart into a letter and an accent.
JOINED_ACCENTS = str.maketrans(
    {"æ": "ae", "Æ": "Ae", "ß": "ss", "ẞ": "SS", **dict(zip("øłđħıØŁĐĦ", "oldhiOLDH", strict=True))}
)
# Other marks, such as those of й and が, make another letter.
ACCENTS = re.compile(
    """(?<=[a-zα-ω])[\u0300-\u036f]+
      | (?<=е)\u0308                                    # ё
      | [\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7]  # Hebrew points
      | (?<=ا)[\u064b-\u0655]+ | [\u064b-\u0652\u0670]  # the marks on an alif, and Arabic vowels""",
    re.IGNORECASE | re.VERBOSE,
)
# Textbooks add these, and no keyboard needs them: Russian stress, and the Arabic stretching line.
READING_AIDS = re.compile("(?<=[аеиоуыэюяіє])[\u0300\u0301]|\u0640", re.IGNORECASE)

RAISED = re.compile("[⁰¹²³⁴-⁾ⁿⁱˣ]+")
LOWERED = re.compile("[₀-₎ₙₓ]+")
ORDINAL = re.compile("[ᵉʳᵈᵗʰˢᵐ]+")
SIMPLE_POWER = r"-?(?:\d+|[^\W\d])"
TYPED_INDEX = re.compile(r"(?:(?<=[A-Z)])|(?<=[A-Z][a-z])|(?<=\b[a-z]))_\{?(\d+)\}?")  # H_2O, but not line_2


@lru_cache(maxsize=256)  # an answer is compared with each variant of each key
def comparable(text: str, accents: bool = False, capitals: bool = False) -> str:
    """`accents` and `capitals` say whether those count."""
    text = WIDE_FORMS.sub(_plain, text).translate(SAME_SIGNS)
    if not text.isascii():
        text = _with_plain_letters(_with_plain_figures(text), accents)
    if "^" in text or "_" in text or "**" in text:
        text = _with_plain_powers(text)
    if not capitals:
        text = text.lower().replace("ς", "σ").replace("i\u0307", "i")  # the Turkish İ keeps its dot in lower case
    text = IGNORED_SPACE.sub("", " ".join(unicodedata.normalize("NFC", text).split()))
    text = GROUPED_FRACTION.sub(lambda fraction: fraction[0].replace(",", ""), text)
    return text.removesuffix(".") or text


def _plain(match: re.Match[str]) -> str:
    return unicodedata.normalize("NFKC", match[0]).replace("−", "-")


def _with_plain_letters(text: str, accents: bool) -> str:
    text = READING_AIDS.sub("", unicodedata.normalize("NFD", text))
    return text if accents else ACCENTS.sub("", text).translate(JOINED_ACCENTS)


def _with_plain_figures(text: str) -> str:
    text = RAISED.sub(_power, LOWERED.sub(_index, ORDINAL.sub(_plain, numbers.spell_out_fractions(text))))
    return "".join(str(unicodedata.decimal(each, each)) for each in text if unicodedata.category(each) != "Cf")


def _power(match: re.Match[str]) -> str:
    """10² must not become 102. An ion's charge is no power, and is typed on the line."""
    plain = _plain(match)
    return plain if plain.endswith(("+", "-")) else f"^({plain})"


def _index(match: re.Match[str]) -> str:
    """H₂O is H2O, but binary 101₂ is not 1012."""
    return "_" * match.string[match.start() - 1 : match.start()].isdecimal() + _plain(match)


def _with_plain_powers(text: str) -> str:
    text = re.sub(r"(?<=[\w)])\*\*(?=[\w(-])", "^", TYPED_INDEX.sub(r"\1", text))
    text = re.sub(r"\^\{([^{}]*)\}", r"^(\1)", text)
    text = re.sub(rf"\^\(({SIMPLE_POWER})\)", r"^\1", text)
    return re.sub(r"\^\(?(\d*[+-])\)?$", r"\1", text)
