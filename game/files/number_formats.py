"""A workbook's value as its cell shows it, since an answer of 25% or 007 is not 0.25 or 7."""

import math
import operator
import re
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from django.utils.translation import gettext as _

from game.files.cells import Broken
from game.text import quoted

# The formats that a file names only by number (ECMA-376, 18.8.30), where openpyxl has none or a wrong one.
BUILT_IN = {
    44: r'_("$"* #,##0.00_);_("$"* \(#,##0.00\);_("$"* "-"??_);_(@_)',
    # East Asian and Thai dates and times, whose patterns depend on the language
    **dict.fromkeys([*range(27, 37), *range(50, 59), *range(71, 82)], "yyyy-mm-dd"),
    # Thai numbers
    **{59: "0", 60: "0.00", 61: "0", 62: "0.00", 67: "0%", 68: "0.00%", 69: "# ?/?", 70: "# ??/??"},
    **{63: "฿0;(฿0)", 64: "฿0;(฿0)", 65: "฿0.00;(฿0.00)", 66: "฿0.00;(฿0.00)"},
}
COLOUR = r"(?i:\[(?:black|blue|cyan|green|magenta|red|white|yellow|color ?\d+)\])"
CONDITION = re.compile(r"\[(<[=>]?|>=?|=) *([+-]?(?:\d+\.?\d*|\.\d+)(?:[Ee][+-]?\d{1,3})?) *\]")
LITERAL = re.compile(rf'"([^"]*)"|\\(.)|\[\$([^-\]]*)[^\]]*\]|[_*].|{COLOUR}|{CONDITION.pattern}')
GENERAL = r"(?i:General|G/\w+)"  # or G/標準, and the like
FIGURES = re.compile(
    rf"""(?P<general>{GENERAL}) | t?(?:
        (?:(?P<mixed>[#0?][#0?,]*)\ +)? [#?]*[#0?] / (?P<bottom>[1-9]\d*|[#?]*[#0?])
      | (?=\.?[#0?]) (?P<whole>\#+(?:\ \#\#[#0])+|[#0?,]*[#0?]|) (?P<commas>,*) (?P<point>\.(?P<places>[#0?]*))?
        (?:(?P<power>[Ee][+-])(?P<digits>[#0]+) | (?P<more_commas>,*))
    )""",
    re.VERBOSE,
)
DATE_LETTER = re.compile("[bdeghmsyวดปชนท]|aaa", re.IGNORECASE)  # with those for eras, weekdays and Thai
NOT_LITERAL = re.compile(rf'[#0?,.@/\["]|{DATE_LETTER.pattern}', re.IGNORECASE)
COMPARE = {
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    "<>": operator.ne,
    ">=": operator.ge,
    ">": operator.gt,
}
EXCEL = Context(prec=15, rounding=ROUND_HALF_UP)  # Excel keeps 15 significant digits
HIGH_PRECISION = Context(prec=1000, rounding=ROUND_HALF_UP)


class Unreadable(Exception):
    """It is not certain what the format shows."""


class Section(NamedTuple):
    """One of the parts of a format, which semicolons separate."""

    pattern: str
    bare: str  # the same length, with each character of a literal as NUL
    condition: tuple[str, Decimal] | None
    figures: re.Match[str] | None

    def literal(self, start: int, end: int | None = None) -> str:
        if NOT_LITERAL.search(self.bare[start:end]):
            raise Unreadable
        return LITERAL.sub(lambda each: each[1] or each[2] or each[3] or "", self.pattern[start:end])


@lru_cache(maxsize=256)
def _sections(number_format: str) -> tuple[Section, ...]:
    # Excel saves the space in # ?/? as a literal.
    code = LITERAL.sub(lambda each: " " if each[0] in ("\\ ", '" "') else each[0], number_format[:255] or "General")
    sections = []
    for bare in LITERAL.sub(lambda literal: "\0" * len(literal[0]), code).split(";"):
        pattern, code = code[: len(bare)], code[len(bare) + 1 :]
        conditions = ((each[4], Decimal(each[5])) for each in LITERAL.finditer(pattern) if each[4])
        sections.append(Section(pattern, bare, next(conditions, None), FIGURES.search(bare)))
    return tuple(sections)


@lru_cache(maxsize=256)
def is_date(number_format: str) -> bool:
    """openpyxl looks only in the first section, and only for Western dates."""
    bare = (re.sub(r"\[[^\]]{3,}\]", "", each.bare) for each in _sections(number_format))
    return any(DATE_LETTER.search(each) and not FIGURES.search(re.sub(r"\.0+", "", each)) for each in bare)


@lru_cache(maxsize=256)
def is_percent(number_format: str) -> bool:
    return any("%" in each.bare for each in _sections(number_format))


def shown(value: int | float | str, number_format: str) -> str | Broken:
    """Thousands are left ungrouped, so that they cannot pass for decimals."""
    sections = _sections(number_format)
    for_text = sections[-1] if len(sections) > 3 or "@" in sections[-1].bare else None
    try:
        if isinstance(value, str):
            text = _text(value, for_text) if for_text else value
        else:
            text = _number(EXCEL.create_decimal(str(value)), sections[:-1] if for_text else sections, for_text)
    except Unreadable:
        cause = _(
            "The cell’s number format, {format}, cannot be read. Format it as Text and type it as it should look."
        )
        return Broken(cause.format(format=quoted(number_format)))
    if text.strip() or not str(value).strip():
        return text
    cause = _("The cell’s number format, {format}, hides what it holds. Format it as General, or empty it.")
    return Broken(cause.format(format=quoted(number_format)))


def _text(text: str, section: Section) -> str:
    if section.pattern == "@" or not text.strip():
        return text
    edges = [0, *(at for each in re.finditer(f"@|{GENERAL}", section.bare) for at in each.span()), len(section.bare)]
    return text.join(map(section.literal, edges[::2], edges[1::2]))


def _number(value: Decimal, sections: tuple[Section, ...], for_text: Section | None) -> str:
    if for_text and not sections:
        if _text("@", for_text).strip() != "@":  # spreadsheets differ on whether a number gets the words too
            raise Unreadable
        return _plain(value)
    section, has_own_sign = _chosen(value, sections)
    if section.bare.count("%") > 1:
        raise Unreadable
    if not (figures := section.figures):
        digits, text = "", section.literal(0).strip()
    else:
        digits = _digits(abs(value) * (100 if "%" in section.bare else 1), figures)
        text = f"{section.literal(0, figures.start())}{digits}{section.literal(figures.end())}".strip()
    if value >= 0 or not text:
        return text
    if not has_own_sign:
        return text if figures and not re.match("[^Ee/]*[1-9]", digits) else f"-{text}"  # no minus if it rounds to 0
    if re.search(COLOUR, section.pattern) and text == _number(-value, sections, None):  # only red says it is negative
        raise Unreadable
    return text


def _chosen(value: Decimal, sections: tuple[Section, ...]) -> tuple[Section, bool]:
    """The section for the value, and whether it is only for negative numbers, and so shows the sign in its own way."""
    conditions = [each.condition for each in sections]
    if not any(conditions):
        at = 1 if value < 0 else 0 if value else 2
        return (sections[at], at == 1) if at < len(sections) else (sections[0], False)
    for section in sections:
        if not section.condition:
            break
        sign, limit = section.condition
        if COMPARE[sign](value, limit):
            return section, section.condition == ("<", 0) or (sign in ("<", "<=", "=") and limit < 0)
    # Spreadsheets differ unless one last section takes all that is left, and then on its sign after a lone [>0].
    *others, last = conditions
    if last or not all(others) or (value < 0 and len(others) == 1 and sign != "=" and limit <= 0):
        raise Unreadable
    return sections[-1], False


def _digits(size: Decimal, figures: re.Match[str]) -> str:
    if figures["general"]:
        return _plain(size)
    if figures["bottom"]:
        return _fraction(size, figures["mixed"], figures["bottom"])
    if figures["power"]:
        return _scientific(size, figures)
    size = size.scaleb(-3 * len(figures["commas"] + figures["more_commas"]))
    return _fixed(size, figures["whole"], figures["places"] or "") + ("." if figures["point"] == "." else "")


def _plain(value: Decimal) -> str:
    return f"{value.normalize():f}" if -10 < value.adjusted() < 20 else f"{value.normalize():e}".replace("+", "")


def _fixed(size: Decimal, digits: str, places: str) -> str:
    whole, _point, decimals = f"{size.quantize(Decimal(10) ** -len(places), context=HIGH_PRECISION):f}".partition(".")
    decimals = decimals.rstrip("0")
    decimals += "0" * places[len(decimals) :].count("0")
    return whole.lstrip("0").zfill(digits.count("0")) + (f".{decimals}" if decimals else "")


def _scientific(size: Decimal, figures: re.Match[str]) -> str:
    whole, places, mark = figures["whole"], figures["places"] or "", figures["power"]
    if figures["commas"] or not re.fullmatch("#*[#0]", whole):
        raise Unreadable
    step = len(whole)  # ##0.0E+0 shows only powers of a thousand
    power = size.adjusted() // step * step if size else 0
    if Decimal(_fixed(size.scaleb(-power), "0", places)) == 10**step:
        power += step
    exponent = ("-" if power < 0 else mark[1].strip("-")) + str(abs(power)).zfill(figures["digits"].count("0"))
    return _fixed(size.scaleb(-power), "0", places) + mark[0] + exponent


def _fraction(size: Decimal, mixed: str | None, pattern: str) -> str:
    bottom = int(pattern) if pattern.isdecimal() else 0
    bottom = bottom or Fraction(size).limit_denominator(10 ** len(pattern) - 1).denominator
    top = math.floor(Fraction(size) * bottom + Fraction(1, 2))
    if not mixed:
        return f"{top}/{bottom}"
    whole, rest = divmod(top, bottom)
    return f"{_fixed(Decimal(whole), mixed, '')} {f'{rest}/{bottom}' if rest else ''}".strip() or "0"
