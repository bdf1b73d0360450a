"""What one cell means. Anything ambiguous is refused, never guessed."""

import re
from collections.abc import Callable, Mapping
from difflib import get_close_matches
from typing import NamedTuple, TypeVar

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, pgettext_lazy

from game.files.spellings import Spellings
from game.models.question_checks import LONGEST_TEXT
from game.text import fold, is_far_too_long, quoted, tidy, tidy_lines, too_long_fault

T = TypeVar("T")


class Broken(NamedTuple):
    """A cell that holds no usable value."""

    why: str


class Boolean(str):
    """A workbook's TRUE or FALSE, which the teacher's own spreadsheet showed in their language."""


Cell = str | int | float | Broken


class CellError(Exception):
    pass


LONGEST_LINE = 200  # of a name, a description or anything else that is one line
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
OTHER_YES_OR_NO = Spellings(
    {
        # Translators: list what teachers really type for yes, with Excel's word for TRUE. The last two are for a row
        # that is retired, and for a topic that needs exact spelling. Leave out “o”, which some people write for no.
        True: pgettext_lazy("cell values, separated by commas", "yes, y, true, retired, exact"),
        # Translators: list what teachers really type for no, with Excel's word for FALSE.
        False: pgettext_lazy("cell values, separated by commas", "no, n, false"),
    }
)
# Translators: list what teachers really type after a figure, as in “50 gp” or “10 HP”.
OTHER_UNITS = Spellings({True: pgettext_lazy("cell values, separated by commas", "gold, gp, coins, hp, mp, xp")})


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
    return unescape(tidy(_within(cell, LONGEST_LINE).translate(INVISIBLE)))


def as_written(cell: Cell) -> str:
    """The text with its line breaks kept, for a cell that was read with `as_shown`."""
    return unescape(tidy_lines(_within(cell, LONGEST_TEXT))) if isinstance(cell, str) else as_text(cell)


def start_of(cell: Cell) -> str:
    """The first LONGEST_LINE characters of a cell of any length. Blank for a broken cell."""
    return "" if isinstance(cell, Broken) else as_text(cell.lstrip()[:LONGEST_LINE] if isinstance(cell, str) else cell)


def _within(text: str, most: int) -> str:
    if is_far_too_long(text, most):
        raise CellError(too_long_fault(text))
    return text


def is_blank(cell: Cell) -> bool:
    return cell == "" or (isinstance(cell, str) and not cell.translate(INVISIBLE).strip())


def as_whole_number(cell: Cell) -> int:
    shown = as_text(cell)
    text = UNITS.sub("", fold(shown).replace("−", "-").replace("–", "-")).removeprefix("'")
    if (unit := re.search(r"(?<=\d) ?[^\W\d]\D{0,30}$", text)) and OTHER_UNITS.meaning(unit[0]):
        text = text[: unit.start()]
    if len(text) <= 30 and (match := WHOLE_NUMBER.fullmatch(text)):
        digits = next(filter(None, match.groupdict().values()))
        return int(re.sub(r"\D", "", digits)) * (-1 if text.startswith("-") else 1)
    if isinstance(cell, str) and re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", text):
        cause = _("{text} could be a decimal or thousands. Write it without the point.")
    elif re.fullmatch(r"[\d.,]+e[+-]?\d+", text):
        cause = _("{text} is shortened, and may have lost digits. Write the number in full.")
    elif text.startswith("="):
        cause = _("{text} is a formula with no value. Type the number itself.")
    else:
        cause = _("{text} is not a whole number.")
    raise CellError(cause.format(text=quoted(shown)))


def as_yes_or_no(cell: Cell, english: Mapping[str, bool] = YES_OR_NO) -> bool:
    return as_choice(cell, english, lambda: _("Write yes or no."), OTHER_YES_OR_NO.meaning)


def as_choice(
    cell: Cell,
    meanings: Mapping[str, T],
    otherwise: Callable[[], str],
    translated: Callable[[str], T | None] = lambda text: None,
) -> T:
    """Tries `meanings`, keyed by folded text, then `translated`. `otherwise` gives advice if nothing is close."""
    shown = as_text(cell)
    if fold(shown) in meanings:
        return meanings[fold(shown)]
    if (meant := translated(shown)) is not None:
        return meant
    cause = _("{text} is not known.").format(text=quoted(shown))
    raise CellError(f"{cause} {suggestion(shown, meanings) or otherwise()}")


def suggestion(text: str, meanings: Mapping[str, object]) -> str:
    # Only words of similar length and the same first letter are compared, or a long list would take minutes.
    key = fold(text)
    likely = [each for each in meanings if each[:1] == key[:1] and abs(len(each) - len(text)) < 4]
    near = get_close_matches(key, likely[:50] or list(meanings)[:20], n=1, cutoff=0.7)
    if not near or isinstance(meanings[near[0]], bool):
        return ""
    return _("Did you mean “{name}”?").format(name=meanings[near[0]])


def holds_error(error: str) -> Broken:
    # Translators: the error is one such as #REF!
    return Broken(_("The cell holds the spreadsheet error {error}.").format(error=error))


def heading_key(cell: Cell) -> str:
    """`Price (gp):` and `PRICE` are one heading."""
    text = fold(start_of(cell)[:100])
    return " ".join(re.sub(r"\(.*?\)|\[.*?\]|[\W_]", " ", text).split())
