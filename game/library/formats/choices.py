"""What every reader does with choices that come in an order."""

import re
from collections.abc import Collection, Sequence
from typing import Any

from django.utils.translation import gettext as _

from game.library.formats.parsed import Unsupported
from game.questions.asked import CHOICE, LETTERS, names_letters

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


def in_order(text: str, choices: Sequence[str], right: Collection[int], all_needed: bool = False) -> dict[str, Any]:
    """A question's answer fields. `right` holds positions, and `all_needed` says that the file wants them all."""
    if len(right) > 1 and (ASKS_FOR_SEVERAL.search(text) or (all_needed and not ASKS_FOR_ONE.search(text))):
        raise Unsupported(_("It needs several answers to be picked, and pupils can pick only one."))
    filled = [(choice, at in right) for at, choice in enumerate(choices) if choice]
    values: dict[str, Any] = {
        "kind": CHOICE,
        "right": [choice for choice, is_right in filled if is_right],
        "wrong": [choice for choice, is_right in filled if not is_right],
    }
    if names_letters(choices):
        values["fixed_letter"] = "".join(letter for letter, each in zip(LETTERS, filled, strict=False) if each[1])
    return values
