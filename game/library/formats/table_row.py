"""One row of a sheet of questions, as a question's fields."""

import re
from typing import Any

from django.utils.translation import gettext as _

from game.files.cells import (
    YES_OR_NO,
    Boolean,
    Broken,
    Cell,
    CellError,
    as_written,
    as_yes_or_no,
    heading_key,
    is_blank,
    start_of,
    suggestion,
    unescape,
)
from game.files.grid import Row
from game.languages import ENGLISH
from game.library.formats import true_false
from game.library.formats.choices import in_order
from game.library.formats.headings import Headings
from game.library.formats.keywords import AND, HEADINGS, KINDS, ONE_SWITCH, UNPLAYABLE_KINDS
from game.library.formats.parsed import Mistake, Unsupported, located
from game.library.formats.text.answers import read_answer
from game.library.formats.text.labels import is_chatter
from game.library.formats.text.lettering import choices_in
from game.models.question_checks import told
from game.models.topic import EXACT_SWITCHES, EXACTNESS
from game.questions import kinds, numbers, spoken
from game.questions.asked import CHOICE, GAPS, MATCH, NUMBER, ORDER, SEVERAL, TYPED
from game.questions.kinds.number import no_number
from game.questions.lines import from_lines
from game.text import fold, quoted
from game.worlds.sheets.table import SPILLS

OTHER_KINDS = re.compile(r"essay|open ended|poll|draw|picture|image|slide|puzzle|drag")
MARK = re.compile("[1-9]|[a-j]")  # a choice's position, as a digit or a letter
LETTER_THEN_TEXT = re.compile(r"\(?[A-Ja-j][.):] ")
AS_THEY_ARE = ("topic", "tolerance", "unit", "explanation", "fixed_letter", "picture_description", "picture_letters")
SWITCHES = ("retired", "asks_unit", "is_reversed")


def readable(cell: Cell) -> str:
    """A cell's text, for a message or a draft. Blank for a broken one."""
    return "" if isinstance(cell, Broken) else unescape(str(cell).strip())


class Record:
    def __init__(self, headings: Headings, row: Row, pairs: true_false.PairsOfFile) -> None:
        self.headings, self.columns, self.cells, self.pairs = headings, headings.columns, row.cells, pairs
        self.row = row

    def _readable(self, *roles: str) -> list[str]:
        positions = (at for role in roles for at in self.columns.get(role, []) if at < len(self.cells))
        return list(filter(None, (readable(self.cells[at]) for at in positions)))

    def draft(self) -> dict[str, Any]:
        right = [] if self.columns.keys() & {"option", "options"} else self._readable("right")
        texts = {
            role: "".join(self._readable(role)) for role in ("text", "topic", "explanation") if role in self.columns
        }
        return {**texts, "right": right, "wrong": self._readable("wrong", "option", "options")}

    def is_instructions(self) -> bool:
        """Quizizz describes each column under its heading, so the row has words where numbers should be."""
        numeric, options = self._readable("idle", "right"), self._readable("option")
        return (
            {"kind", "idle", "option"} <= self.columns.keys()
            and len(self.row.filled()) == len(self.headings.row.filled())
            and all(len(each.split()) > 1 and each not in options for each in numeric)
        )

    def is_chatter(self, row_before: int) -> bool:
        return self.row.number > row_before + 1 and is_chatter(readable(self.cells[0]))

    def all(self, role: str) -> list[str]:
        return [self._cell(at) for at in self.columns.get(role, [])]

    def one(self, role: str) -> str:
        return "".join(self.all(role))

    def _cell(self, at: int) -> str:
        cell = self.cells[at] if at < len(self.cells) else ""
        if isinstance(cell, Boolean):
            return self.pairs.own[0].word(cell == "TRUE").upper()
        try:
            return as_written(cell)
        except CellError as error:
            raise Mistake(located(quoted(str(self.headings.row.cells[at])), error)) from error

    def _unheaded(self) -> dict[int, str]:
        headed = {at for positions in self.columns.values() for at in positions}
        return {at: heading_key(cell) for at, cell in enumerate(self.cells) if at not in headed and not is_blank(cell)}

    def strays(self) -> bool:
        """Whether any cell has no heading, apart from row numbers on the left and Blooket's “typing” column."""
        first, allowed = min(map(min, self.columns.values())), "typing" if "option" in self.columns else None
        return any(at > first and text != allowed for at, text in self._unheaded().items())

    def values(self) -> dict[str, Any] | None:
        """None for a row of a template that nobody filled in."""
        text, delimiter = self.one("text"), self.headings.grid.delimiter
        if not (text or any(self.all("right") + self.all("wrong") + self.all("option") + self.all("picture"))):
            return None
        if delimiter and self.strays():
            raise Mistake(_(SPILLS).format(delimiter=delimiter))
        values: dict[str, Any] = {role: self.one(role) for role in AS_THEY_ARE if role in self.columns}
        if kind := self._kind():
            values["kind"] = kind
        values |= {role: self._yes_or_no(role) for role in SWITCHES if role in self.columns}
        values |= {"replies": from_lines(self.one("replies"))} if "replies" in self.columns else {}
        values |= {**self._files(), "settings": self._settings()}
        values |= self._answers(text, kind)
        if not any(values["wrong"]) and (other := self._other_choice(text, kind, values["right"])):
            values["wrong"] = [other]
        if (
            kind == NUMBER
            and not values.get("unit")
            and all(each.endswith("%") for each in filter(None, values["right"]))
        ):
            values |= {"unit": "%", "right": [each.rstrip("% ") for each in values["right"]]}
        if delimiter == ";" and not any(values["wrong"]) and kind in ("", NUMBER):
            refuse_doubtful_points([*values["right"], values.get("tolerance", "")])
        return {"text": text, **values}

    def _answers(self, text: str, kind: str) -> dict[str, Any]:
        if kind in (ORDER, MATCH) and any(self.all("option")):
            raise Unsupported(_("Write its items or pairs under “right 1”, “right 2” and so on."))
        if kind not in (GAPS, ORDER, MATCH):
            if "option" in self.columns:
                return self._by_position(text, kind)
            if listed := choices_in(self.one("options")):
                right = read_answer(self.one("right"), listed).positions
                return in_order(text, listed, right, is_several=kind == SEVERAL)
        return {"right": self.all("right"), "wrong": self.all("wrong")}

    def _files(self) -> dict[str, str]:
        """Another program's blank cell does not take away a picture that was added here."""
        is_our_own = "picture_description" in self.columns
        files = {role: self.one(role) for role in ("picture", "sound") if role in self.columns}
        return {role: link for role, link in files.items() if link or is_our_own}

    def _settings(self) -> dict[str, Any]:
        """Those of its topic."""
        settings: dict[str, Any] = {"is_heard": self._yes_or_no("is_heard")} if "is_heard" in self.columns else {}
        if "exact" in self.columns:
            switch = fold(self.one("exact"))
            exact = ONE_SWITCH.english.get(switch) or ONE_SWITCH.meaning(switch) or self._yes_or_no("exact")
            settings |= dict(zip(EXACT_SWITCHES, EXACTNESS[exact], strict=True))
        for role in self.columns.keys() & {"question_language", "answer_language"}:
            settings[role] = spoken.code_of(named) if (named := self.one(role)) else ""
            if named and not settings[role]:
                raise Mistake(
                    _("{text} is no language that we know. Write a code, such as fr.").format(text=quoted(named))
                )
        return settings

    def _kind(self) -> str:
        key = heading_key(self.one("kind"))
        if not key:
            return ""
        if kind := key if key in kinds.KINDS else KINDS.english.get(key) or KINDS.meaning(key):
            return kind
        if OTHER_KINDS.search(key) or UNPLAYABLE_KINDS.meaning(key):
            raise Unsupported(_("Its kind is {kind}.").format(kind=quoted(self.one("kind"))))
        cause = _("The kind {kind} is not known.").format(kind=quoted(key))
        names = ", ".join(KINDS.called(each.name) for each in kinds.in_order())
        advice = _("Leave it blank, or use one of these: {kinds}.").format(kinds=names)
        raise Mistake(f"{cause} {suggestion(key, KINDS.english) or advice}")

    def _yes_or_no(self, role: str) -> bool:
        try:
            return bool(self.one(role)) and as_yes_or_no(self.one(role), YES_OR_NO | {"exact": True})
        except CellError as error:
            raise Mistake(located(HEADINGS.called(role).removeprefix("is_"), error)) from error

    def _other_choice(self, text: str, kind: str, right: list[str]) -> str:
        """The opposite of a lone true or false answer. With no kind, a one-word question is taken to be vocabulary."""
        answers = list(filter(None, right))
        if len(answers) == 1 and kind == CHOICE:
            return true_false.opposite(answers[0], self.pairs.of_any_language)
        if len(answers) == 1 and not kind and self.headings.language != ENGLISH and " " in text:
            return true_false.opposite(answers[0], self.pairs.own)
        return ""

    def _by_position(self, text: str, kind: str) -> dict[str, Any]:
        options, named = self.all("option"), [each for each in self.all("right") if each]
        is_typed = (
            kind in (TYPED, NUMBER)
            or "typing" in self._unheaded().values()
            or fold(self.one("typing")) not in ("", "no")
        )
        if not any(options) and named and not _is_template(self.headings):
            return {"right": named, "wrong": []}
        if not named and not is_typed:
            raise Mistake(_("It does not say which answer is right."))
        positions = {at for each in named for at in _positions(each, options, _is_template(self.headings), self.pairs)}
        right = [options[at] for at in sorted(positions)]
        if is_typed:
            return {"right": right or options, "wrong": []}
        return in_order(text, options, positions, is_several=kind == SEVERAL)


def _is_template(headings: Headings) -> bool:
    """Whether this is Kahoot's or Blooket's template, where a right answer of 2 always means the second choice."""
    return "answer(s)" in fold(start_of(headings.row.cells[headings.columns["right"][0]]))


def _positions(named: str, options: list[str], is_template: bool, pairs: true_false.PairsOfFile) -> set[int]:
    by_text = {at for at, each in enumerate(options) if each == named}
    alike = {at for at, each in enumerate(options) if each.upper() == named.upper()}
    if alike and not by_text and true_false.opposite(named, pairs.of_any_language):  # spreadsheets write TRUE and FALSE
        by_text = alike
    # Where a comma is the decimal mark, a spreadsheet takes 1,4 for a number, and stores 1.4.
    marks = re.split(r"(?:[\s,;.&+/]|and)+", re.sub(r"\.0+$", "", fold(named)).strip(".,; "))
    if len(marks) > 2 and not MARK.fullmatch(marks[-2]) and AND.meaning(marks[-2]):
        del marks[-2]
    if not all(map(MARK.fullmatch, marks)):
        if by_text and not (is_template and named.isdecimal()):
            return by_text
        if LETTER_THEN_TEXT.match(named):
            return set(read_answer(named, options).positions)
        raise Mistake(
            _("{text} does not say which answer is right. Give its position, such as 2.").format(text=quoted(named))
        )
    positions = {int(mark) - 1 if mark.isdecimal() else ord(mark) - ord("a") for mark in marks}
    blank = [at for at in positions if not "".join(options[at : at + 1])]
    if by_text and by_text != positions and not (is_template and marks[0].isdecimal()):
        if blank:
            return by_text
        # Translators: the headings must be among those listed for “right answer…” and “wrong answer…”.
        cause = _("{text} could be a position or the answer itself. Head the answers “right” and “wrong” instead.")
        raise Mistake(cause.format(text=quoted(named)))
    if blank:
        raise Mistake(
            _("The right answer is said to be number {number}, which is blank.").format(number=min(blank) + 1)
        )
    return positions


def refuse_doubtful_points(values: list[str]) -> None:
    """Rejects ambiguous numbers. Sheets with semicolons come from countries where 1.250 often means 1250."""
    for value in values:
        if len(set(numbers.readings(value).values())) > 1:
            raise Mistake(told(no_number(value)))
