"""What one cell means. Anything ambiguous is refused, never guessed."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from typing import NamedTuple, TypeVar

from django.utils.translation import gettext_noop

from game.text import fold, quoted, tidy, tidy_lines

T = TypeVar("T")


class Broken(NamedTuple):
    """A cell that holds no usable value."""

    why: str


Cell = str | int | float | Broken


class CellError(Exception):
    pass


SPREADSHEET_ERROR = re.compile(r"#(N/A|(REF|VALUE|DIV/0|NUM|NULL|SPILL|CALC|ERROR)!|NAME\?)$")
MONTH = "(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)"
SPREADSHEET_DATE = re.compile(rf"(\d\d?-{MONTH}|{MONTH}-\d\d)$")  # what Excel saves for 3/5 or 1/50
COULD_BE_FORMULA = re.compile(rf"'*([=+\-@\t\r＝＋－＠]|{SPREADSHEET_ERROR.pattern}|{SPREADSHEET_DATE.pattern})")
BECAME_A_DATE = gettext_noop(
    "The spreadsheet has turned this cell into a date or time, and what was typed is lost: 3/5 and 5/3 can both end up "
    "so. Format the column as Text and type it again, or type an apostrophe first, as in '3/5."
)
INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\u00ad"))
UNITS = re.compile(r"^(gp|[£$€]) ?| ?(gp|g|gold( pieces| coins)?|coins?|hp|mp|xp|[£$€%])$")
WHOLE_NUMBER = re.compile(
    r"""[+-]?(
        (?P<plain>\d+) ([.,]0{1,2}|[.,]0{4,})?
      | (?P<commas>[1-9]\d{0,2} (,\d{3})+) (\.0+)?
      | (?P<spaces>[1-9]\d{0,2} ([ ']\d{3})+) ([.,]0+)?
      | (?P<points>[1-9]\d{0,2} (\.\d{3})+ (?=,0) | [1-9]\d{0,2} (\.\d{3}){2,}) (,0+)?
    )""",
    re.VERBOSE | re.ASCII,
)
YES_OR_NO = {
    **dict.fromkeys(("yes", "y", "true", "1", "x", "✓", "retired"), True),
    **dict.fromkeys(("no", "n", "false", "0"), False),
}


def escape(text: str) -> str:
    """A leading apostrophe keeps a spreadsheet from running the text. `unescape` takes it off again."""
    return "'" + text if COULD_BE_FORMULA.match(text) else text


def unescape(text: str) -> str:
    return text[1:] if text.startswith("'") and COULD_BE_FORMULA.match(text) else text


def as_text(cell: Cell) -> str:
    if isinstance(cell, Broken):
        raise CellError(cell.why)
    if not isinstance(cell, str):
        return str(int(cell)) if isinstance(cell, float) and cell.is_integer() else str(cell)
    return unescape(tidy(cell.translate(INVISIBLE)))


def as_written(cell: Cell) -> str:
    """With its line breaks, for a cell that was read as shown."""
    return unescape(tidy_lines(cell)) if isinstance(cell, str) else as_text(cell)


def is_blank(cell: Cell) -> bool:
    return cell == "" or (isinstance(cell, str) and not cell.translate(INVISIBLE).strip())


def as_whole_number(cell: Cell) -> int:
    shown = as_text(cell)
    text = UNITS.sub("", fold(shown).replace("−", "-").replace("–", "-")).removeprefix("'")
    if len(text) <= 30 and (match := WHOLE_NUMBER.fullmatch(text)):
        digits = next(filter(None, match.groupdict().values()))
        return int(re.sub(r"\D", "", digits)) * (-1 if text.startswith("-") else 1)
    if isinstance(cell, str) and re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", text):
        raise CellError(f"{quoted(shown)} could be a decimal or thousands. Write it without the point.")
    if re.fullmatch(r"[\d.,]+e[+-]?\d+", text):
        raise CellError(f"{quoted(shown)} is shortened, and may have lost digits. Write the number in full.")
    if text.startswith("="):
        raise CellError(f"{quoted(shown)} is a formula with no value. Type the number itself.")
    raise CellError(f"{quoted(shown)} is not a whole number.")


def as_choice(cell: Cell, meanings: Mapping[str, T], otherwise: str) -> T:
    """`meanings` is keyed by folded spellings. `otherwise` is the advice when nothing comes near."""
    shown = as_text(cell)
    if fold(shown) in meanings:
        return meanings[fold(shown)]
    # Only neighbours in length and first letter are compared, or a long list would take minutes.
    likely = [each for each in meanings if each[:1] == fold(shown)[:1] and abs(len(each) - len(shown)) < 4]
    near = get_close_matches(fold(shown), likely[:50] or list(meanings)[:20], n=1, cutoff=0.7)
    meant = meanings[near[0]] if near else None
    advice = otherwise if meant is None or isinstance(meant, bool) else f"Did you mean “{meant}”?"
    raise CellError(f"{quoted(shown)} is not known. {advice}")
