"""The two choices of a true-or-false question."""

from functools import cached_property
from typing import NamedTuple

from django.utils import translation
from django.utils.translation import pgettext

from game import languages
from game.files.spellings import listed, plain


class Pair(NamedTuple):
    true: str
    false: str

    def word(self, truth: bool) -> str:
        return self.true if truth else self.false


def pairs() -> list[Pair]:
    """The pairs of the active language, with the usual one first."""
    # Translators: the choices of a true-or-false question. Put Excel's own words first, and then any others in use.
    message = pgettext("pairs of choices, separated by commas", "True/False")
    return [Pair(true.strip(), false.strip()) for true, _, false in (each.partition("/") for each in listed(message))]


def every_pair() -> list[Pair]:
    return [pair for each in languages.in_every_language(pairs) for pair in each]


class PairsOfFile:
    def __init__(self, language: str) -> None:
        with translation.override(language):
            self.own = pairs()

    @cached_property
    def of_any_language(self) -> list[Pair]:
        """The file's own language comes first, since two languages may share one word of a pair."""
        return self.own + every_pair()


def opposite(answer: str, among: list[Pair]) -> str:
    """The other word of the first pair that has `answer`, in the same case. Blank if no pair has it."""
    key = plain(answer)
    other = next((b for pair in among for a, b in (pair, pair[::-1]) if plain(a) == key), "")
    return other.upper() if answer.isupper() else other.lower() if answer.islower() else other
