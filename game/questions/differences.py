"""Where a wrong typed answer differs from the right one that it is nearest to."""

import unicodedata
from difflib import SequenceMatcher
from itertools import groupby
from typing import NamedTuple

from game.questions.asked import Asked
from game.questions.spelling import comparable
from game.questions.variants import variants
from game.text import MATHS

LONGEST = 200  # characters, since comparing takes quadratic time
MOST_COMPARED = 40
ALIKE = 0.5  # the share of letters in common, below which it is another word and marks would not help
UNMARKED = set(" ¿¡?!.,")  # these seldom make an answer wrong

Pieces = list[tuple[str, bool]]  # runs of text, and whether each differs


class Differences(NamedTuple):
    given: Pieces
    key: str
    right: Pieces


def differences(asked: Asked, given: str) -> Differences | None:
    if not 0 < len(given) <= LONGEST:
        return None
    keys = [key for key in asked.right if len(key) <= LONGEST and not MATHS.search(key)]
    candidates = [(key, variant) for key in keys for variant in variants(key, asked.text)][:MOST_COMPARED]
    typed = _forms(asked, given)
    compared = [(SequenceMatcher(None, typed, _forms(asked, each), False), key, each) for key, each in candidates]
    nearest = max(compared, key=lambda each: each[0].ratio(), default=None)
    if not nearest or nearest[0].ratio() < ALIKE:
        return None
    matcher, key, variant = nearest
    blocks = matcher.get_matching_blocks()
    in_given = _pieces(given, {block.a + step for block in blocks for step in range(block.size)})
    in_variant = _pieces(variant, {block.b + step for block in blocks for step in range(block.size)})
    before, found, after = key.partition(variant)
    return Differences(in_given, key, [(before, False), *(in_variant if found else []), (after, False)])


def _letters(text: str) -> list[str]:
    """Each character, with any marks that sit on it."""
    letters: list[str] = []
    for each in text:
        if letters and unicodedata.category(each).startswith("M"):
            letters[-1] += each
        else:
            letters.append(each)
    return letters


def _forms(asked: Asked, text: str) -> list[str]:
    return [comparable(letter, asked.accents, asked.capitals) for letter in _letters(text)]


def _pieces(text: str, shared: set[int]) -> Pieces:
    marked = [(letter, at not in shared and letter not in UNMARKED) for at, letter in enumerate(_letters(text))]
    return [("".join(each[0] for each in run), differs) for differs, run in groupby(marked, lambda each: each[1])]
