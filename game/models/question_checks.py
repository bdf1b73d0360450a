"""What can be wrong with a question of any kind. Each kind adds faults of its own."""

import re
from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from game.i18n.formats import number
from game.questions.asked import LONGEST_ANSWER
from game.questions.attachments import LONGEST_DESCRIPTION, MOST_LETTERS, PICTURE_NAME, PLACES, SOUND_NAME
from game.questions.kinds.base import Fault
from game.questions.lines import REPLY_SIGN
from game.text import has_unprintable, quoted

LONGEST_TEXT, LONGEST_UNIT = 2000, 30
MOST_RIGHT, MOST_REPLIES = 20, 20
ONLY_FOR_NUMBERS = gettext_noop("Only a number question has a tolerance or a unit.")
UNUSED = {
    "right": gettext_noop("This kind of question has its right answers in the question itself. Remove these."),
    "wrong": gettext_noop("This kind of question has no wrong answers. Remove them, or choose another kind."),
    "replies": gettext_noop("This kind of question has no replies. Write an explanation instead."),
    "unit": ONLY_FOR_NUMBERS,
    "tolerance": ONLY_FOR_NUMBERS,
}
BAD_LETTERS = gettext_noop(
    "Give up to {most} letters, each as two numbers: its per cent from the left and from the top, as in “30,40 55,10”."
)


def told(fault: Fault) -> str:
    return _(fault.message).format(**fault.figures)


def faults_of(question: Any) -> tuple[dict[str, str], dict[str, str]]:
    """The first mistake in each field, and the first limit of the game's that it is past, both by field name."""
    if too_long := dict(reversed([*_mistakes_of_size(question)])):
        return too_long, {}
    faults = [*_mistakes_of_sense(question), *question.strategy.faults(question)][::-1]
    return (
        {each.field: told(each) for each in faults if not each.is_a_limit},
        {each.field: told(each) for each in faults if each.is_a_limit},
    )


def _mistakes_of_size(question: Any) -> Iterator[tuple[str, str]]:
    limits = {"text": LONGEST_TEXT, "explanation": LONGEST_TEXT, "unit": LONGEST_UNIT}
    limits["picture_description"] = LONGEST_DESCRIPTION
    texts = [(name, getattr(question, name), most) for name, most in limits.items()]
    texts += [(name, each, LONGEST_ANSWER) for name in ("right", "wrong") for each in getattr(question, name)]
    texts += [("replies", each, LONGEST_ANSWER + LONGEST_TEXT) for each in question.replies]
    for name, text, most in texts:
        if len(text) > most:
            cause = ngettext(
                "{text} has {length} character, and the most is {most}.",
                "{text} has {length} characters, and the most is {most}.",
                len(text),
            )
            yield name, cause.format(text=quoted(text), length=number(len(text)), most=number(most))
        elif has_unprintable(text):
            yield name, _("{text} has a control character in it. Type it again.").format(text=quoted(text))
    if len(question.replies) > MOST_REPLIES:
        yield "replies", _("There are more than {most} replies.").format(most=MOST_REPLIES)
    if len(question.right) > MOST_RIGHT and not question.strategy.has_parts:
        cause = ngettext(
            "There can be {most} right answer at most.", "There can be {most} right answers at most.", MOST_RIGHT
        )
        yield "right", cause.format(most=MOST_RIGHT)


def _mistakes_of_sense(question: Any) -> Iterator[Fault]:
    if not (question.text or question.picture or question.sound):
        yield Fault("text", gettext_noop("The question is empty."))
    unused = {message: name for name, message in reversed(UNUSED.items()) if _is_in_vain(question, name)}
    yield from (Fault(name, message) for message, name in unused.items())
    if question.asks_unit and not question.unit:
        yield Fault("unit", gettext_noop("Give the unit that pupils must type."))
    if any(REPLY_SIGN not in line for line in question.replies):
        message = gettext_noop("Write each reply on a line of its own: the wrong answer, then =>, then the reply.")
        yield Fault("replies", message)
    for name, pattern in (("picture", PICTURE_NAME), ("sound", SOUND_NAME)):
        if (file := getattr(question, name)) and not re.fullmatch(pattern, file):
            yield Fault(name, gettext_noop("{name} is not the name of a file of this kind."), {"name": quoted(file)})
    if question.picture_letters and not re.fullmatch(PLACES, question.picture_letters):
        yield Fault("picture_letters", BAD_LETTERS, {"most": MOST_LETTERS})


def _is_in_vain(question: Any, field: str) -> bool:
    return bool(getattr(question, field)) and field not in question.strategy.fields
