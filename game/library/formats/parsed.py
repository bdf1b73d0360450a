"""The types that every reader of a question format returns."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from game.files.grid import SheetError
from game.i18n import formats
from game.models.question import LONGEST_ANSWER, LONGEST_TEXT, MOST_QUESTIONS, packed
from game.text import is_far_too_long, quoted, too_long_fault

LONGEST_DRAFT = 2 * LONGEST_TEXT
MOST_UNUSED = 4 * MOST_QUESTIONS


class Place(NamedTuple):
    number: int
    is_line: bool = False
    sheet: str = ""  # named only if several were read

    def __str__(self) -> str:
        if self.sheet:
            return _("Row {number} of “{sheet}”").format(number=self.number, sheet=self.sheet)
        return (_("Line {number}") if self.is_line else _("Row {number}")).format(number=self.number)

    def in_mid_sentence(self) -> str:
        if self.sheet:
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
    exact: tuple[bool, bool] | None = None  # whether accents and capitals count
    truth: bool | None = None  # for a true-or-false question whose file has no words for its choices
    ref: str = ""  # identifies it in a preview's form
    is_reversed: bool = False  # a card that is asked from its back


class Remark(NamedTuple):
    place: Place
    text: str
    draft: ParsedQuestion | None = None  # as much as could be read, for the teacher to put right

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

    def add(self, place: Place, text: str, right: list[str], wrong: list[str], **more: Any) -> None:
        """Raises Mistake for a text that is too long to be worth tidying."""
        topic, exact, truth = more.pop("topic", ""), more.pop("exact", None), more.pop("truth", None)
        sizes = [(each, LONGEST_TEXT) for each in (text, topic, *more.values()) if isinstance(each, str)]
        for written, most in [*sizes, *((each, LONGEST_ANSWER) for each in (*right, *wrong))]:
            if is_far_too_long(written, most):
                raise Mistake(too_long_fault(written))
        values = {"text": text, "right": packed(right), "wrong": packed(wrong), **more}
        self.found.append(ParsedQuestion(place, values, topic, exact, truth))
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
        values = {"text": text, "right": packed(right), "wrong": packed(wrong), **more}
        draft = ParsedQuestion(place, {name: each[:LONGEST_DRAFT] for name, each in values.items()}, topic[:100])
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
    cause = _("There are more than {most} questions, which is all that a world can hold.")
    return SheetError(cause.format(most=formats.number(MOST_QUESTIONS)))
