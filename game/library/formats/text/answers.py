"""Which of a question's choices an answer names: by its letter, by its text, or by both."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from django.utils.translation import gettext as _

from game.library.formats.parsed import Mistake
from game.library.formats.text.lettering import LETTERS
from game.library.formats.true_false import truth_of
from game.questions.spelling import comparable
from game.text import quoted

LETTER = r"[(\[]?([a-jA-J])[)\]]?\.?"
WORD_BEFORE = r"(?i:(?:option|choice|letter|opción|letra|la|réponse|antwort)\s)?"
LETTERS_ALONE = re.compile(rf"{WORD_BEFORE}{LETTER}(?:(?:\s?[,;&+/]\s?|,? (?:and|et|y|und) |(?<=\w) (?=\w)){LETTER})*")
LETTER_THEN_MORE = re.compile(rf"{WORD_BEFORE}[(\[]?([a-jA-J])(?:\.-|\.\)|[.):\],;]|(?=\s))\s*(.+)", re.DOTALL)
BECAUSE = r"(?:because|as|since|car|parce que|porque|ya que|weil|denn)\b"
BEFORE_A_REASON = re.compile(rf"\s[-–—→]\s|—|[.:;!]\s|\s\(|,?\s(?={BECAUSE})")
LEADS_TO_A_REASON = re.compile(rf"[-–—→(:]|{BECAUSE}")
TEST_BANK_FIELDS = re.compile(r"\s+(?:PTS|DIF|REF|OBJ|TOP|MSC|NAT|STA):.*")
DRESSED_LETTER = re.compile(r"^(?:\\\(|\$)\\(?:boxed|text|mathbf)\{([A-H])\}(?:\\\)|\$)|^([A-H])(?:\[\d+\])+")
ARTICLE = re.compile(r"(?:the|an?|l[aeo]s?|el|une?|una|d(?:er|ie|as))\s+|l['’]", re.IGNORECASE)
NEARLY = 0.75
LONGEST_COMPARED = 200


class Answer(NamedTuple):
    positions: list[int]
    explanation: str = ""


def read_answer(said: str, choices: Sequence[str], are_numbered: bool = False) -> Answer:
    """A blank choice is a letter that the question skipped. Raises Mistake, and never guesses."""
    said = DRESSED_LETTER.sub(r"\1\2", TEST_BANK_FIELDS.sub("", said).strip())
    if are_numbered and (digit := re.match(r"\(?([1-9])(?=[.)]|\s|$)", said)):
        said = LETTERS[int(digit[1]) - 1] + said[digit.end() :]
    if LETTERS_ALONE.fullmatch(said):
        positions = [LETTERS.index(each.lower()) for each in re.findall(r"\b[a-jA-J]\b", said)]
        is_letter_and_text = len(said) == 3 and said[1] == " " and said[2] in choices[positions[0] :][:1]  # “B C”
        if all("".join(choices[at : at + 1]) for at in positions) and not is_letter_and_text:
            return Answer(positions)
    lettered = LETTER_THEN_MORE.fullmatch(said)
    # “A comet” may be a choice's text, but “A) comet” is a letter.
    if not (lettered and said[1] in ")]") and (at := _position_of(said, choices)) is not None:
        return Answer([at])
    letter = LETTERS.index(lettered[1].lower()) if lettered else len(choices)
    if lettered and "".join(choices[letter : letter + 1]) and not (said[1] == " " and _text_then_reason(said, choices)):
        return Answer([letter], _after_letter(letter, lettered[2].strip(), choices, said))
    if found := _text_then_reason(said, choices):
        return found
    letters = ", ".join(letter.upper() for letter, choice in zip(LETTERS, choices, strict=False) if choice)
    raise Mistake(
        _("The answer {answer} is none of its choices: {letters}.").format(answer=quoted(said), letters=letters)
    )


def split_reason(said: str) -> tuple[str, str]:
    """“False – bats can see” is an answer and then its explanation."""
    found = BEFORE_A_REASON.search(said)
    return (said[: found.start()], _tidy_reason(said[found.start() :])) if found else (said, "")


def _tidy_reason(text: str) -> str:
    text = re.sub(r"^[\s.,:;!→]*(?:[-–](?=\s)|—)?\s*", "", text)
    return text[1:-1] if re.fullmatch(r"\([^()]*\)", text) else text


def _form(text: str) -> str:
    return comparable(text.strip('"“”«» '), accents=True).rstrip("!.")


def _position_of(text: str, choices: Sequence[str]) -> int | None:
    """The one choice that the text is, trying stricter comparisons first."""
    for form in (str, _form, lambda each: comparable(ARTICLE.sub("", each, count=1)), _truth):
        wanted = form(text)
        fitting = [at for at, choice in enumerate(choices) if choice and wanted and form(choice) == wanted]
        if len(fitting) == 1:
            return fitting[0]
    return None


def _truth(text: str) -> str:
    """The initial of a word for true or false."""
    return text[0].lower() if len(text) == 1 or truth_of(text) is not None else ""


def _text_then_reason(said: str, choices: Sequence[str]) -> Answer | None:
    for found in reversed(list(BEFORE_A_REASON.finditer(said[: 3 * LONGEST_COMPARED]))[:5]):
        if (at := _position_of(said[: found.start()], choices)) is not None:
            reason = _tidy_reason(said[found.start() :])
            if not LETTERS_ALONE.fullmatch(reason):
                return Answer([at], reason)
            if read_answer(reason, choices).positions != [at]:  # “Neon (B)”
                raise _contradiction(said)
            return Answer([at])
    return None


def _after_letter(at: int, rest: str, choices: Sequence[str], said: str) -> str:
    """The explanation in what follows a letter, which may first repeat that choice."""
    text = _tidy_reason(rest)
    if (
        rest == choices[at]
        or _form(text) == _form(choices[at])
        or (not any(map(str.isalnum, text)) and text not in choices)
    ):
        return ""
    same = _position_of(text, choices)
    if found := Answer([same]) if same is not None else _text_then_reason(text, choices):
        if found.positions != [at]:
            raise _contradiction(said)
        return found.explanation
    if (bracketed := re.match(r"\(([^()]+)\)(.+)", text)) and _position_of(bracketed[1], choices) is not None:
        return _after_letter(at, f"{bracketed[1]}. {_tidy_reason(bracketed[2])}", choices, said)
    head, reason = split_reason(text)
    if _is_nearly(head, at, choices):
        return reason
    named = [each for each, choice in enumerate(choices) if choice and re.search(_as_words(choice), text)]
    if named and at not in named and any(re.match(_as_words(choices[each]), text) for each in named):
        raise _contradiction(said)  # “A – Neon is a gas”, where Neon is B
    is_sentence = len(text.split()) > 2 and (LEADS_TO_A_REASON.match(rest) or text.endswith("."))
    if is_sentence or re.match(rf"{re.escape(choices[at])}\b.* .* ", text, re.IGNORECASE):
        return text
    raise _contradiction(said)


def _as_words(choice: str) -> str:
    """A pattern. A choice of one or two letters is too often an ordinary word as well."""
    return rf"(?i)(?<!\w){re.escape(choice)}(?!\w)" if len(choice) > 2 else "(?!)"


def _is_nearly(text: str, at: int, choices: Sequence[str]) -> bool:
    """Whether the text is a shorter, longer or misspelt copy of that choice, and of no other."""
    forms = [_form(each[:LONGEST_COMPARED]) for each in (text, *choices)]
    words, *theirs = (set(re.findall(r"\w+", each.lower())) for each in (text, *choices))
    has_no_figure = not re.search(r"\d", text)
    near = [
        (words and words < own)
        or (has_no_figure and SequenceMatcher(None, forms[0], form).ratio() > NEARLY)
        or (has_no_figure and own and own < words and len(words) < len(own) + 3)
        for form, own in zip(forms[1:], theirs, strict=True)
    ]
    return bool(near[at]) and sum(map(bool, near)) == 1


def _contradiction(said: str) -> Mistake:
    return Mistake(_("The letter and the text of the answer {answer} do not agree.").format(answer=quoted(said)))
