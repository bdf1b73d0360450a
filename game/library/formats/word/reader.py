"""Reads a Word file as loose text. Its pictures and tables of figures are set aside, and then given to questions."""

import re
from bisect import bisect_right
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from game.files.grid import Grid, Row
from game.library.formats import loose_text
from game.library.formats.column_names import are_headings
from game.library.formats.headings import find_headings
from game.library.formats.parsed import ParsedFile, ParsedQuestion, Place, Remark
from game.library.formats.source import Source
from game.library.formats.text import labels
from game.library.formats.text.lettering import LETTER, LETTERS
from game.library.formats.text.markdown import AT_THE_LETTER, Emphasis
from game.library.formats.text.questions import NO_ANSWER
from game.library.formats.word import layouts
from game.library.formats.word.blocks import Table, Text, blocks_of, joined, plain
from game.questions.asked import MATCH
from game.questions.kinds.match import pair
from game.text import outside_maths

PICTURES = "\U000f0000-\U000ffffd"
AT_THE_EDGES = re.compile(rf"([\s{PICTURES}]*+)(.*?)((?<![\s{PICTURES}])[\s{PICTURES}]*|)", re.DOTALL)
MARKED_LETTER = re.compile(r"(?<!\S)\(?([A-Ha-h])[.)]\s*(?=\S)")
CARD_SIGN = re.compile(r"^[-–—=:→]|[-–—=→]$")


class Aside(NamedTuple):
    """A picture or a table that belongs to a question."""

    line: int  # a line of that question, or else the last line before it
    text: str
    is_for_the_next: bool


def sureness(source: Source) -> int:
    return 100 * bool(source.word_file)


def read(source: Source) -> ParsedFile:
    if not source.word_file:
        return ParsedFile()
    blocks, pictures = blocks_of(source.files, source.word_file)
    layout = _Layout(blocks)
    source.take_text("\n".join("# " * each.is_heading + each.words for each in layout.lines))
    source.emphases = {number: _emphases(each) for number, each in enumerate(layout.lines, 1) if any(each.looks)}
    parsed = loose_text.read(source)
    parsed.source = _("a Word document")
    for remarks in (parsed.mistakes, parsed.unsupported):  # Word shows no numbers for its lines
        remarks[:] = [each._replace(place=each.place._replace(title=_start_of(each))) for each in remarks]
    if parsed.found:  # a worksheet may mix in questions for pupils to write about
        unanswered = [each for each in parsed.mistakes if each.text == _(NO_ANSWER)]
        parsed.mistakes = [each for each in parsed.mistakes if each.text != _(NO_ANSWER)]
        parsed.unsupported += unanswered
    for lines, instruction in layout.matchings:
        _join_pairs(lines, instruction, parsed)
    for line, title in layout.unanswered:
        cause = _("It is a matching exercise, and which things go together cannot be told.")
        parsed.unsupported.append(Remark(Place(line, is_line=True, title=title), cause))
    _give_out(layout.asides, pictures, parsed)
    return parsed


def _join_pairs(lines: range, instruction: str, parsed: ParsedFile) -> None:
    """Each left side was read as a question of its own, so that a key could name it by its number."""
    own = [each for each in parsed.found if each.place.number in lines and len(each.values["right"]) == 1]
    if len(own) > 1:
        used = {each.values["right"][0] for each in own}
        right = [pair(each.values["text"], each.values["right"][0]) for each in own]
        spare = [each for each in own[0].values["wrong"] if each not in used]
        values = {"kind": MATCH, "text": instruction or _("Match pairs"), "right": right, "wrong": spare}
        parsed.found[parsed.found.index(own[0])] = own[0]._replace(values=values)
        parsed.found = [each for each in parsed.found if each not in own]


def _start_of(remark: Remark) -> str:
    return re.sub(f"[{PICTURES}]", "", remark.draft.values["text"][:100]) if remark.draft else ""


def _emphases(line: Text) -> list[Emphasis]:
    """Some teachers mark only the right choice's letter. That is noted on the first character after it."""
    letters = MARKED_LETTER.finditer(line.words)
    found = line.emphases() + [
        Emphasis(AT_THE_LETTER + mark, each.end(), each.end() + 1)
        for each in letters
        for mark in line.looks[each.start(1)]
    ]
    shift = 2 * line.is_heading
    return [Emphasis(mark, start + shift, end + shift) for mark, start, end in found]


def _is_numbered(words: str) -> bool:
    found = labels.NUMBER.match(words)
    return bool(found and not found["weak"])


class _Layout:
    def __init__(self, blocks: list[Text | Table]) -> None:
        self.lines: list[Text] = []
        self.asides: list[Aside] = []
        self.matchings: list[tuple[range, str]] = []  # each one's lines, and its instruction
        self.unanswered: list[tuple[int, str]] = []  # the line and title of each that cannot be read
        self.is_asking = False  # whether the last lines are a question that has no choices or answer yet
        self.is_in_the_key = False
        texts = [each.words for each in blocks if isinstance(each, Text)]
        self.is_a_quiz = sum(bool(LETTER.match(each) or labels.ANSWER.match(each)) for each in texts) > 1
        for block in layouts.with_columns_as_tables(blocks):
            if isinstance(block, Text):
                self._line(block)
            else:
                self._table([row for row in block if any(line.words for cell in row for line in cell)])

    def _line(self, line: Text) -> None:
        statement, answer = layouts.true_or_false(line) or (line, None)
        if answer is not None and (self.is_asking or " " in statement.words) and not LETTER.match(line.words):
            for each in filter(lambda text: text.words, (statement, plain(answer and f"Answer: {answer}"))):
                self._words(each)
        else:
            self._words(line)

    def _words(self, line: Text) -> None:
        before, words, after = AT_THE_EDGES.fullmatch(line.words).groups()  # type: ignore[union-attr]
        if not words and line.words and self.lines and LETTER.fullmatch(self.lines[-1].words):
            self.lines[-1] += plain(" ") + line  # a choice's letter, with its picture below
            return
        if words:
            self.is_in_the_key = bool(labels.KEY.fullmatch(words)) or (self.is_in_the_key and not labels.asks(words))
        if LETTER.match(words) or labels.ANSWER.match(words) or labels.EXPLANATION.match(words):
            line, before, after = line.cut(len(before)) + plain(before.strip()), "", ""
            self.is_asking = False
        elif CARD_SIGN.search(words) and not self.is_a_quiz:
            before = after = ""
        elif words:
            self.is_asking = (self.is_asking or _is_numbered(words) or labels.asks(words)) and not self.is_in_the_key
        if words or not line.words:
            self.lines.append(line.cut(len(before), len(line.words) - len(after)))
        for picture in "".join((before + after).split()):
            self.asides.append(Aside(len(self.lines), picture, not self.is_asking))

    def _table(self, table: Table) -> None:
        rows = [list(map(joined, row)) for row in table]
        if not rows:
            return
        headings = find_headings(Grid([Row(1, [cell.words for cell in rows[0]])], ""))
        lines = [line.words for row in table for cell in row for line in cell]
        above = next((each.words for each in self.lines[:-3:-1] if each.words), "")
        instruction = above if layouts.ASKS_TO_MATCH.search(above) and not LETTER.match(above) else ""
        if self.is_in_the_key and layouts.is_a_grid_of_answers(rows):
            self._as_lines(table)
        elif not self.is_in_the_key and (matching := layouts.matching_in(rows)):
            self._as_matching(matching, instruction)
        elif self.is_asking and (choices := layouts.ticked_choices(rows)):
            for choice in choices:
                self._line(choice)
        elif headings and "right" not in headings.columns:
            self._with_letters(rows[1:], headings.columns["text"][0], headings.columns["option"])
        elif not headings and layouts.are_true_or_false(rows):
            for *_number, statement, answer in rows[1:]:
                asked, _marked = layouts.true_or_false(statement + plain(" ") + rows[0][-1]) or (statement, "")
                self.lines += map(plain, ["", f"Q: {asked.words}", f"Answer: {answer.words}"])
        elif headings or self.is_in_the_key:
            self._as_rows(rows, has_headings=True)
        elif max(map(len, rows)) == 1 or _holds_choices(lines, rows):
            self._as_lines(table)
        elif instruction and not self.is_asking:  # its rows are probably not the pairs
            self.unanswered.append((len(self.lines), instruction))
        elif self.is_a_quiz or (self.is_asking and max(map(len, rows)) > 2):
            self.asides.append(Aside(len(self.lines), "\n".join(map(_row, rows)), not self.is_asking))
        else:
            self._as_rows(rows, are_headings([cell.words for cell in rows[0]]) or max(map(len, rows)) > 2)

    def _as_rows(self, rows: list[list[Text]], has_headings: bool) -> None:
        written = list(map(_row, rows))
        self.lines += map(plain, ["", written[0], *["| --- | --- |"] * has_headings, *written[1:], ""])
        self.is_asking = False

    def _as_lines(self, table: Table) -> None:
        """A table that only lays a quiz out."""
        for cell in layouts.cells_in_order(table):
            for line in cell:
                self._line(line)

    def _as_matching(self, matching: layouts.Matching, instruction: str) -> None:
        if len(matching.rights) > len(LETTERS):
            self.unanswered.append((len(self.lines), instruction))
            return
        if instruction and self.lines[-1].words == instruction:
            self.lines.pop()  # it is the question's text
        start = len(self.lines) + 1
        for number, (left, letter) in enumerate(matching.lefts, 1):
            numbered = left.words if _is_numbered(left.words) else f"{number}. {left.words}"
            lines = [numbered, *(each.words for each in matching.rights), *[f"Answer: {letter}"] * bool(letter)]
            self.lines += map(plain, lines)
        self.matchings.append((range(start, len(self.lines) + 1), re.sub(r"^\d+[.)]\s+", "", instruction)))
        self.is_asking = False

    def _with_letters(self, rows: list[list[Text]], question: int, options: list[int]) -> None:
        """A question in each row, whose right choice is marked by how it looks."""
        for number, row in enumerate((each for each in rows if len(each) > question), 1):
            self._line(plain(f"{number}. ") + row[question])
            for letter, at in zip(LETTERS.upper(), options, strict=False):
                if at < len(row) and row[at].words:
                    self._line(plain(f"{letter}) ") + row[at])


def _holds_choices(lines: list[str], rows: list[list[Text]]) -> bool:
    lettered = {found["letter"].lower() for found in map(LETTER.match, lines) if found}
    is_question = any(_is_numbered(each) and labels.asks(each) for each in lines)
    firsts = [row[0].words.lower() for row in rows if len(row) == 2]
    return {"a", "b"} <= lettered or is_question or firsts[:2] == ["a", "b"] or (len(rows) == 1 and "c" in lettered)


def _row(cells: list[Text]) -> str:
    words = (outside_maths(cell.words, lambda piece: piece.replace("|", "∣")) for cell in cells)
    return "| " + " | ".join(words) + " |"


def _give_out(asides: list[Aside], pictures: dict[str, str], parsed: ParsedFile) -> None:
    """Adds each aside to its question, and turns each picture's character into its link."""
    drafts = [each.draft for each in (*parsed.mistakes, *parsed.unsupported) if each.draft]
    questions: list[ParsedQuestion] = sorted([*parsed.found, *drafts], key=lambda each: each.place.number)
    starts, links = [each.place.number for each in questions], str.maketrans(pictures)
    for line, text, is_for_the_next in asides:
        if 0 <= (at := bisect_right(starts, line) - 1 + is_for_the_next) < len(questions):
            questions[at].values["text"] += f"\n{text}"
        else:
            parsed.leave(Place(line, is_line=True), text, _("It is a picture or a table that belongs to no question."))

    def linked(value: Any) -> Any:
        if isinstance(value, list):
            return list(map(linked, value))
        return value.translate(links) if isinstance(value, str) else value

    for question in questions:
        question.values.update({name: linked(value) for name, value in question.values.items()})
    parsed.unused = [each._replace(text=re.sub(f"[{PICTURES}]", "🖼", each.text)) for each in parsed.unused]
