"""Negative numbers and simple equations."""

from game.questions.generators.drawing import Draw, Recipe, either, recipe


def down_past_zero(draw: Draw) -> Recipe:
    a, rest = draw.number(1, 9), draw.number(1, 9)
    return recipe("down_past_zero", -rest, a=a, b=a + rest, rest=rest)


def up_from_below(draw: Draw) -> Recipe:
    a, b = -draw.number(1, 10), draw.number(2, 12)
    return recipe("up_from_below", a + b, a=a, b=b)


def add_or_take_negative(draw: Draw) -> Recipe:
    a, b = draw.among([-1, 1]) * draw.number(1, 20), draw.number(2, 20)
    form, answer = draw.among([("add_negative", a - b), ("take_negative", a + b)])
    return recipe(form, answer, a=a, b=b)


def multiply_or_divide_signs(draw: Draw) -> Recipe:
    x, y = draw.number(2, 12), draw.number(2, 12)
    form, x, size = draw.among([("times", x, x * y), ("divide", x * y, x)])
    first, second = draw.among([(-1, 1), (1, -1), (-1, -1)])
    signs = "same" if first == second else "mixed"
    return recipe(f"{form}_{signs}_signs", first * second * size, a=first * x, b=second * y, x=x, y=y, size=size)


def undo_adding(draw: Draw) -> Recipe:
    a, b = draw.number(2, 15), draw.number(2, 15)
    return draw.among([recipe("x_plus", b, a=a, total=a + b), recipe("x_minus", a + b, a=a, total=b)])


def undo_multiplying(draw: Draw) -> Recipe:
    a, b = draw.number(2, 10), draw.number(2, 12)
    return draw.among([recipe("x_times", b, a=a, total=a * b), recipe("x_divided", a * b, a=a, total=b)])


def two_steps(draw: Draw) -> Recipe:
    a, x = draw.number(2, 9), draw.number(2, 12)
    b = draw.number(1, min(20, a * x - 1))
    form, total = draw.among([("x_times_plus", a * x + b), ("x_times_minus", a * x - b)])
    return recipe(form, x, a=a, b=b, total=total, product=a * x)


def both_sides(draw: Draw) -> Recipe:
    c, more, x, b = draw.number(2, 6), draw.number(2, 5), draw.number(2, 12), draw.number(1, 20)
    return recipe("x_both_sides", x, a=c + more, b=b, c=c, d=more * x + b, more=more, product=more * x)


NEGATIVES = [either(down_past_zero, up_from_below), add_or_take_negative, multiply_or_divide_signs]
EQUATIONS = [undo_adding, undo_multiplying, two_steps, both_sides]
