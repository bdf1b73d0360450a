"""Fill the gaps in a text: `{{word}}`, `{{word|another right word}}` or `{{word|~wrong word}}`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain, repeat
from math import prod
from typing import Any, NamedTuple

from game.dice import Dice
from game.questions import keypad, numbers, typed
from game.questions.asked import GAPS, LONGEST_ANSWER, Asked, Given
from game.questions.attachments import pictures_in
from game.questions.kinds.base import Fault, KindWithParts, Part, Written, picked, register, too_many
from game.questions.kinds.choice import TOO_MANY_CHOICES
from game.questions.kinds.order import PICTURE_IN_A_LIST
from game.questions.shuffling import at_random
from game.roles import gettext_noop
from game.text import MATHS, outside_maths, quoted

BLANK = "_____"
HOLE = "\ufffc"  # stands for a gap while the text round it is drawn
ESCAPED = re.compile(r"\\[|~{}]")
GAP = re.compile(r"\{\{(?!\{)([^\n]*?)\}\}")
GAP_IN_A_FORMULA = re.compile(r"[\s=+(-]\{\{[^{}]*\}\}")  # and not a command's own braces


class Gap(NamedTuple):
    start: int  # in the text
    end: int
    right: list[str]
    wrong: list[str]


def _masked(text: str) -> str:
    """Of the same length, but with no sign that is escaped or is part of a formula."""
    return ESCAPED.sub("__", MATHS.sub(lambda formula: "_" * len(formula[0]), text))


def gaps_in(text: str) -> list[Gap]:
    gaps = []
    for found in GAP.finditer(_masked(text)) if "{{" in text else ():
        right, wrong, at = list[str](), list[str](), found.start(1)
        for piece in found[1].split("|"):
            word, at = text[at : at + len(piece)].strip(), at + len(piece) + 1
            side, word = (wrong, word[1:].strip()) if word.startswith("~") else (right, word)
            word = outside_maths(word, partial(ESCAPED.sub, lambda sign: sign[0][1]))
            side += [word] if word and word not in side else []
        gaps.append(Gap(found.start(), found.end(), right, wrong))
    return gaps


def written_gap(right: Iterable[str], wrong: Iterable[str] = ()) -> str:
    def escaped(word: str) -> str:
        return outside_maths(" ".join(word.split()), partial(re.sub, "[|{}]|^~", r"\\\g<0>"))

    words = [*map(escaped, right), *(f"~{escaped(word)}" for word in wrong)]
    return "{{" + "|".join(word + " " * word.endswith("\\") for word in words) + "}}"


def pieces_round(text: str, gaps: list[Gap]) -> list[str]:
    """The text before, between and after the gaps."""
    starts, ends = [0, *(gap.end for gap in gaps)], [*(gap.start for gap in gaps), len(text)]
    return [text[start:end] for start, end in zip(starts, ends, strict=True)]


@register
class Gaps(KindWithParts):
    """Each of its `parts` is [the length of the text before a gap, its right words, its own list if it has one]."""

    name, position = GAPS, 7
    label = gettext_noop("Fill the gaps")
    help = gettext_noop(
        "In the question, write {{word}} for a gap, or {{word|another}} if both are right. Pupils type them, or pick "
        "from one list if you add wrong answers. {{word|~wrong}} gives a gap its own list."
    )
    fields = frozenset({"wrong"})
    is_typed = True

    def sureness(self, written: Written) -> int:
        return 70 if not written.right and "{{" in written.text else 0

    def faults(self, written: Written) -> Iterator[Fault]:
        gaps = gaps_in(written.text)
        if re.search(r"\{\{|\}\}", _masked(" ".join(pieces_round(written.text, gaps)))):
            yield Fault("text", gettext_noop("A gap needs two braces on each side, on one line."))
        if any(map(GAP_IN_A_FORMULA.search, MATHS.split(written.text)[1::2])):
            yield Fault("text", gettext_noop("A gap cannot be inside a formula. End the formula before it."))
        if not gaps:
            yield Fault("text", gettext_noop("It has no gap. Put two braces on each side of a word."))
        for gap in gaps:
            shown = {"gap": quoted(written.text[gap.start : gap.end]), "most": LONGEST_ANSWER}
            if not gap.right or set(gap.right) & set(gap.wrong):
                yield Fault("text", gettext_noop("The gap {gap} needs a word that is right, and is not wrong."), shown)
            if any(len(word) > LONGEST_ANSWER for word in gap.right + gap.wrong):
                yield Fault("text", gettext_noop("The gap {gap} has an answer of more than {most} characters."), shown)
            if any(map(pictures_in, gap.right + gap.wrong + written.wrong)):
                yield Fault("text", PICTURE_IN_A_LIST, is_a_limit=True)
            yield from too_many("text", len(gap.right + gap.wrong) if gap.wrong else 0, TOO_MANY_CHOICES)
        yield from too_many("text", len(gaps))
        yield from too_many("wrong", len(written.wrong))

    def shown_text(self, text: str) -> str:
        return BLANK.join(pieces_round(text, gaps_in(text)))

    def identity(self, written: Written) -> list[str]:
        return ["|".join(sorted(gap.right)) for gap in gaps_in(written.text)]

    def present(self, written: Written, asked: Asked) -> Asked:
        gaps = gaps_in(written.text)
        pieces = pieces_round(written.text, gaps)
        parts = [
            [len(piece), gap.right, gap.right + gap.wrong if gap.wrong else []]
            for piece, gap in zip(pieces, gaps, strict=False)
        ]
        shared = [word for gap in gaps if not gap.wrong for word in gap.right[:1]]
        choices = list(dict.fromkeys(shared + written.wrong)) if written.wrong and shared else []
        return asked._replace(right=[word for gap in gaps for word in gap.right[:1]], parts=parts, choices=choices)

    def frame(self, asked: Asked) -> str:
        """The text with a HOLE for each gap. It may have blanks of its own."""
        pieces, at = [], 0
        for length, _right, _own in asked.parts:
            pieces.append(asked.text[at : at + length])
            at += length + len(BLANK)
        return HOLE.join(piece.replace(HOLE, "") for piece in [*pieces, asked.text[at:]])

    def lists(self, asked: Asked) -> list[Sequence[str]]:
        """For each gap, what it is picked from. Empty for one that is typed."""
        return [own or asked.choices for _length, _right, own in asked.parts]

    def shuffled(self, asked: Asked, dice: Dice, purpose: str) -> Asked:
        parts = [[length, right, at_random(own, dice, purpose)] for length, right, own in asked.parts]
        return super().shuffled(asked, dice, purpose)._replace(parts=parts)

    def keypad(self, questions: Sequence[Asked]) -> str:
        to_type = [asked._replace(right=self._typed_words(asked)) for asked in questions]
        return keypad.letters_for([each for each in to_type if each.right])

    def _typed_words(self, asked: Asked) -> list[str]:
        return [word for _length, right, own in asked.parts if not (own or asked.choices) for word in right]

    def read(self, asked: Asked, posted: Sequence[str]) -> list[str]:
        return [picked(own, said) if own else said for own, said in zip(self.lists(asked), posted, strict=False)]

    def solution(self, asked: Asked) -> Sequence[str]:
        answers = zip(asked.right, self.lists(asked), strict=True)
        return [word if own else numbers.without_tolerance(word) for word, own in answers]

    def odds(self, asked: Asked) -> tuple[int, int]:
        lists = self.lists(asked)
        right = (len(set(part[1]) & set(own)) for part, own in zip(asked.parts, lists, strict=True))
        return (prod(right), prod(map(len, lists))) if all(lists) else (0, 1)

    def marked_parts(self, asked: Asked, given: list[str]) -> list[Part]:
        answers = zip(asked.parts, self.lists(asked), chain(given, repeat("")), strict=False)
        return [
            Part(str(number), said, part[1][0], said in part[1] if own else _is_typed_rightly(asked, part[1], said))
            for number, (part, own, said) in enumerate(answers, 1)
        ]

    def forgiven_spelling(self, asked: Asked, given: list[str]) -> str:
        answers = zip(asked.parts, self.lists(asked), given, strict=True)
        slips = (typed.spelling_to_show(asked._replace(right=part[1]), said) for part, own, said in answers if not own)
        return ", ".join(each for each in slips if each and not numbers.band(each))

    def is_on_offer(self, asked: Asked, given: Given) -> bool:
        offered = (said in own for own, said in zip(self.lists(asked), given, strict=False) if own)
        return len(given) == len(asked.parts) and all(offered)

    def accepting(self, written: Written, given: list[str], part: int) -> dict[str, Any]:
        gaps = gaps_in(written.text)
        if len(given) != len(gaps) or part >= len(gaps) or gaps[part].wrong or written.wrong:
            return {}
        start, end, right, _wrong = gaps[part]
        return {"text": written.text[:start] + written_gap([*right, given[part]]) + written.text[end:]}


def _is_typed_rightly(asked: Asked, right: list[str], said: str) -> bool:
    """2.5 is right for 2,50. A fraction is not, since it may be the sum that was set."""
    bands = filter(None, (numbers.band(word) for word in right if numbers.is_plain(word) or "±" in word))
    values = numbers.readings(said).values() if "/" not in said else ()
    if any(least <= value <= most for least, most in bands for value in values):
        return True
    return bool(said) and typed.key_met_by(asked._replace(right=right), said) is not None
