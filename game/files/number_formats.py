"""A workbook's number as its cell shows it, since an answer of 25% or 007 is not 0.25 or 7."""

import re
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

LITERAL = re.compile(r'"([^"]*)"|\\(.)|\[\$([^-\]]*)[^\]]*\]|\[[^\]]*\]|[_*].')
FIGURES = re.compile(
    r"[#0?][#0?,]*(?P<fraction> *[#0?]*/(?P<bottom>[?#]+|\d+))?(\.(?P<places>[#0?]*))?(?P<power>E[+-]0+)?"
)
EXCEL = Context(prec=15, rounding=ROUND_HALF_UP)  # Excel keeps 15 significant digits
HIGH_PRECISION = Context(prec=1000, rounding=ROUND_HALF_UP)


def shown(number: int | float, number_format: str) -> str:
    """Thousands are left ungrouped, so that they cannot pass for decimals."""
    value, pattern = EXCEL.create_decimal(str(number)), number_format[:255].split(";")[0]
    # Literals become spaces of the same length, so that positions in `bare` are positions in `pattern` too.
    bare = LITERAL.sub(lambda literal: " " * len(literal[0]), pattern)
    figures = FIGURES.search(bare)
    if not figures:
        return _plain(value)
    size = abs(value) * 100 if "%" in bare else abs(value)
    if figures["fraction"]:
        text = _fraction(size, figures["bottom"], mixed=" " in figures[0])
    elif figures["power"]:
        text = f"{size:.{len(figures['places'] or '')}E}"
    else:
        text = _fixed(size, figures[0].partition(".")[0].count("0"), figures["places"] or "")
    before, after = (LITERAL.sub(r"\1\2\3", each) for each in (pattern[: figures.start()], pattern[figures.end() :]))
    if re.search("[#0?]", bare[figures.end() :]):  # a format that is not supported, such as a telephone number's
        return _plain(value)
    return f"{'-' if value < 0 else ''}{before.lstrip()}{text}{after}".strip()


def _plain(value: Decimal) -> str:
    return f"{value.normalize():f}" if -10 < value.adjusted() < 20 else f"{value.normalize():e}".replace("+", "")


def _fixed(size: Decimal, least_digits: int, places: str) -> str:
    whole, _, decimals = f"{size.quantize(Decimal(10) ** -len(places), context=HIGH_PRECISION):f}".partition(".")
    decimals = decimals.rstrip("0").ljust(places.count("0"), "0")
    return whole.zfill(least_digits) + (f".{decimals}" if decimals else "")


def _fraction(size: Decimal, pattern: str, mixed: bool) -> str:
    bottom = int(pattern) if pattern.isdecimal() else 0
    bottom = bottom or Fraction(size).limit_denominator(10 ** len(pattern) - 1).denominator
    top = round(Fraction(size) * bottom)
    whole, rest = divmod(top, bottom) if mixed else (0, top)
    return " ".join(filter(None, [str(whole or ""), f"{rest}/{bottom}" if rest else ""])) or "0"
