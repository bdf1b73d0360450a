"""How names are tidied and compared."""

import re
import unicodedata

from django.core.exceptions import ValidationError

# Tablets curl apostrophes as they are typed.
APOSTROPHES = str.maketrans("’‘ʼ`´", "'''''")
JOINERS = "\u200c\u200d"  # invisible, but part of Persian words and of many emoji
ID = "[0-9]{1,18}"  # more would overflow the database's integers


def is_id(text: str) -> bool:
    return bool(re.fullmatch(ID, text))


def tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())


def fold(text: str) -> str:
    """The form in which two spellings of one name are equal."""
    plain = unicodedata.normalize("NFKC", text.translate(APOSTROPHES))
    return " ".join(unicodedata.normalize("NFKC", plain.casefold()).split())


def is_printable(character: str) -> bool:
    # Unassigned characters pass: a phone's emoji are often newer than Python's tables.
    if character in "\ufffe\uffff":
        return False
    return character in JOINERS or unicodedata.category(character) not in {"Cc", "Cf", "Cs", "Zl", "Zp"}


def validate_printable(text: str) -> None:
    if not all(map(is_printable, text)) or not text.strip(JOINERS + " "):
        raise ValidationError("Use only characters that can be seen.", code="unprintable")


def fits_account_name(character: str) -> bool:
    return unicodedata.category(character)[0] in "LMN" or character.translate(APOSTROPHES) in " '.-_@+"


def validate_account_name(name: str) -> None:
    if not all(map(fits_account_name, name)) or not any(character.isalnum() for character in name):
        raise ValidationError("Use letters, numbers, spaces and ' . - _ only.", code="invalid")
