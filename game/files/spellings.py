"""What teachers type for a heading or a value. Other languages' words come from their catalogues, when first needed."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence, Set
from functools import cached_property
from typing import Generic, NamedTuple, TypeVar

from django.utils import translation

from game import languages
from game.languages import ENGLISH
from game.text import fold, loose

T = TypeVar("T", bound=Hashable)

COMMA = re.compile("[,，、،]")
LONGEST = 200  # characters
SHORT = 3  # letters. A foreign word this short is often English too, such as Art or Or


def plain(text: str) -> str:
    """Without accents, capitals, spaces or punctuation."""
    return "".join(filter(str.isalnum, loose(text[:LONGEST])))


def listed(message: object) -> list[str]:
    return [word.strip() for word in COMMA.split(str(message)) if word.strip()]


class Sense(NamedTuple, Generic[T]):
    language: str
    meaning: T
    word: str  # as the catalogue spells it


class Spellings(Generic[T]):
    def __init__(self, lists: Mapping[T, object], labels: Callable[[], Iterable[tuple[T, object]]] = tuple) -> None:
        """`lists` maps each meaning to a lazy, comma-separated list of words. `labels` adds the pages' own words."""
        self.lists, self._labels = lists, labels
        self._tables: dict[tuple[str, ...], dict[str, list[Sense[T]]]] = {}

    @cached_property
    def english(self) -> dict[str, T]:
        with translation.override(ENGLISH):
            return {word: meaning for meaning, message in self.lists.items() for word in listed(message)}

    def senses(self, text: str) -> list[Sense[T]]:
        """What the text could mean, in every language but English."""
        codes = tuple(languages.codes())
        if codes not in self._tables:
            self._tables[codes] = self._table(codes)
        return self._tables[codes].get(plain(text), [])

    def meaning(self, text: str) -> T | None:
        """None if no other language has the word, or if they disagree."""
        return _agreed(self.senses(text))

    def called(self, meaning: T) -> str:
        """The word for a meaning in the reader's language, so that a message names what they can type."""
        if languages.current() == ENGLISH:
            return str(meaning)
        return next((words[0] for each, words in self._said() if each == meaning), str(meaning))

    def _said(self) -> list[tuple[T, list[str]]]:
        lists = [(meaning, listed(message)) for meaning, message in self.lists.items()]
        return lists + [(meaning, [str(label).strip()]) for meaning, label in self._labels()]

    def _table(self, codes: Sequence[str]) -> dict[str, list[Sense[T]]]:
        table, said = defaultdict(list), languages.in_every_language(self._said)
        for code, messages in zip(codes, said, strict=True):
            for (meaning, words), (_meaning, english) in zip(messages, said[0], strict=True):
                for word in filter(plain, words if words != english else ()):
                    table[plain(word)].append(Sense(code, meaning, word))
        return table


class Heading(NamedTuple):
    text: str
    english: str  # its meaning, or blank
    spellings: Spellings[str]


def read_headings(row: Sequence[Heading], needs: Set[str]) -> tuple[list[str], str]:
    """Returns each heading's meaning, or blank, and the row's language: the one that recognises most headings.

    A heading's English meaning comes first, then its meaning in the row's language, then one the others agree on.
    """
    english = [heading.english for heading in row]
    if all(english):
        return english, ENGLISH
    senses = [heading.spellings.senses(heading.text) for heading in row]
    scores = Counter(code for each in senses for code in {sense.language for sense in each})
    most = max(scores.values(), default=0)
    if not most or (needs <= set(english) and sum(map(bool, english)) >= most):
        leaders = [ENGLISH]
        senses = [
            [sense for sense in each if sense.meaning not in english and _is_unmistakable(heading.text, sense)]
            for heading, each in zip(row, senses, strict=True)
        ]
    else:
        leaders = [code for code in languages.codes() if scores[code] == most]
    others = (_agreed([sense for sense in each if sense.language in leaders] or each) for each in senses)
    return [known or other or "" for known, other in zip(english, others, strict=True)], leaders[0]


def _is_unmistakable(text: str, sense: Sense[str]) -> bool:
    """Among English headings, “Theme” is not “Thème”, and “Art” is not German."""
    typed, spelt = (re.sub(r"[\W_]", "", fold(each)) for each in (text, sense.word))
    return typed == spelt and len(typed) > SHORT


def _agreed(senses: Iterable[Sense[T]]) -> T | None:
    meanings = {sense.meaning for sense in senses}
    return meanings.pop() if len(meanings) == 1 else None
