"""The buttons under an answer box. They are the same for a whole topic, so that they give no answer away."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

from game.questions.asked import Asked
from game.questions.spelling import comparable
from game.questions.variants import variants

MOST_KEYS = 20
NUMBER_SIGNS = {"−": "^[-−–]|e-|⁻", ".": r"[.,]", "/": "[/¼-¾⅐-⅞]", "e": "[eE^⁰¹²³⁴-⁹]"}
# If one answer has every button's letter, others of the same family join them.
FAMILIES = ["éèêë", "àâáä", "íîïì", "óôöò", "úùûü", "çñß", "œæøå", "¿¡", "²³°", "₂₃₄", "€£¥", "×÷√π"]
GREEK_SIGNS = "αβγδθλμπρσφωΔΣΩ"


def signs_for(questions: Sequence[Asked]) -> str:
    answers = "\n".join(answer for asked in questions for answer in asked.right)
    if any(asked.tolerance for asked in questions):
        answers += "."
    needed = "".join(sign for sign, pattern in NUMBER_SIGNS.items() if re.search(pattern, answers, re.MULTILINE))
    return "".join(dict.fromkeys("−./" + needed)) if needed and len(questions) == 1 else needed


def letters_for(questions: Sequence[Asked]) -> str:
    each_uses = [_awkward(asked) for asked in questions]
    keys = {letter for letter, _count in Counter("".join(each_uses)).most_common(MOST_KEYS)}
    if keys and any(keys <= set(used) for used in each_uses):
        families = [family for family in FAMILIES if not keys.isdisjoint(family + family.upper())]
        keys.update(*families)
        if any(keys <= set(used) for used in each_uses):
            keys.update(FAMILIES[0], FAMILIES[-1])
    return "".join(sorted(keys, key=lambda key: (not key.isalpha(), comparable(key), key)))


def _awkward(asked: Asked) -> str:
    """What the answers hold that an English keyboard lacks. Another script needs a keyboard of its own."""
    text = "".join(variants(key)[-1] if "\\" in key else key for key in asked.right)
    if text.isascii():
        return ""
    is_greek = bool(re.search("[ά-ώ]{3}", text))
    found = (
        each if asked.capitals or each in GREEK_SIGNS else each.lower()[0]
        for each in text
        if unicodedata.name(each, "").startswith(("LATIN", "SUPERSCRIPT", "SUBSCRIPT", "INVERTED", "VULGAR"))
        or unicodedata.category(each) in ("Sm", "Sc")
        or each in "°µ‰" + ("" if is_greek else GREEK_SIGNS)
    )
    return "".join(each for each in dict.fromkeys(found) if not each.isascii() and each != "−")
