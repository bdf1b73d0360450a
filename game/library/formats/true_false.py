"""The two choices of a true-or-false question."""

from collections.abc import Collection
from functools import cache, cached_property, partial
from typing import NamedTuple

from django.utils import translation
from django.utils.translation import pgettext

from game import languages
from game.files.spellings import listed, plain
from game.library.formats.parsed import ParsedFile

LONGEST_WORD = 20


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


@cache
def _by_word() -> dict[str, tuple[Pair, bool]]:
    """The first pair that has each word, and whether the word means true."""
    return {plain(pair.word(truth)): (pair, truth) for pair in reversed(every_pair()) for truth in (True, False)}


def truth_of(word: str) -> bool | None:
    return _by_word().get(plain(word), (None, None))[1] if len(word) < LONGEST_WORD else None


def choices_for(answer: str, words: Collection[str]) -> tuple[str, str] | None:
    """The right and wrong choices if `answer` is true or false, or its initial. `words` are those of the whole text."""
    key, fitting = plain(answer), list[tuple[int, int, bool, int, str, str]]()
    for pair in dict.fromkeys(pair for pair, _truth in reversed(_by_word().values())):
        for right, wrong in (pair, pair[::-1]):
            if key in (plain(right), plain(right)[0]):
                used = [plain(each) in words for each in pair], [plain(each)[0] in words for each in pair]
                fitting.append((sum(used[0]), sum(used[1]), pair in pairs(), -len(fitting), right, wrong))
    return max(fitting)[-2:] if fitting else None


def make_choices_of_statements(parsed: ParsedFile) -> None:
    """Questions of no stated kind whose every answer is true or false. One such card among others is vocabulary."""
    found = [each.values for each in parsed.found]
    answers = ["\n".join(each["right"]) for each in found]
    are_statements = (
        " " in each["text"] and truth_of(said) is not None for each, said in zip(found, answers, strict=True)
    )
    if len(found) > 1 and all(are_statements) and not any(each.get("kind") for each in found):
        used = set(map(plain, answers))
        choices = cache(partial(choices_for, words=used))
        for each, said in zip(found, answers, strict=True):
            other = "\n".join(each["wrong"])
            right, wrong = choices(said) or (said, other)
            is_other_pair = plain(wrong) in used and plain(other) not in used  # Falsch has two opposites
            if is_other_pair or not (other.strip() and said.strip().isalpha()):  # a tick would tell
                each["right"], each["wrong"] = [right], [wrong]
        parsed.are_cards = False
