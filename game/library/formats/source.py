"""A file or a paste, split in each of the ways that the readers need."""

import re
from functools import cached_property
from xml.etree.ElementTree import Element

from django.utils.translation import gettext as _

from game.files.cells import BECAME_A_DATE, SPREADSHEET_DATE, Broken, Cell, escape
from game.files.delimited import read_delimited
from game.files.encodings import decode
from game.files.grid import Grid, SheetError, filled_rows
from game.files.uploads import is_workbook
from game.files.workbook import is_zipped, read_workbook
from game.i18n import formats
from game.library.formats import other_files, xml_files
from game.library.formats.headings import Headings, find_headings
from game.library.formats.text.markdown import Emphasis

MOST_LINES = 200_000
LONGEST_LINE = 100_000
LIKELIEST_FIRST = "\t;|,"  # the comma is last, because ordinary sentences have commas
FENCE = re.compile(r"\s*```\s*(csv|tsv|te?xt|plaintext|markdown|md|gift|aiken)?\s*", re.IGNORECASE)
PART_OF_A_QUIZ = re.compile(r"[\s*-]*\(?(\d{1,3}|[A-Da-d])[.)]")
WORD_FILE = re.compile(r"word/document\d?\.xml")
XML_ENDINGS = (".xml", ".qti", ".dat")
ROOT, ROOT_WITHIN = re.compile(r"(?:^|[>\ufeff¿])\s*<(quiz|(\w+:)?questestinterop)[\s>]", re.MULTILINE), 5000
HOLDS_QUESTIONS = re.compile(r"<question\s|<(\w+:)?questestinterop|<quiz>")
QUIZ = re.compile(r"<quiz>.*</quiz>", re.DOTALL)
MOST_AROUND_A_FENCE = 12  # lines


class Source:
    def __init__(self, data: bytes | str, encoding: str = "", separator: str = "") -> None:
        """`separator` is what the teacher says that cards are split at."""
        self.separator, self.encoding, self.is_unicode = separator, "", True
        self.sheets: list[Grid] = []
        self.lines: list[str] = []
        self.text = ""
        self.outside: list[tuple[int, str]] = []  # the numbered lines round a chatbot's block of code
        self.emphases: dict[int, list[Emphasis]] = {}  # by line, for a text that does not show them itself
        self.documents: dict[str, Element] = {}  # of XML, by path
        self.files = other_files.unzipped(data)
        self.word_file = next((path for path in self.files if WORD_FILE.fullmatch(path)), "")
        self.has_floating_pictures = False
        if self.word_file:
            return
        for path, content in self.files.items():
            if path.lower().endswith(XML_ENDINGS) and _is_a_quiz(content.decode("latin-1")):
                self._take_xml(path, self._decoded(content, encoding))
        if not self.documents:
            self._take(other_files.question_file_in(self.files) if self.files else data, encoding)

    def _take(self, data: bytes | str, encoding: str) -> None:
        other_files.refuse_unreadable(data)
        if isinstance(data, bytes) and is_zipped(data) and is_workbook(data):
            self.sheets, self.has_floating_pictures = read_workbook(data, as_shown=True), b"xl/media/" in data
        elif _is_a_quiz(text := self._decoded(data, encoding)):
            self._take_xml("", text)
        else:
            other_files.refuse_markup(data)
            self.take_text(text)

    def _decoded(self, data: bytes | str, encoding: str) -> str:
        text, self.encoding, self.is_unicode = decode(data, encoding)
        return text

    def _take_xml(self, path: str, text: str) -> None:
        """A chatbot puts its remarks round the document."""
        if (quiz := QUIZ.search(text)) and "```" in text[: quiz.start()]:
            text = "\n" * text.count("\n", 0, quiz.start()) + quiz[0]
        self.documents[path] = xml_files.parse(text)

    def take_text(self, text: str) -> None:
        self.lines = _lines_of(text)
        self._keep_the_fenced_block()
        self.text = "\n".join(self.lines)

    def _keep_the_fenced_block(self) -> None:
        """Blanks the lines round it, so that those inside keep their numbers."""
        fences = [at for at, line in enumerate(self.lines) if "```" in line]
        if len(fences) != 2 or not all(FENCE.fullmatch(self.lines[at]) for at in fences):
            return
        inside = range(fences[0] + 1, fences[1])
        outside = [(at + 1, line) for at, line in enumerate(self.lines) if line.strip() and at not in inside]
        is_data = re.search("(?i)csv|tsv|gift|aiken", self.lines[fences[0]])
        if len(outside) <= MOST_AROUND_A_FENCE and (is_data or not any(PART_OF_A_QUIZ.match(e) for _at, e in outside)):
            self.outside = [(number, line) for number, line in outside if "```" not in line]
            self.lines = [line if at in inside else "" for at, line in enumerate(self.lines)]

    @property
    def name(self) -> str:
        return _("text in {encoding}").format(encoding=self.encoding)

    @cached_property
    def grids(self) -> list[Grid]:
        """A workbook's sheets, or a text split at each separator that it may use."""
        if not self.lines:
            return self.sheets
        grids = read_delimited(self.text, self.encoding, as_shown=True)
        return sorted(grids, key=lambda grid: LIKELIEST_FIRST.find(grid.delimiter))

    @cached_property
    def tables(self) -> list[Headings]:
        """Every sheet that has headings, or the best way to split a text that has them."""
        tables = list(filter(None, map(find_headings, self.grids)))
        return [max(tables, key=Headings.known)] if tables and self.lines else tables

    @cached_property
    def cards(self) -> Grid:
        """The sheet, or the way to split a text, that is most like cards with two sides."""
        grids = self.grids
        if "\t" in self.text:
            rows = filled_rows([_side(side.strip()) for side in line.rstrip("\t").split("\t")] for line in self.lines)
            if not all(re.fullmatch('".*"|', str(cell)) for row in rows for cell in row.cells):  # as a program quotes
                grids = [Grid(rows, self.name, delimiter="\t"), *grids]
        # Tabs are never accidental, so prefer them to commas even if a few lines are broken.
        return max(
            grids,
            key=lambda each: (share := share_of_pairs(each)) + (each.delimiter == "\t" and share >= 0.5),
            default=Grid([], ""),
        )


def _is_a_quiz(text: str) -> bool:
    """In XML. Canvas has a `quiz` too, which holds only settings."""
    return bool(ROOT.search(text[:ROOT_WITHIN]) and HOLDS_QUESTIONS.search(text))


def share_of_pairs(grid: Grid) -> float:
    return sum(len(row.filled()) == 2 for row in grid.rows) / len(grid.rows) if grid.rows and not grid.fault else 0


def _side(text: str) -> Cell:
    """Quizlet never quotes, so punctuation is kept. The text may be from Excel, so check for unwanted dates."""
    if SPREADSHEET_DATE.match(text.removeprefix("'")):
        return text if text.startswith("'") else Broken(_(BECAME_A_DATE))
    return escape(text)


def _lines_of(text: str) -> list[str]:
    lines = re.split(r"\r\n|\r|\n", text, maxsplit=MOST_LINES)
    if len(lines) > MOST_LINES:
        raise SheetError(_("It has more than {most} lines. Split it.").format(most=formats.number(MOST_LINES)))
    for number, line in enumerate(lines, 1):
        if len(line) > LONGEST_LINE:
            raise SheetError(_("Line {number} is far too long to be a question.").format(number=number))
    return lines
