"""Adding and taking away; times tables and division."""

from collections.abc import Sequence
from functools import partial

from game.questions.generators.drawing import Draw, Recipe, either, recipe


def add_or_take(draw: Draw, least: int, most: int) -> Recipe:
    """Both parts are at least `least`, and the whole is at most `most`."""
    whole = draw.number(2 * least + 1, most)
    b = draw.number(least, whole - least)
    form, a, sign = draw.among([("add", whole - b, 1), ("take", whole, -1)])
    # The working splits b in two. The first part is b rounded down (300 of 345) or, under 10, the step to a ten.
    first = b - b % 10 ** (len(str(b)) - 1) if b >= 10 else -sign * a % 10
    if not 0 < first < b:
        return recipe(form, a + sign * b, a=a, b=b)
    return recipe(f"{form}_in_parts", a + sign * b, a=a, b=b, first=first, second=b - first, middle=a + sign * first)


def multiply(draw: Draw, tables: Sequence[int], others: Sequence[int]) -> Recipe:
    a, b = draw.among(tables), draw.among(others)
    first = (b - 1) // 10 * 10 or (5 if b > 5 else b - 1)
    return recipe("times", a * b, a=a, b=b, first=first, second=b - first, x=a * first, y=a * (b - first))


def divide(draw: Draw, tables: Sequence[int], others: Sequence[int]) -> Recipe:
    b, answer = draw.among(tables), draw.among(others)
    return recipe("divide", answer, a=b * answer, b=b)


ADDING = [
    partial(add_or_take, least=least, most=most) for least, most in ((2, 20), (11, 100), (101, 1000), (1001, 9999))
]
TIMES = [
    either(partial(multiply, tables=tables, others=others), partial(divide, tables=tables, others=others))
    for tables, others in (
        ((2, 5, 10), range(2, 11)),
        ((3, 4, 6, 8), range(2, 11)),
        ((6, 7, 8, 9, 11, 12), range(3, 13)),
        (range(3, 10), range(13, 50)),
    )
]
