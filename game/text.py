"""How names and longer texts are tidied and compared."""

import re
import unicodedata
from collections.abc import Callable
from typing import Literal

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

# Tablets curl apostrophes as they are typed.
APOSTROPHES = str.maketrans("’‘ʼ`´", "'''''")
JOINERS = "\u200c\u200d"  # invisible, but part of Persian words and of many emoji
# Listed here, as Unicode has no property for them. BLANKS count as letters or symbols, but are drawn as nothing.
BLANKS = "\u115f\u1160\u3164\uffa0\u2800\ufffc\U0001d159\U00016fe4\U00013441\U00013442"
VERY_WIDE = "\u2e3a\u2e3b\ufdfd\ua9c1\ua9c2\ua9c4\ua9c5\u0bf5\u0bf8\U00012000-\U0001254f"
UNSIGHTLY = re.compile(f"[{BLANKS}{VERY_WIDE}]")
# Invisible, and copied in with text from elsewhere.
STRAYS = str.maketrans("\u00a0", " ", "\ufeff\u200b\u2060\u00ad")
BLANK_EDGES = " \t\n\u202f\u3000\u200e\u200f"
CONTROLS = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
# LaTeX between \( \), \[ \], $$ $$ or $ $. Matching stops at the next delimiter, to stay fast.
# A lone $ is more often money or code, so a pair must hug its formula, on one line.
MATHS = re.compile(
    r"""(?sx)(
      \\\( (?:(?!\\[()]).){1,2000} \\\)
    | \\\[ (?<!\\\\\[) (?:(?!(?<!\\)\\\[|\\\]).){1,2000} \\\]  # \\[2pt] ends a row
    | \$\$ .{1,2000}? \$\$
    | \$ (?<![\\$]\$) (?=\\|\^|_[^_]) (?:\\[^\n()\[\]]|[^\\$\n]){1,2000}+ (?<!\s) \$  # may touch a word: H$_2$O
    | \$ (?<![\\$a-zA-Z0-9]\$) (?![\s,;:/)_]|[.?!]\s|[a-z]{5,}\$)
      (?![^\\$\n]{0,2000}? (?:[\w.,?!:)]\ \(?[^\W\d]{2} | [~\#"] | \{=))  # words, or GIFT's answers
      (?:\\[^\n()\[\]]|[^\\$\n]){1,2000}+ (?<![\s(/,:]) (?<![^_^][-+−–×*]) (?<!\d=)
      \$ (?![0-9$_({]|/[a-zA-Z]|\.[0-9]|(?!th\b)[a-zA-Z])
    )"""
)
RUN_OF_SIGNS = re.compile(r"((?:[^\w\0-\x7f]|[\uff9e\uff9f]){60})")
# Accents, and the vowel points that Hebrew and Arabic may leave out. The marks of other scripts are parts of words.
OPTIONAL_MARKS = re.compile(f"[\u0300-\u036f\u0591-\u05bd\u05bf-\u05c7\u0640\u064b-\u065f\u0670{JOINERS}]")
# Letters that Unicode does not decompose, and those that Arabic and Persian keyboards type differently.
PLAIN_LETTERS = str.maketrans({"æ": "ae", "œ": "oe", "þ": "th", **dict(zip("ıłøđðħيىك", "iloddhییک", strict=True))})
ARABIC_GAP = re.compile("(?<=[\u0620-\u06d3]) (?=[\u0620-\u06d3])")  # a space typed in place of a half-space
MOST_STACKED = 4  # marks on one letter: enough for any script
MOST_COMPOSED = 4  # the most characters that normalising can combine into one
ID = "[0-9]{1,18}"  # more would overflow the database's integers


def is_id(text: str) -> bool:
    return bool(re.fullmatch(ID, text))


def latex_of(formula: str) -> str:
    """One match of `MATHS`, without its delimiters."""
    return formula[2:-2] if formula.startswith(("\\", "$$")) else formula[1:-1]


def outside_maths(text: str, change: Callable[[str], str]) -> str:
    """Changes the text, and leaves its formulas as they are."""
    return "".join(piece if at % 2 else change(piece) for at, piece in enumerate(MATHS.split(text)))


def cells_between_bars(row: str) -> list[str]:
    """Of a row such as `| a | b |`. A bar inside a formula ends no cell."""
    masked = MATHS.sub(lambda formula: formula[0].replace("|", "\0"), row.strip())
    return [cell.strip().replace("\0", "|") for cell in masked.removeprefix("|").removesuffix("|").split("|")]


def is_far_too_long(text: str, most: int) -> bool:
    """Whether the text would exceed `most` however it was tidied. Check this first, since tidying is far slower."""
    return len(text) > MOST_COMPOSED * most and len("".join(text.split())) > MOST_COMPOSED * most


def too_long_fault(text: str) -> str:
    return _("{text} is far too long. Shorten it.").format(text=quoted(text))


def _normalised(form: Literal["NFC", "NFD", "NFKC"], text: str) -> str:
    """Normalises a long run of accents in pieces, because sorting it whole takes quadratic time."""
    if text.isascii():
        return text
    return "".join(unicodedata.normalize(form, piece) for piece in RUN_OF_SIGNS.split(text))


def tidy(text: str) -> str:
    return " ".join(_normalised("NFC", text).split())


def tidy_lines(text: str) -> str:
    """Keeps line breaks and inner spacing, which a poem or a program needs."""
    lines = (text if text.isascii() else _normalised("NFC", text.translate(STRAYS))).splitlines()
    return "\n".join(line.rstrip() for line in lines).strip(BLANK_EDGES)


def quoted(text: str) -> str:
    shown = "".join(each if each.isprintable() else " " if each.isspace() else "�" for each in text[:60])
    return _("“{text}”").format(text=f"{shown}…" if len(text) > 60 else shown)


def fold(text: str) -> str:
    """The form in which two spellings of one name are equal."""
    plain = _normalised("NFKC", text.translate(APOSTROPHES))
    return " ".join(_normalised("NFKC", plain.casefold()).split())


def loose(text: str) -> str:
    """Like `fold`, but also without accents, so that a name typed on another keyboard still matches."""
    bare = OPTIONAL_MARKS.sub("", _normalised("NFD", fold(text))).translate(PLAIN_LETTERS)
    return ARABIC_GAP.sub("", tidy(bare))


def is_printable(character: str) -> bool:
    # Unassigned characters pass: a phone's emoji are often newer than Python's tables.
    if character in "\ufffe\uffff":
        return False
    return character in JOINERS or unicodedata.category(character) not in {"Cc", "Cf", "Cs", "Zl", "Zp"}


def has_unprintable(text: str) -> bool:
    """For longer texts, which may hold line breaks, tabs and the marks that steer right-to-left writing."""
    return bool(CONTROLS.search(text))


def validate_printable(text: str) -> None:
    if not all(map(is_printable, text)) or not "".join(text.split()).strip(JOINERS):
        raise ValidationError(_("Use only characters that can be seen."), code="unprintable")


def legible(name: str) -> str:
    """The name without blank-looking characters, extremely wide ones, or excess stacked accents."""
    kept, stacked = [], 0
    for character in UNSIGHTLY.sub("", name):
        stacked = stacked + 1 if unicodedata.category(character) in ("Mn", "Me", "Cf") else 0
        if stacked <= MOST_STACKED:
            kept.append(character)
    shows = any(unicodedata.category(each)[0] not in "MZ" and each not in JOINERS for each in kept)
    return "".join(kept) if shows else ""


def validate_legible(name: str) -> None:
    if legible(name) != name:
        raise ValidationError(_("Use only ordinary characters that can be seen."), code="illegible")


def fits_account_name(character: str) -> bool:
    return unicodedata.category(character)[0] in "LMN" or character.translate(APOSTROPHES) in " '.-_@+" + JOINERS


def validate_account_name(name: str) -> None:
    if not all(map(fits_account_name, name)) or not any(character.isalnum() for character in name):
        raise ValidationError(_("Use letters, numbers, spaces and ' . - _ only."), code="invalid")
