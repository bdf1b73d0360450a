"""Whether an answer is right, and what to tell a pupil whose answer is not."""

import re
import unicodedata
from fractions import Fraction

from game.questions import numbers, typed, units
from game.questions.asked import CHOICE, NUMBER, TYPED, Asked
from game.questions.spelling import comparable


def mark(asked: Asked, given: str) -> bool | None:
    """Whether the answer is right. None if it cannot be marked: it is blank, or is words where a number is wanted."""
    if asked.kind == CHOICE:
        return given in asked.right
    if asked.kind == NUMBER:
        values, tolerance = _values_of(asked, given), numbers.stated(asked.tolerance) or 0
        targets = [target for target in map(numbers.stated, asked.right) if target is not None]
        return any(abs(value - target) <= tolerance for value in values for target in targets) if values else None
    return typed.key_met_by(asked, given) is not None if comparable(given) else None


def _values_of(asked: Asked, given: str) -> set[Fraction]:
    """Every usual reading of a number, with or without its unit."""
    values, unit = set(numbers.readings(given).values()), asked.unit
    if not unit:
        return values
    if asked.recipe and "event" in asked.recipe:  # a chance of 25% is 0.25 or 25/100 too
        values |= {100 * value for value in values}
    spellings = {unit, unicodedata.normalize("NFKC", unit), unit.replace("²", "^2").replace("³", "^3")}
    either = "|".join(r"\s?".join(map(re.escape, "".join(each.split()))) for each in sorted(spellings))
    bare = [re.sub(rf"(?:{either})\.?$|^([-−]?)(?:{either})", r"\1", given.strip(), count=1, flags=re.IGNORECASE)]
    if (quantity := units.split(given)) and units.are_same(quantity.unit, unit):
        bare.append(quantity.number)
    return values | {value for text in bare for value in numbers.readings(text).values()}


def forgiven_spelling(asked: Asked, given: str) -> str:
    """For a right answer: the teacher's spelling, if the pupil's had a slip in it."""
    return typed.spelling_to_show(asked, given) if asked.kind == TYPED else ""


def feedback_on(asked: Asked, given: str) -> str:
    """For a wrong answer: the teacher's reply to that very answer, or else the explanation."""
    for wrong, reply in asked.replies if given else ():
        value, _sign, tolerance = wrong.partition("±") if asked.kind == NUMBER else (wrong, "", "")
        if mark(asked._replace(right=[value], tolerance=tolerance), given):
            return reply
    return asked.explanation
