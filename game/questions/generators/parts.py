"""Fractions and percentages."""

from itertools import product
from math import gcd, lcm

from game.questions.generators.drawing import Draw, Recipe, either, recipe


def _fraction(draw: Draw, bottoms: list[int], least_top: int = 1) -> tuple[int, int]:
    """A proper fraction in its lowest terms, as (numerator, denominator)."""
    bottom = draw.among(bottoms)
    return draw.among([top for top in range(least_top, bottom) if gcd(top, bottom) == 1]), bottom


def one_part(draw: Draw) -> Recipe:
    bottom, answer = draw.among([2, 3, 4, 5, 10]), draw.number(2, 10)
    return recipe("one_part", answer, bottom=bottom, whole=bottom * answer)


def several_parts(draw: Draw) -> Recipe:
    (top, bottom), part = _fraction(draw, [3, 4, 5, 6, 8, 10], least_top=2), draw.number(2, 10)
    return recipe("several_parts", top * part, top=top, bottom=bottom, whole=bottom * part, part=part)


def equal_fraction(draw: Draw) -> Recipe:
    (top, bottom), times = _fraction(draw, [2, 3, 4, 5, 6, 8]), draw.number(2, 6)
    return recipe("equal_fraction", top * times, top=top, bottom=bottom, times=times, new_bottom=bottom * times)


def like_fractions(draw: Draw) -> Recipe:
    bottom = draw.number(5, 12)
    pairs = list(product([top for top in range(1, bottom) if gcd(top, bottom) == 1], repeat=2))
    sums = [("add_like", a, b, a + b) for a, b in pairs if a + b < bottom]
    form, a, b, top = draw.among(sums + [("take_like", a, b, a - b) for a, b in pairs if a > b])
    return recipe(form, f"{top}/{bottom}", a=a, b=b, top=top, bottom=bottom)


def unlike_fractions(draw: Draw) -> Recipe:
    bottoms = [2, 3, 4, 5, 6, 8]
    a, b = _fraction(draw, bottoms)
    c, d = _fraction(draw, [each for each in bottoms if each != b])
    bottom = lcm(b, d)
    x, y = a * bottom // b, c * bottom // d
    return recipe("add_unlike", f"{x + y}/{bottom}", a=a, b=b, c=c, d=d, x=x, y=y, bottom=bottom)


def fraction_times(draw: Draw) -> Recipe:
    (a, b), (c, d) = (_fraction(draw, [2, 3, 4, 5, 6, 8]) for _ in range(2))
    return recipe("fraction_times", f"{a * c}/{b * d}", a=a, b=b, c=c, d=d, top=a * c, bottom=b * d)


def easy_percent(draw: Draw) -> Recipe:
    parts, answer = draw.among([2, 4, 10]), draw.number(2, 20)
    return recipe("easy_percent", answer, percent=100 // parts, parts=parts, whole=parts * answer)


def percent_of(draw: Draw) -> Recipe:
    percent = draw.among([15, 20, 30, 35, 40, 45, 60, 70, 80, 90])
    step, whole = gcd(percent, 10), 20 * draw.number(1, 15)
    part, steps = whole * step // 100, percent // step
    return recipe("percent_of", part * steps, percent=percent, whole=whole, step=step, part=part, steps=steps)


def _share(draw: Draw) -> dict[str, int]:
    percent, whole = (
        draw.among([5, 10, 15, 20, 25, 30, 40, 50, 75]),
        20 * draw.among([2, 3, 4, 6, 7, 8, 10, 12, 15, 20]),
    )
    return {"percent": percent, "whole": whole, "part": whole * percent // 100}


def percent_change(draw: Draw) -> Recipe:
    share, (form, sign) = _share(draw), draw.among([("percent_up", 1), ("percent_down", -1)])
    return recipe(form, share["whole"] + sign * share["part"], **share)


def what_percent(draw: Draw) -> Recipe:
    share = _share(draw)
    return recipe("what_percent", share["percent"], unit="%", whole=share["whole"], part=share["part"])


def price_before(draw: Draw) -> Recipe:
    share = _share(draw)
    percent, whole = share["percent"], share["whole"]
    return recipe("price_before", whole, percent=percent, left=100 - percent, price=whole - share["part"])


FRACTIONS = [one_part, either(several_parts, equal_fraction), like_fractions, either(unlike_fractions, fraction_times)]
PERCENTAGES = [easy_percent, percent_of, either(percent_change, what_percent), price_before]
