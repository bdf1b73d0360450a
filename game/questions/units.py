"""Tells a number from its unit, and knows a unit by its symbol or by its name in four languages."""

import re
import unicodedata
from typing import NamedTuple

from game.questions import numbers
from game.questions.spelling import comparable

CURRENCY = r"(?:[A-Z]{0,2}\$|[£€¥₹₩₽₺₪₦₱])"
SYMBOL = re.compile(
    rf"""[kMGTcdmμn]?(m|g|l|L|s|N|J|W|V|A|Pa|Hz|Ω|B|mol|Wh|eV|cal|bar) | {CURRENCY}
      | [%‰¢KCFtph] | °[CF]? | min | ha | in | ft | yd | mi | mph | oz | lb | rad | dB | atm | ppm | rpm | bpm""",
    re.VERBOSE,
)
PREFIXES = {"k": "kilo", "c": "[cz]enti", "m": "mill?i", "": ""}
METRIC = {"m": "met(re|er|ro)[sn]?", "g": "gram(me|m|o)?s?", "l": "lit(re|er|ro)[sn]?"}
# By symbol, without accents or capitals.
NAMES = {
    **{short + symbol: long + name for short, long in PREFIXES.items() for symbol, name in METRIC.items()},
    "s": "secs?|seconde?s?|segundos?|sekunden?",
    "min": "mins|minute[sn]?|minutos?",
    "h": "hrs?|hours?|heures?|horas?|stunden?",
    "%": "percent|pourcent|porciento|prozent",
    "°": "º|deg|degrees?|degres?|grados?|grad",
    "°C": "ºc|(degrees?|degres?|grados?|grad)(c|celsius)|celsius",
    "€": "euros?|eur",
    "$": "dollars?|dolar(es)?",
    "£": "pounds?",
    "p": "pence",
    "¢": "cents?|centimes?|centimos?",
    "N": "newtons?",
    "J": "joules?|julios?",
    "W": "watts?|vatios?",
    "V": "volts?|voltios?",
    "A": "amps?|amperes?|amperios?",
    "Ω": "ohms?|ohmios?",
    "in": "inch(es)?",
    "ft": "foot|feet",
    "mi": "miles?",
    "lb": "lbs",
}
NAME = re.compile("|".join(f"(?P<n{number}>{names})" for number, names in enumerate(NAMES.values())))
SYMBOLS = {f"n{number}": symbol for number, symbol in enumerate(NAMES)}
POWER = re.compile(r"\^?(-?\d)$")
SIGN_FIRST = re.compile(rf"([-−]?)\s*({CURRENCY})\s*(.*)")
END_OF_NUMBER = re.compile(r"(?<=[\d¼-¾⅐-⅞⁰¹²³⁴-⁹])(?![\d.,]?\d)")


class Quantity(NamedTuple):
    number: str
    unit: str  # as it was written, with any space before it


def split(text: str) -> Quantity | None:
    """None unless the text is a number, with or without something after it or a currency before it."""
    text = text.strip().removesuffix(".")
    if len(text) > numbers.LONGEST:
        return None
    if priced := SIGN_FIRST.fullmatch(text):
        return Quantity(priced[1] + priced[3], priced[2]) if numbers.readings(priced[1] + priced[3]) else None
    ends = reversed([match.start() for match in END_OF_NUMBER.finditer(text)])
    return next((Quantity(text[:end], text[end:]) for end in ends if numbers.readings(text[:end])), None)


def symbol_of(unit: str) -> str:
    """`kilometres per hour` is `km/h`, and `cm²` is `cm2`. Blank if it is no unit that we know."""
    parts = re.split(r"/| per | par | por | pro ", unicodedata.normalize("NFKC", unit.replace("º", "°")))
    symbols = [_one_symbol("".join(part.split()).replace("−", "-")) for part in parts]
    return "/".join(symbols) if all(symbols) else ""


def _one_symbol(unit: str) -> str:
    stem, *power = POWER.split(unit)
    if named := NAME.fullmatch(comparable(stem)):
        stem = next(symbol for group, symbol in SYMBOLS.items() if named[group])
    is_known = SYMBOL.fullmatch(stem) or (len(stem) > 1 and SYMBOL.fullmatch(stem.lower()))
    return stem + "".join(power) if is_known else ""


def are_same(first: str, second: str, capitals: bool = False) -> bool:
    return len({comparable(symbol_of(each) or each, capitals=capitals) for each in (first, second)}) == 1
