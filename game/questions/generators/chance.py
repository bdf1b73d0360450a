"""Probability questions that use the world's own odds."""

from fractions import Fraction
from math import gcd
from typing import Any

from game.questions.generators.drawing import Draw, Recipe, recipe
from game.questions.numbers import in_decimals


def _event(draw: Draw) -> dict[str, Any]:
    """Picks an event to ask about. A die roll is always a candidate, since the world's odds may all be 0 or 100."""
    faces = draw.number(2, 9)
    own = [{"event": event, "p": p} for event, p in draw.odds.items() if 0 < p < 100]
    return draw.among([*own, {"event": "die", "p": 10 * faces, "faces": faces}])


def opposite(draw: Draw) -> Recipe:
    event = _event(draw)
    return recipe("opposite", 100 - event["p"], unit="%", **event)


def expected(draw: Draw) -> Recipe:
    event = _event(draw)
    tries = 100 // gcd(event["p"], 10) * draw.among([2, 3, 4, 5, 6, 8, 9])
    return recipe("expected", tries * event["p"] // 100, tries=tries, **event)


def twice(draw: Draw) -> Recipe:
    event = _event(draw)
    once = Fraction(event["p"], 100)
    return recipe(
        "twice", in_decimals(100 * once**2), unit="%", once=in_decimals(once), both=in_decimals(once**2), **event
    )


def at_least_once(draw: Draw) -> Recipe:
    event = _event(draw)
    miss = Fraction(100 - event["p"], 100)
    figures = {"miss": miss, "both": miss**2, "neither": 100 * miss**2, "answer": 100 - 100 * miss**2}
    return recipe("at_least_once", unit="%", **{name: in_decimals(value) for name, value in figures.items()}, **event)


LEVELS = [opposite, expected, twice, at_least_once]
