"""Answers that each have a weight and feedback, as Moodle's and Canvas's do."""

from fractions import Fraction
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from game.library.formats.choices import in_order
from game.library.formats.parsed import Mistake, ParsedFile, Place
from game.library.formats.true_false import pairs
from game.models.question_checks import told
from game.questions import numbers
from game.questions.asked import CHOICE, NUMBER, SEVERAL, TYPED
from game.questions.kinds.number import no_number
from game.questions.lines import REPLY_SIGN

ANYTHING = "*"  # a wrong answer that stands for all the others
FULL_MARKS = 99.99


class Entry(NamedTuple):
    text: str  # a number may be `value:tolerance` or `low..high`
    weight: float  # per cent
    feedback: str = ""


def fields_of(
    kind: str, text: str, entries: list[Entry], explanation: str, keeps_order: bool = False
) -> dict[str, Any]:
    """Only full marks are right, unless no answer has them or all must be ticked. "praise" is for `add`."""
    is_shared = kind == SEVERAL or all(entry.weight < FULL_MARKS for entry in entries)
    right = [at for at, entry in enumerate(entries) if entry.weight >= FULL_MARKS or (is_shared and entry.weight > 0)]
    answers = [entry.text for entry in entries]
    if kind == NUMBER:
        values = _numeric([answers[at] for at in right])
        answers = [each if each in ("", ANYTHING) else " ± ".join(filter(None, _range(each))) for each in answers]
    elif kind == TYPED:
        values = {"kind": kind, "right": [answers[at] for at in right], "wrong": []}
    else:
        values = in_order(text, answers, right, is_shared, kind == SEVERAL, keeps_order)
    replies = {answers[at] or ANYTHING: each.feedback for at, each in enumerate(entries) if at not in right}
    general = [replies.pop(ANYTHING, "") if kind in (TYPED, NUMBER) else "", explanation]
    return values | {
        "text": text,
        "explanation": "\n".join(filter(None, general)),
        "replies": [wrong + REPLY_SIGN + reply for wrong, reply in replies.items() if reply],
        "praise": " ".join(entries[at].feedback for at in right).strip(),
    }


def true_or_false(text: str, truth: bool, if_wrong: str, if_right: str, explanation: str) -> dict[str, Any]:
    """With one wrong answer, its feedback is the explanation, and needs no word in any language."""
    pair = pairs()[0]
    values = {"kind": CHOICE, "right": [pair.word(truth)], "wrong": [pair.word(not truth)], "truth": truth}
    explanation = "\n".join(filter(None, (if_wrong, explanation)))
    return values | {"text": text, "explanation": explanation, "replies": [], "praise": if_right}


def add(parsed: ParsedFile, place: Place, topic: str, values: dict[str, Any]) -> None:
    praise = values.pop("praise", "")
    parsed.add(place, topic=topic, **values)
    if praise:
        parsed.leave(place, praise, _("It is feedback on a right answer, and only wrong answers get feedback."))


def note_wildcards(parsed: ParsedFile, place: Place) -> None:
    parsed.notes.append(_("{place}: * is not a wildcard here, so pupils must type it.").format(place=place))


def with_tolerance(text: str) -> str:
    value, tolerance = _range(text)
    return f"{value} ± {tolerance}" if _number(tolerance or "0") else value


def _numeric(right: list[str]) -> dict[str, Any]:
    """A range that lies inside another adds nothing."""
    ends: dict[tuple[Fraction, Fraction], tuple[str, str]] = {}
    for value, tolerance in map(_range, right):
        middle, size = _number(value), _number(tolerance or "0")
        ends.setdefault((middle - size, middle + size), (value, tolerance if size else ""))
    kept = [each for (a, b), each in ends.items() if sum(low <= a and b <= high for low, high in ends) == 1]
    if len({_number(tolerance or "0") for _value, tolerance in kept}) > 1:
        own = [" ± ".join(filter(None, each)) for each in kept]
        return {"kind": NUMBER, "right": own, "wrong": [], "tolerance": ""}
    return {"kind": NUMBER, "right": [each[0] for each in kept], "wrong": [], "tolerance": kept[0][1] if kept else ""}


def _range(text: str) -> tuple[str, str]:
    if ".." not in text:
        value, _found, tolerance = text.partition(":")
        return value.strip(), tolerance.strip()
    low, high = sorted(_number(each.strip()) for each in text.split("..", 1))
    return numbers.in_decimals((low + high) / 2), numbers.in_decimals((high - low) / 2)


def _number(text: str) -> Fraction:
    if (value := numbers.stated(text)) is None:
        raise Mistake(told(no_number(text)))
    return value
