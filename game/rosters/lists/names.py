"""Takes a person's name out of a cell, and leaves behind whatever else is in it."""

import re
import unicodedata
from itertools import dropwhile, takewhile
from typing import NamedTuple

from game.rosters.lists.vocabulary import BRACKETED, is_word, role_of
from game.text import APOSTROPHES, fits_account_name, legible, loose

LONGEST_WORD = 36  # with a number after it, it still fits an account name
LIST_MARK = re.compile(r"^(\d{1,3}[.)] ?|[-–•*·] )")
ADDRESS = re.compile(r"<[^<>]*>|[^\s,]*(@|://)[^\s,]*")
ASIDE = re.compile(r" [-–—/] |[:;|]")
NICKNAME = re.compile(r"[^\W\d]{3,}\d{1,3}")  # Dragon42, but not 7B, Y7 or s305101
LAST_NUMBER = re.compile(r"[^\d]* (\d{1,3})")
SMALL_START = re.compile(r"^(Ma?c|Fitz|D[aeiu]|L[ae]|[dl]['’]|[ae]l-)(?=\w\w)")  # of a family name in capitals
UNSPACED = re.compile("[\u3040-\u30ff\u3400-\u9fff\uac00-\ud7a3\U00020000-\U0003ffff]")  # Chinese, Japanese, Korean


class Name(NamedTuple):
    given: str = ""  # or the whole name, in a script that puts the family name first and uses no spaces
    family: str = ""

    def __str__(self) -> str:
        return f"{self.given} {self.family}".strip()

    def with_initial(self) -> str:
        words = self.family.split()
        main = next((word for word in words if not word.islower()), words[-1] if words else "")
        return f"{self.given} {next(filter(str.isalpha, main), '').upper()}".strip()


class Habits(NamedTuple):
    """Conventions of the whole list, which cannot be told from a single name."""

    family_first: bool = False  # in a whole name that has no comma
    family_names: int = 1  # how many family names come first, if `family_first`
    gives_sex: bool = True  # if so, a lone M or F after a name is a sex, not an initial


USUAL = Habits()


def unmarked(text: str) -> str:
    """Without a list's bullet, an email address or a remark in brackets."""
    return BRACKETED.sub(" ", ADDRESS.sub(" ", LIST_MARK.sub("", text))).strip()


def only_name(text: str, habits: Habits = USUAL) -> str:
    """The words before the first one that has a digit, such as a date or a school form (7B)."""
    tokens = list(dropwhile(_is_data, filter(None, map(_word, text.split()))))
    words = list(takewhile(lambda token: not _is_data(token), tokens))

    def is_sex(word: str) -> bool:
        return is_word(word, "sex") and (habits.gives_sex or not _is_initial(word))

    if len(words) < len(tokens):
        while len(words) > 1 and (is_sex(words[-1]) or is_word(words[-1], "form", *["month"] * (len(words) > 2))):
            words.pop()
    elif len(words) > 2 and is_sex(words[-1]):  # in "Sam M" it is an initial
        words.pop()
    return " ".join(words)


def _is_initial(word: str) -> bool:
    return len(word.removesuffix(".")) == 1 and word.upper() != word.lower()


def may_give_sex(text: str) -> bool:
    """Whether a sex follows the name, or an initial that could be one."""
    follows = any(is_word(word, "sex") for word in unmarked(text).split()[2:])
    return follows or whole_name(text) != whole_name(text, Habits(gives_sex=False))


def _word(token: str) -> str:
    kept = legible("".join(each for each in token if fits_account_name(each) or each == "/"))
    return kept.replace("/", "-").strip("-_+") if any(map(str.isalnum, kept)) else ""


def _is_data(token: str) -> bool:
    if max(map(len, token.split("-"))) > LONGEST_WORD:
        return True
    has_digits = any(map(str.isnumeric, UNSPACED.sub("", token)))
    return has_digits and (not NICKNAME.fullmatch(token) or is_word(token.rstrip("0123456789"), "form"))


def part_of_name(text: str, habits: Habits = USUAL) -> str:
    return only_name(ASIDE.split(unmarked(text))[0].replace(",", " "), habits)


def whole_name(text: str, habits: Habits = USUAL) -> Name:
    pieces = [
        piece for piece in ASIDE.split(unmarked(text)) if only_name(piece) and not is_word(only_name(piece), "form")
    ]
    parts = [name for part in "".join(pieces[:1]).split(",") if (name := only_name(part, habits))]
    parts[1:] = [part for part in parts[1:] if not is_word(part, "sex", "form", "pupil", "adult", "suffix")]
    if len(parts) > 1:
        return joined(parts[1], parts[0])
    words = "".join(parts).split()
    if not words or UNSPACED.match(words[0]):
        return Name(" ".join(words))
    if split := _family_in_capitals(words) or (_family_at_start(words, habits.family_names) * habits.family_first):
        return Name(" ".join(words[split:]), " ".join(words[:split]))
    split = len(words) - 1 if len(words) > 2 and _is_initial(words[-1]) else 1  # Mary Jane H
    return Name(" ".join(words[:split]), " ".join(words[split:]))


def _family_in_capitals(words: list[str]) -> int:
    """How many leading words are a family name in capitals: LE GOFF Jean, de GAULLE Anne, NG Wei, but not JJ Smith."""
    start = len(list(takewhile(lambda word: _is_prefix(word) and not word.isupper(), words)))
    capitals = list(takewhile(lambda word: SMALL_START.sub("", word).isupper(), words[start:]))
    if not capitals or start + len(capitals) == len(words) or "." in capitals[0]:
        return 0
    is_a_name = sum(map(str.isalpha, "".join(capitals))) > 2 or is_word(capitals[0], "short_family")
    return start + len(capitals) if is_a_name else 0


def _family_at_start(words: list[str], family_names: int) -> int:
    """How many leading words are the family name. At least one word is left for the given name."""
    has_capitals, count = not "".join(words).islower(), 0
    for word in words[:-1]:
        count += 1
        family_names -= not (_is_prefix(word) or (has_capitals and word.islower()))
        if not family_names:
            break
    return count


def _is_prefix(word: str) -> bool:
    return is_word(word, "prefix")


def joined(given: str, family: str) -> Name:
    """Either column may repeat the other's words, as when a preferred name is given in full."""
    if UNSPACED.match(given) and UNSPACED.match(family):
        return Name(family + given)
    given = given.removesuffix(f" {family}")
    return Name(given, family.removeprefix(f"{given} ").removesuffix(f" {given}"))


def last_number(text: str) -> str:
    """The 2 of "Pupil 2"."""
    return match[1] if (match := LAST_NUMBER.fullmatch(unmarked(text))) else ""


def role_beside(text: str) -> str:
    """The role that is written beside a name, as in "Ann Lee (teacher)"."""
    if is_word("".join(text.partition(":")[2].split()[:1]), "salutation"):  # Tutor: Mrs Ash
        return "adult"
    return role_of(" ".join([*BRACKETED.findall(text), *ASIDE.split(text)[1:], *text.split("_")[1:]]))


def is_plain_name(text: str) -> bool:
    """Whether the cell holds a name and nothing more."""
    text = unmarked(text)
    if is_word(text, "sex", "blank", "pupil", "adult", "gone", "status") or any(map(_is_data, text.split())):
        return False
    return sum(map(str.isalpha, text)) > 1 or bool(UNSPACED.match(text))


def is_garbled(text: str) -> bool:
    """Whether letters were lost, or read in the wrong encoding: no name has ? or £ in it, or Ã in mid-word."""
    text = unmarked(text).translate(APOSTROPHES)
    signs = (each for each in text if "\x7f" < each <= "ÿ" or each in "€‚ƒ†‡ˆ‰‹›˜™\ufffd")
    odd = any((unicodedata.category(each) not in ("Lu", "Ll") and each not in "«»·") or each in "ƒµ" for each in signs)
    return odd or bool(re.search(r"\?\w|\w\?|\?\?|[a-z][ÂÃÄÅ]", text))


def comparison_key(name: Name) -> str:
    """A key for comparing names, which ignores word order, case and accents."""
    return " ".join(sorted(loose(str(name)).split()))
