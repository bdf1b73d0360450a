"""What pictures are called in each language. Only pictures that suit children are listed."""

import re
import unicodedata
from functools import cache
from pathlib import Path
from typing import NamedTuple

FILES = ("own-words.tsv", "emoji-words.tsv")
LANGUAGES = ("en", "fr", "es", "de")
ACCENTS = re.compile("[\u0300-\u036f]")
PLURALS = {
    "en": (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ice", "ouse"), ("eese", "oose"), ("men", "man")),
    "fr": (("s", ""), ("x", ""), ("aux", "al")),
    "es": (("s", ""), ("es", ""), ("ces", "z")),
    "de": (("n", ""), ("e", ""), ("s", ""), ("en", ""), ("er", "")),
}
SHORTEST_WORD = 3


class Term(NamedTuple):
    """The words are plain, and kept in one string with a space at each end, which is small and quick to search."""

    picture: str
    is_being: bool
    label: str
    name: str
    keywords: str


def words_of(text: str) -> list[str]:
    """Without case, accents or punctuation."""
    return re.findall(r"[^\W_]+", ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold()).replace("œ", "oe"))


def spaced(text: str) -> str:
    return f" {' '.join(words_of(text))} "


def singulars(word: str, language: str) -> list[str]:
    """The word itself, and whatever it could be the plural of."""
    stems = (word.removesuffix(many) + one for many, one in PLURALS[language] if word.endswith(many))
    return [word, *(stem for stem in stems if len(stem) >= SHORTEST_WORD)]


@cache
def terms(language: str) -> list[Term]:
    found = []
    for file in FILES:
        for line in Path(__file__).with_name(file).read_text(encoding="utf-8").splitlines():
            if not line.startswith("#"):
                picture, sort, *columns = line.split("\t")
                label, _colon, keywords = columns[LANGUAGES.index(language)].partition(":")
                found.append(Term(picture, sort == "being", label, spaced(label), f"{keywords} "))
    return found
