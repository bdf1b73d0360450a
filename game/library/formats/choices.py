"""What every reader does with choices that come in an order."""

import re
from collections.abc import Collection, Sequence
from typing import Any

from game.questions.asked import CHOICE, LETTERS, SEVERAL
from game.questions.shuffling import names_letters

ASKS_FOR_SEVERAL = re.compile(
    r"""\b(select|choose|pick|tick|check|mark|circle|identify|name|which)
        \ (the\ )?(all|every|both|two|three|four|[2-4])\b
      | \b(all\ that\ apply|more\ than\ one|plusieurs|toutes\ les|tous\ les|(les\ )?(deux|trois)\ (bonnes\ )?réponses
      | (selecciona|marca|elige|señala)\w*\ (todas|todos|l[ao]s\ dos|dos|tres)|varias\ respuestas
      | mehrere\ (antworten|richtig)|mehrfach|wähle\w*\ (sie\ )?(alle|zwei|drei)|welche\ (zwei|drei|beiden))""",
    re.IGNORECASE | re.VERBOSE,
)
ASKS_FOR_ONE = re.compile(
    r"\b(which (one|is)|(name|give|pick|choose) (a|an|one|any)|cuál es|(lequel|laquelle) est|welche[rs]? ist)\b",
    re.IGNORECASE,
)


def in_order(
    text: str,
    choices: Sequence[str],
    right: Collection[int],
    all_needed: bool = False,
    is_several: bool = False,
    keeps_order: bool = False,
) -> dict[str, Any]:
    """A question's answer fields. `right` holds positions.

    `is_several` says that the file names that kind. `all_needed` only suggests it, so the wording can overrule it.
    """
    is_several |= len(right) > 1 and bool(
        ASKS_FOR_SEVERAL.search(text) or (all_needed and not ASKS_FOR_ONE.search(text))
    )
    filled = [(choice, at in right) for at, choice in enumerate(choices) if choice]
    values: dict[str, Any] = {
        "kind": SEVERAL if is_several else CHOICE,
        "right": [choice for choice, is_right in filled if is_right],
        "wrong": [choice for choice, is_right in filled if not is_right],
    }
    if keeps_order or names_letters(choices):
        values["fixed_letter"] = "".join(letter for letter, each in zip(LETTERS, filled, strict=False) if each[1])
    return values
