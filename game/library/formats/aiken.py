"""Moodle's Aiken format: a question, lettered choices, and a line that says which is right."""

import re

from django.utils.translation import gettext as _

from game.library.formats.keywords import HEADINGS
from game.library.formats.parsed import Mistake, ParsedFile, Place

CHOICE = re.compile(r"\(?([A-Za-z])[.)]\s*(.*)")
ANSWER = re.compile(r"(?:correct )?answer ?[:：]\s*(.*)", re.IGNORECASE)
LABELLED_LETTER = re.compile(r"([^:：]{2,30})[:：]\s*[A-Za-z]\b")
MOST_LABELS = 20


def is_aiken(lines: list[str]) -> bool:
    return any(re.match(r"\(?[Aa][.)]", line) for line in lines) and any(map(_answer_line(lines).match, lines))


def _answer_line(lines: list[str]) -> re.Pattern[str]:
    """The answer line's pattern. English wins if any line has it, since “Solution:” may then begin a question."""
    if any(map(ANSWER.match, lines)):
        return ANSWER
    labels = {match[1].strip() for match in map(LABELLED_LETTER.match, lines) if match}
    own = sorted(label for label in labels if HEADINGS.meaning(label) == "right")[:MOST_LABELS]
    return re.compile(rf"(?:{'|'.join(map(re.escape, own))})\s?[:：]\s*(.*)", re.IGNORECASE) if own else ANSWER


def read_aiken(lines: list[str]) -> ParsedFile:
    """`lines` are stripped."""
    parsed, answer_line = ParsedFile("Aiken"), _answer_line(lines)
    start, question, choices = 0, list[str](), dict[str, str]()
    no_answer = Mistake(_("No line such as “ANSWER: B” follows its choices. Each choice must be on one line."))
    for number, line in enumerate(lines, 1):
        if not line:
            continue
        if answer := answer_line.match(line):
            place = Place(start if question else number, is_line=True)
            try:
                parsed.add(place, "\n".join(question), *_right_and_wrong(answer[1], choices), kind="choice")
            except Mistake as mistake:
                parsed.refuse(place, mistake)
            question, choices = [], {}
        elif question and (choice := CHOICE.match(line)) and _is_next(choice[1].upper(), choices):
            choices[choice[1].upper()] = choice[2]
        else:
            if choices:
                parsed.refuse(Place(start, is_line=True), no_answer)
                question, choices = [], {}
            start = start if question else number
            question.append(line)
    if question:
        parsed.refuse(Place(start, is_line=True), no_answer)
    return parsed


def _is_next(letter: str, choices: dict[str, str]) -> bool:
    """The first must be A, so that “I. Newton” in a question is no choice. After that, a skipped letter is harmless."""
    return letter == "A" if not choices else letter > max(choices)


def _right_and_wrong(answer: str, choices: dict[str, str]) -> tuple[list[str], list[str]]:
    if not choices:
        raise Mistake(_("It has no choices. Each goes on a line of its own, beginning A. or A)"))
    letters = re.findall(r"\w+", answer.upper())
    if not letters or not set(letters) <= choices.keys():
        raise Mistake(
            _("“ANSWER:” must be followed by one of its letters: {letters}.").format(letters=", ".join(choices))
        )
    return [choices[letter] for letter in letters], [text for letter, text in choices.items() if letter not in letters]
