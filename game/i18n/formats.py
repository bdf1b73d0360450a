"""Numbers and dates for people to read. Forms' values, `data-` attributes and downloads never pass through here."""

from datetime import date, datetime

from django.utils import timezone
from django.utils.formats import date_format, get_format, number_format
from django.utils.translation import pgettext, pgettext_lazy

DATES = {
    # Translators: the letters are those of Django's `date` filter. This is "Monday 3 May".
    "day": pgettext_lazy("date format", "l j F"),
    # Translators: "Mon 3 May".
    "short day": pgettext_lazy("date format", "D j M"),
    # Translators: "3 May 2030".
    "date": pgettext_lazy("date format", "j M Y"),
    # Translators: "3 May 2030, 14:05 CEST".
    "moment": pgettext_lazy("date format", "j M Y, H:i T"),
    # Translators: "14:05 CEST".
    "time": pgettext_lazy("date format", "H:i T"),
    # Translators: "Mon 14:05".
    "this week": pgettext_lazy("date format", "D H:i"),
}


def number(value: float, places: int | None = None) -> str:
    """Without `places`, shows as many decimal places as are needed, up to two."""
    if isinstance(value, int) and not places and -1000 < value < 1000:
        return str(value)  # a fast path for most figures in a turn
    digits = f"{value:.2f}".rstrip("0").rstrip(".") if places is None else f"{value:.{places}f}"
    return number_format(digits, force_grouping=True)


def signed(value: int) -> str:
    return ("−" if value < 0 else "+") + number(abs(value))


def percent(value: float, places: int | None = 0) -> str:
    """`value` is out of 100."""
    return pgettext("percentage", "{number}%").format(number=number(value, places))


def with_decimal_mark(digits: str) -> str:
    """Replaces the point in an already formatted number with the reader's decimal separator."""
    return digits.replace(".", get_format("DECIMAL_SEPARATOR")) if "." in digits else digits


def when(moment: date, kind: str) -> str:
    """`kind` is a key of `DATES`."""
    return date_format(timezone.localtime(moment) if isinstance(moment, datetime) else moment, str(DATES[kind]))
