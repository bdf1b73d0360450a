"""Type a number, in any form, and its unit if the teacher asks for that."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any

from game.questions import keypad, numbers, units
from game.questions.asked import NUMBER, Asked, Given
from game.questions.kinds.base import Fault, Kind, Written, register
from game.roles import gettext_noop
from game.text import quoted

UNIT_SIGNS = "°²³µΩ"
MILLI_OR_MEGA = re.compile(r"[mM](N|J|W|V|A|Pa|Hz|Ω|Wh|eV)\b")  # only a capital tells them apart


@register
class Number(Kind):
    name, position = NUMBER, 3
    label = gettext_noop("Number")
    help = gettext_noop("Write the number in figures. Pupils can type it in any form, such as 0.5 or 1/2.")
    fields = frozenset({"right", "replies", "tolerance", "unit"})
    is_typed = True

    def sureness(self, written: Written) -> int:
        return 40 if written.tolerance or written.unit or all(map(numbers.is_plain, written.right)) else 0

    def faults(self, written: Written) -> Iterator[Fault]:
        yield from super().faults(written)
        yield from (no_number(text) for text in written.right if not numbers.band(text))
        if written.tolerance and numbers.stated(written.tolerance) is None:
            yield no_number(written.tolerance, "tolerance")
        if (numbers.stated(written.tolerance) or 0) < 0:
            yield Fault("tolerance", gettext_noop("A tolerance cannot be less than 0."))

    def keypad(self, questions: Sequence[Asked]) -> str:
        """The signs of units come all together, or they would give one away."""
        needs_signs = any(each.asks_unit and not each.unit.isascii() for each in questions)
        return keypad.signs_for(questions) + UNIT_SIGNS * needs_signs

    def refusal(self, asked: Asked, given: Given) -> str:
        return super().refusal(asked, given) and ("no_number" if given else "no_answer")

    def solution(self, asked: Asked) -> Sequence[str]:
        number = numbers.without_tolerance(asked.right[0])
        return [f"{number} {asked.unit}" if asked.asks_unit else number]

    def mark(self, asked: Asked, given: str) -> bool | None:
        if not (values := _values_of(asked, given)):
            return False if asked.asks_unit and units.split(given) else None  # its unit is missing, or is another
        bands = filter(None, (numbers.band(each, asked.tolerance) for each in asked.right))
        return any(least <= value <= most for least, most in bands for value in values)

    def is_reply_to(self, asked: Asked, wrong: str, given: str) -> bool:
        return bool(self.mark(asked._replace(right=[wrong], tolerance="", asks_unit=False), given))

    def accepting(self, written: Written, given: str, part: int) -> dict[str, Any]:
        is_possible = numbers.stated(given) is not None and not written.asks_unit
        return {"right": [*written.right, given]} if is_possible else {}


def _values_of(asked: Asked, given: str) -> set[Fraction]:
    """Every usual reading of a number, with its unit or, unless that is asked for, without it."""
    values, unit = set() if asked.asks_unit else set(numbers.readings(given).values()), asked.unit
    if not unit:
        return values
    if asked.recipe and "event" in asked.recipe:  # a chance of 25% is 0.25 or 25/100 too
        values |= {100 * value for value in values}
    capitals = asked.asks_unit and (asked.capitals or bool(MILLI_OR_MEGA.match(unit)))
    spellings = {unit, unicodedata.normalize("NFKC", unit), unit.replace("²", "^2").replace("³", "^3")}
    either = "|".join(r"\s?".join(map(re.escape, "".join(each.split()))) for each in sorted(spellings))
    pattern = re.compile(rf"(?:{either})\.?$|^([-−]?)(?:{either})", re.NOFLAG if capitals else re.IGNORECASE)
    number, has_unit = pattern.subn(r"\1", given.strip(), count=1)
    bare = [number] if has_unit else []
    if (quantity := units.split(given)) and units.are_same(quantity.unit, unit, capitals):
        bare.append(quantity.number)
    return values | {value for text in bare for value in numbers.readings(text).values()}


def no_number(text: str, field: str = "right") -> Fault:
    """Why `numbers.stated` cannot read a text."""
    if len(values := sorted(set(numbers.readings(text).values()), key=abs)) < 2:
        message = gettext_noop("{text} is not a number. Write it in figures, with no unit.")
        return Fault(field, message, {"text": quoted(text)})
    small, large = f"{Decimal(numbers.in_decimals(values[0])):.4f}", numbers.in_decimals(values[1])
    message = gettext_noop(
        "{text} could be read in two ways. Write {large} if it is thousands, or {small} if it is a decimal."
    )
    return Fault(field, message, {"text": quoted(text), "large": large, "small": small})
