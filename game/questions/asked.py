"""A question as it is put to a pupil."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from game.dice import Dice

CHOICE, TYPED, NUMBER = "choice", "typed", "number"
LETTERS = "abcdef"
SHORT_TEXT = 140  # characters: the longest text that is shown in large type
SHORT_CHOICE, SHORT_WORD = 30, 12  # characters: what fits in half of a phone's width
# Pairs of choices that are always shown in this order, whichever is right.
PAIRS = [
    ["true", "false"],
    ["t", "f"],
    ["yes", "no"],
    ["verdadero", "falso"],
    ["vrai", "faux"],
    ["wahr", "falsch"],
    ["richtig", "falsch"],
]
ALL_OF_THE_ABOVE = re.compile(
    r"""(all|none|both|neither|either|any)\ (of\ )?(the\ )?(\w+\ )?(above|these|those|them|others)\b
      | (all|none|both|neither)(\ (of\ )?(the\ )?(answers|options|choices).*|\ (are|is)\ (correct|right|true))?\W*$
      | (todas|todos|ninguna|ninguno)\ (de\ )?l[ao]s\ (\w+\ )?anteriores
      | (toutes|aucune)\ (les|de\ ces|des|ces)\ réponses | (alle|keine)\ (der\ )?(oben|genannten|antworten)""",
    re.VERBOSE | re.IGNORECASE,
)
NAMES_LETTERS = re.compile(
    r"""(?<![\w'’=+-]) (?<![=+×−-]\ ) \(?[a-f]\)? ,?\ (and|n?or|&|et|ou|ni|y|o|como|und|oder|noch|als\ auch)
        \ \(?[a-f](?![\w'’+=-])
        (?!\ (?!are\b|only|is\b|son|sind|above)[^\W\d]{2})  # “a” and then a word is only an article
      | ^(only|just|solo|sólo|seulement|nur)\ \(?[a-f]\)?\.?$ | ^\(?[a-f]\)?\ only\.?$
      | \b(options?|choices?|answers?|réponses?|respuestas?|opci[oó]n(es)?|antwort(en)?)\ \(?[a-f]\)?(?!\ ?\w)""",
    re.VERBOSE | re.IGNORECASE,
)


class Asked(NamedTuple):
    """A copy is stored on the run as JSON, so a new field needs a default."""

    kind: str
    right: Sequence[str]
    text: str = ""
    choices: Sequence[str] = ()
    tolerance: str = ""
    unit: str = ""
    explanation: str = ""
    accents: bool = False  # whether they count
    capitals: bool = False
    id: int | None = None
    topic_id: int = 0
    topic: str = ""
    # A generated question has no id. Its text is made from its recipe.
    recipe: dict[str, Any] | None = None
    level: int = 0
    fixed_letter: str = ""  # of each right answer, if the choices keep their order
    replies: Sequence[Sequence[str]] = ()  # pairs of a wrong answer and what to say to it
    keys: str = ""  # the buttons under the answer box

    def keeps_order(self) -> bool:
        return bool(self.fixed_letter) or names_letters(self.choices)

    def shuffled(self, dice: Dice, purpose: str = "order") -> "Asked":
        if self.keeps_order():
            return self._replace(choices=self._in_order(dice, purpose))
        choices = sorted(self.choices, key=str.casefold)  # so that the order cannot reveal the right answer
        for pair in PAIRS:
            if sorted(pair) == [choice.casefold() for choice in choices]:
                return self._replace(choices=sorted(choices, key=lambda choice: pair.index(choice.casefold())))
        last = [choice for choice in choices if ALL_OF_THE_ABOVE.match(choice)]
        rest = [choice for choice in choices if choice not in last]
        drawn = [rest.pop(dice.between(purpose, 0, left - 1)) for left in range(len(rest), 0, -1)]
        return self._replace(choices=drawn + last)

    def _in_order(self, dice: Dice, purpose: str) -> list[str]:
        """The wrong answers are stored in their order, and the right ones go in among them."""
        choices = [choice for choice in self.choices if choice not in self.right]
        for at, answer in enumerate(self.right):
            if letter := self.fixed_letter[at : at + 1]:
                place = LETTERS.index(letter)
            else:  # a choice that sums up comes after those that it names
                plain = sum(not _sums_up(choice) for choice in choices)
                place = plain if _sums_up(answer) else dice.between(purpose, 0, plain)
            choices.insert(place, answer)
        return choices

    def is_long(self) -> bool:
        return len(self.text) > SHORT_TEXT

    def has_long_choices(self) -> bool:
        return any(len(choice) > SHORT_CHOICE or max(map(len, choice.split())) > SHORT_WORD for choice in self.choices)

    def after_answer(self) -> str:
        """The tolerance and unit to show after a right answer."""
        tolerance = f" ± {self.tolerance}" if self.tolerance else ""
        return tolerance + (self.unit if self.unit in ("", "%", "°") else f" {self.unit}")

    def lettered(self) -> dict[str, str]:
        return dict(zip(LETTERS, self.choices, strict=False))


def names_letters(choices: Iterable[str]) -> bool:
    return any(map(NAMES_LETTERS.search, choices))


def _sums_up(choice: str) -> bool:
    return bool(NAMES_LETTERS.search(choice) or ALL_OF_THE_ABOVE.match(choice))
