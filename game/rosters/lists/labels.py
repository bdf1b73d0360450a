"""Tells titles, totals and sentences from people."""

import re
from functools import cache

from game.rosters.lists import names
from game.rosters.lists.vocabulary import is_word, known, words_in

LABELLING = ("label", "title", "form", "nobody", "pupil", "adult", "sex", "other", "name", "whole", "family")
SHORT = 3  # letters. Label words this short are often names too: Nia, Ine, Boy.


@cache
def _label_words() -> frozenset[str]:
    return frozenset(word for kind in LABELLING for phrase in known(kind) for word in phrase.split())


def is_label(text: str) -> bool:
    """Such as "Date of birth", "5 students" or "Max marks". "Pupil 5" is a name."""
    words = [word for word in words_in(names.unmarked(text)) if word.isalpha()]
    labelling = [word in _label_words() and len(word) > SHORT for word in words]
    if not any(labelling) or (names.last_number(text) and is_word(words[0], "pupil")):
        return False
    ends_in_lower_case = (
        labelling[-1] and text.split()[-1].islower() and not text.islower() and words[-1] not in known("sex")
    )
    joining = known("filler") | known("conjunction") | (_label_words() if len(words) > 2 else frozenset())
    return ends_in_lower_case or all(is_one or word in joining for word, is_one in zip(words, labelling, strict=True))


def is_title(text: str) -> bool:
    """Such as "Year 7 Maths" or "Class list", but not "Ann Lee, Year 7" or "Group 1: Ann"."""
    first, second, *_ = [*words_in(names.unmarked(text)), "", ""]
    opens_with_form = first in known("form") and second[:1].isdigit() and not re.search(r": *[^\W\d]", text)
    return opens_with_form or is_label(text) or not known("title").isdisjoint(words_in(str(names.whole_name(text))))


def names_a_group(text: str) -> bool:
    """Such as "Boys", "Class 3A" or "Red Table", over a column of pupils."""
    return any(word in known("form") or (word in known("sex") and len(word) > SHORT) for word in words_in(text))


def is_prose(line: str) -> bool:
    """Whether the line is a sentence, or Markdown round a list that was copied from a chat."""
    words = line.split()
    ends_a_sentence = len(words) > 3 and line.endswith((".", "?")) and words[-1].islower()
    many_small = sum(word.isalpha() and word.islower() for word in words) > 4
    marked = line.startswith(("```", "~~~", "# ", "## ")) or line.endswith((":", "!", ":**"))
    return marked or ends_a_sentence or many_small
