"""Parses numbers, in the many ways that people write them, into exact fractions."""

import re
import unicodedata
from decimal import Decimal
from fractions import Fraction

LONGEST = 100  # characters. With an exponent of three digits at most, no number is slow to work out
SIGNS = str.maketrans("−–—‐‑‒－＋⁄∕／．，،’‘", "-------+///.,,''") | {ord("٫"): "d", ord("٬"): "'"}
RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺", "0123456789-+")
VULGAR = re.compile("[¼-¾⅐-⅞]")
WHOLE = r"(\d+|[1-9]\d{0,2}(?:[,.' ]\d{3})+)"
FRACTION = re.compile(rf"(?:(\d+) )?{WHOLE} ?/ ?{WHOLE}")
SPACED_TOP = re.compile(r"[1-9]\d{0,2} \d{3}\b")  # 2 431/10 000 may be a mixed number, or have grouped digits
EXPONENT = re.compile(r"(.+?) ?(?:e|[x×*·] ?10 ?\^ ?)([+-]?\d{1,3})")
PLAIN = re.compile(r"[-−]?((0|[1-9]\d*)([.,]\d+)?|\.\d+|[1-9]\d{0,2}(,\d{3})+(\.\d+)?)", re.ASCII)
# Each decimal mark, with the marks that may group thousands beside it. "d" stands for the Arabic one.
STYLES = {".": ", '", ",": ". '", "d": " '"}


def spell_out_fractions(text: str) -> str:
    """`1½` becomes `1 1/2`. Unicode's own compatibility form would make it eleven halves."""
    return VULGAR.sub(lambda sign: " " + unicodedata.normalize("NFKC", sign[0]).replace("⁄", "/"), text)


def readings(text: str) -> dict[str, Fraction]:
    """Each value that the text could mean, keyed by the decimal mark assumed. Empty if it is not a number."""
    if len(text) > LONGEST or "d" in text.lower():
        return {}
    text = _in_ascii(text)
    sign = -1 if text.startswith("-") else 1
    text = re.sub(r"^[+-] ?|(?<=\d)\.$", "", text)
    if fraction := FRACTION.fullmatch(text):
        whole, top, bottom = (re.sub(r"\D", "", part) for part in fraction.groups("0"))
        tops = {".": int(whole) * int(bottom) + int(top)} | ({",": int(whole + top)} if SPACED_TOP.match(text) else {})
        return {mark: sign * Fraction(each, int(bottom)) for mark, each in tops.items() if int(bottom)}
    scale = Fraction(sign)
    if scientific := EXPONENT.fullmatch(text):
        text, scale = scientific[1], sign * Fraction(10) ** int(scientific[2])
    return {mark: scale * value for mark in STYLES if (value := _read(text, mark)) is not None}


def _in_ascii(text: str) -> str:
    text = re.sub("[⁻⁺]?[⁰¹²³⁴-⁹]+", lambda power: "^" + power[0].translate(RAISED), spell_out_fractions(text))
    visible = (each for each in text.lower().translate(SIGNS) if unicodedata.category(each) != "Cf")
    return " ".join("".join(str(unicodedata.decimal(each, each)) for each in visible).split())


def _read(text: str, mark: str) -> Fraction | None:
    whole, has_mark, decimals = text.partition(mark)
    # Digits are grouped in threes (1,234,567) or in the Indian style (12,34,567).
    grouped = rf"[1-9]\d{{0,2}}([{STYLES[mark]}])(\d{{3}}\1)*\d{{3}}|[1-9]\d?(,\d\d)+,\d{{3}}"
    if not text or (has_mark and not decimals.isdecimal()) or not re.fullmatch(rf"\d*|{grouped}", whole):
        return None
    return Fraction(int(re.sub(r"\D", "", whole) + decimals), 10 ** len(decimals))


def stated(text: str) -> Fraction | None:
    """Parses a teacher's number, preferring a point as the decimal mark. None if it is invalid or still ambiguous."""
    found = readings(text)
    values = set(found.values())
    if len(values) > 1:
        return found["."] if re.search("[./]", _in_ascii(text)) else None
    return next(iter(values), None)


def is_plain(text: str) -> bool:
    return bool(PLAIN.fullmatch(text))


def in_decimals(value: Fraction) -> str:
    """The value as a decimal, or as a fraction if the decimal would recur."""
    places = next((n for n in range(value.denominator.bit_length()) if 10**n % value.denominator == 0), None)
    return str(value) if places is None else f"{Decimal(f'{value * 10**places}e-{places}'):f}"


def band(text: str, tolerance: str = "") -> tuple[Fraction, Fraction] | None:
    """The least and the most that count as a teacher's number. One such as `42 ± 0.5` has a tolerance of its own."""
    value, _sign, own = text.partition("±")
    middle, size = stated(value), stated(own or tolerance or "0")
    return None if middle is None or size is None or size < 0 else (middle - size, middle + size)


def without_tolerance(text: str) -> str:
    return text.partition("±")[0].strip() if band(text) else text
