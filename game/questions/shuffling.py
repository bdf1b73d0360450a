"""The order in which choices are shown. It must not reveal the right one."""

import re
from collections.abc import Iterable

from game.dice import Dice
from game.questions.asked import LETTERS, Asked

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
    r"""(?<![\w'’=+-]) (?<![=+×−-]\ ) \(?[a-h]\)? ,?\ (and|n?or|&|et|ou|ni|y|o|como|und|oder|noch|als\ auch)
        \ \(?[a-h](?![\w'’+=-])
        (?!\ (?!are\b|only|is\b|son|sind|above)[^\W\d]{2})  # “a” and then a word is only an article
      | ^(only|just|solo|sólo|seulement|nur)\ \(?[a-h]\)?\.?$ | ^\(?[a-h]\)?\ only\.?$
      | \b(options?|choices?|answers?|réponses?|respuestas?|opci[oó]n(es)?|antwort(en)?)\ \(?[a-h]\)?(?!\ ?\w)""",
    re.VERBOSE | re.IGNORECASE,
)


def at_random(texts: Iterable[str], dice: Dice, purpose: str) -> list[str]:
    """They are sorted first, so that the teacher's order has no part in the result."""
    rest = sorted(texts, key=str.casefold)
    return [rest.pop(dice.between(purpose, 0, left - 1)) for left in range(len(rest), 0, -1)]


def keeps_order(asked: Asked) -> bool:
    return bool(asked.fixed_letter) or names_letters(asked.choices)


def names_letters(choices: Iterable[str]) -> bool:
    return any(map(NAMES_LETTERS.search, choices))


def shuffled_choices(asked: Asked, dice: Dice, purpose: str) -> list[str]:
    if keeps_order(asked):
        return _in_order(asked, dice, purpose)
    choices = sorted(asked.choices, key=str.casefold)
    for pair in PAIRS:
        if sorted(pair) == [choice.casefold() for choice in choices]:
            return sorted(choices, key=lambda choice: pair.index(choice.casefold()))
    last = [choice for choice in choices if ALL_OF_THE_ABOVE.match(choice)]
    return at_random((choice for choice in choices if choice not in last), dice, purpose) + last


def _in_order(asked: Asked, dice: Dice, purpose: str) -> list[str]:
    """The wrong answers are stored in their order, and the right ones go in among them."""
    choices = [choice for choice in asked.choices if choice not in asked.right]
    for at, answer in enumerate(asked.right):
        if letter := asked.fixed_letter[at : at + 1]:
            place = LETTERS.index(letter)
        else:  # a choice that sums up comes after those that it names
            plain = sum(not _sums_up(choice) for choice in choices)
            place = plain if _sums_up(answer) else dice.between(purpose, 0, plain)
        choices.insert(place, answer)
    return choices


def _sums_up(choice: str) -> bool:
    return bool(NAMES_LETTERS.search(choice) or ALL_OF_THE_ABOVE.match(choice))
