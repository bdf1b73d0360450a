"""Looks words up in `words.toml`."""

import re
import tomllib
from functools import cache
from pathlib import Path

from game.text import loose

NAME_HEADINGS = ("given", "preferred", "family", "preferred_family", "name", "whole", "reversed", "nickname")
HEADINGS = (*NAME_HEADINGS, "particle", "second_family", "role", "status", "visit", "other")
CAMEL_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])")
BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")


def words_in(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", loose(text))


@cache
def _languages() -> list[dict[str, str]]:
    return list(tomllib.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8")).values())


@cache
def known(kind: str) -> frozenset[str]:
    phrases = (phrase for language in _languages() for phrase in language.get(kind, "").split(","))
    return frozenset(" ".join(words_in(phrase)) for phrase in phrases) - {""}


def is_word(text: str, *kinds: str) -> bool:
    key = " ".join(words_in(text))
    return any(key in known(kind) for kind in kinds)


def _bare(text: str) -> list[str]:
    return [word for word in words_in(text) if word not in known("filler") and word not in known("pupil")]


@cache
def _headings() -> dict[str, str]:
    return {" ".join(_bare(phrase)): kind for kind in reversed(HEADINGS) for phrase in known(kind)}


def meaning_of(heading: str) -> str:
    """Returns one of HEADINGS, "pupil" for a heading such as "Student" (which is also a role), or ""."""
    if is_word(heading, "nickname"):  # "User name" is not "name"
        return "nickname"
    for text in (heading, CAMEL_HUMP.sub(" ", heading), BRACKETED.sub(" ", heading)):
        if meaning := _headings().get(" ".join(_bare(text))):
            return meaning
    return "pupil" if role_of(heading) == "pupil" and not _bare(BRACKETED.sub(" ", heading)) else ""


def role_of(text: str) -> str:
    """`adult`, `pupil` or nothing. A student teacher is an adult."""
    words = words_in(CAMEL_HUMP.sub(" ", text))
    return next((kind for kind in ("adult", "pupil") if known(kind).intersection(words)), "")
