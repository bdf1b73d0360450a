"""The types that every reader of a question format returns."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, pgettext

from game.files.grid import SheetError
from game.i18n import formats
from game.models.question import MOST_QUESTIONS
from game.models.question_checks import LONGEST_TEXT
from game.questions.asked import LONGEST_ANSWER
from game.text import is_far_too_long, quoted, too_long_fault

LONGEST_DRAFT = 2 * LONGEST_TEXT
MOST_UNUSED = 4 * MOST_QUESTIONS
MOST_ANSWERS = 100  # of one question, before it is checked
ESSAY = gettext_noop("It is an essay question.")
CALCULATED = gettext_noop("It is a calculated question.")
ONLY_TEXT = gettext_noop("It is only a text, and asks nothing.")


class Place(NamedTuple):
    number: int
    is_line: bool = False
    sheet: str = ""  # named only if several were read

    is_question: bool = False  # in a file that has no lines or rows to speak of
    title: str = ""  # by which its teacher can find it, where a number is no help

    def __str__(self) -> str:
        if self.is_question:
            text = _("Question {number} of “{sheet}”") if self.sheet else _("Question {number}")
        elif self.sheet:
            text = _("Row {number} of “{sheet}”")
        else:
            text = _("Line {number}") if self.is_line else _("Row {number}")
        return text.format(number=self.number, sheet=self.sheet) + (f" ({quoted(self.title)})" if self.title else "")

    def in_mid_sentence(self) -> str:
        if self.is_question:
            text = pgettext("in mid-sentence", "question {number}")
        elif self.sheet:
            text = pgettext("in mid-sentence", "row {number} of “{sheet}”")
        elif self.is_line:
            text = pgettext("in mid-sentence", "line {number}")
        else:
            text = pgettext("in mid-sentence", "row {number}")
        return text.format(number=self.number, sheet=self.sheet)


def located(place: object, cause: object) -> str:
    # Translators: the place is a row, a column or a world, and the cause is a whole sentence.
    return _("{place}: {cause}").format(place=place, cause=cause)


class ParsedQuestion(NamedTuple):
    place: Place
    values: dict[str, Any]  # by Question field. A field that the format cannot hold is absent, and is not changed
    topic: str = ""
    settings: dict[str, Any] = {}  # by Topic field
    truth: bool | None = None  # for a true-or-false question whose file has no words for its choices
    ref: str = ""  # identifies it in a preview's form


class Remark(NamedTuple):
    place: Place
    text: str
    draft: ParsedQuestion | None = None  # as much as could be read, for the teacher to put right
    lacks_files: bool = False  # the draft is whole, but for a picture or a sound

    def __str__(self) -> str:
        return located(self.place, self.text)


class Unused(NamedTuple):
    """Text that became no part of any question."""

    place: Place
    text: str
    why: str

    def __str__(self) -> str:
        return located(self.place, f"{quoted(self.text)} {self.why}")


class Mistake(Exception):
    """An error in one question. The message gives the cause."""


class Unsupported(Exception):
    """A well-formed question that cannot be played."""


@dataclass
class ParsedFile:
    source: str = ""
    format: str = ""  # a key of `registry.FORMATS`
    found: list[ParsedQuestion] = field(default_factory=list)
    mistakes: list[Remark] = field(default_factory=list)
    unsupported: list[Remark] = field(default_factory=list)
    unused: list[Unused] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    encoding_is_doubtful: bool = False
    are_cards: bool = False  # two sides and no more, so they can be swapped or made into choices
    is_literal: bool = False  # a link in its text is only text, unless the upload holds that file

    def add(self, place: Place, text: str, right: list[str], wrong: list[str], **more: Any) -> None:
        """Raises Mistake for a text that is too long to be worth tidying."""
        if len(right) + len(wrong) > MOST_ANSWERS:
            raise Unsupported(_("It has more than {most} answers.").format(most=MOST_ANSWERS))
        topic, settings, truth = more.pop("topic", ""), more.pop("settings", {}), more.pop("truth", None)
        sizes = [(each, LONGEST_TEXT) for each in (text, topic, *more.values()) if isinstance(each, str)]
        for written, most in [*sizes, *((each, LONGEST_ANSWER) for each in (*right, *wrong))]:
            if is_far_too_long(written, most):
                raise Mistake(too_long_fault(written))
        values = {"text": text, "right": list(filter(None, right)), "wrong": list(filter(None, wrong)), **more}
        self.found.append(ParsedQuestion(place, values, topic, settings, truth))
        self._stop_if_too_long()

    def refuse(
        self,
        place: Place,
        cause: Exception,
        text: str,
        right: Sequence[str] = (),
        wrong: Sequence[str] = (),
        topic: str = "",
        **more: str,
    ) -> None:
        """The arguments after `cause` are as much of the question as could be read."""
        values: dict[str, Any] = {name: each[:LONGEST_DRAFT] for name, each in {"text": text, **more}.items()}
        for name, answers in (("right", right), ("wrong", wrong)):
            values[name] = [each[:LONGEST_DRAFT] for each in answers[:MOST_ANSWERS]]
        draft = ParsedQuestion(place, values, topic[:100])
        (self.unsupported if isinstance(cause, Unsupported) else self.mistakes).append(Remark(place, str(cause), draft))
        self._stop_if_too_long()

    def leave(self, place: Place, text: str, why: str) -> None:
        self.unused.append(Unused(place, text[:LONGEST_DRAFT], why))
        if len(self.unused) > MOST_UNUSED:
            cause = _("More than {most} of its lines are not questions. Bring in the questions alone.")
            raise SheetError(cause.format(most=formats.number(MOST_UNUSED)))

    def leave_columns(self, headings: Sequence[str]) -> None:
        if headings:
            columns = ", ".join(map(quoted, headings))
            self.notes.append(_("These columns were not used: {columns}.").format(columns=columns))

    def count(self) -> int:
        return len(self.found) + len(self.mistakes) + len(self.unsupported)

    def _stop_if_too_long(self) -> None:
        if self.count() > MOST_QUESTIONS:
            raise too_long()


def too_long() -> SheetError:
    cause = _("There are more than {most} questions, which is all that one import can bring.")
    return SheetError(cause.format(most=formats.number(MOST_QUESTIONS)))
