"""One line of a text, without its decoration."""

import re
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from game.library.formats.parsed import Place
from game.library.formats.text.markdown import Emphasis

PICTOGRAPHS = re.compile(r"(?:[\u2190-\u21ff\u2300-\u23ff\u25a0-\u2bff\U0001f000-\U0001faff\ufe0f\u200d]\s*)+")
LONGEST_ROW = 3000  # characters, of a line that is split into choices or cards


class Kind(Enum):
    BARE = auto()
    HEADING = auto()
    START = auto()  # of a question, with a number or a label
    CHOICE = auto()
    ANSWER = auto()
    WRONG = auto()  # a list of wrong answers
    EXPLANATION = auto()
    DETAIL = auto()
    KEY = auto()  # the heading of a list of answers
    CODE = auto()
    ROW = auto()  # of a Markdown table


@dataclass(slots=True)
class Line:
    number: int
    whole: str  # without Markdown, but with any number or label
    text: str  # without those too. It is the end of `whole`
    emphases: list[Emphasis] = field(default_factory=list)  # in `whole`
    kind: Kind = Kind.BARE
    follows_gap: bool = False
    indent: int = 0
    is_bulleted: bool = False
    is_heading: bool = False
    ordinal: int | None = None  # a question's number, or a choice's position
    style: str = ""  # of its number or label: a group of `labels.NUMBER`, "labelled", "exercise" or "options"
    is_ticked: bool = False

    @classmethod
    def of(cls, number: int, text: str) -> "Line":
        return cls(number, text, text)

    @property
    def place(self) -> Place:
        return Place(self.number, is_line=True)

    def spans(self) -> list[Emphasis]:
        """The emphases, as positions in `text`."""
        if not self.emphases:
            return []
        offset = len(self.whole) - len(self.text)
        return [Emphasis(mark, start - offset, end - offset) for mark, start, end in self.emphases if end > offset]

    def is_bold(self) -> bool:
        """Whether all of `text` is bold or underlined."""
        length = len(self.text.rstrip("."))
        return bool(self.emphases) and any(
            each.mark in ("**", "_") and each.start <= 0 and length <= each.end for each in self.spans()
        )

    def has(self, mark: str) -> bool:
        """Whether any of `text` has the mark."""
        return any(each.mark == mark and each.start < len(self.text) and each.end > 0 for each in self.spans())

    def before(self, end: int) -> "Line":
        return replace(self, whole=self.whole[: len(self.whole) - len(self.text) + end], text=self.text[:end])

    def part(self, start: int, end: int | None = None) -> "Line":
        """A bare line that holds a part of `text`."""
        text = self.text[start:end]
        return Line(self.number, text, text, [Emphasis(mark, a - start, b - start) for mark, a, b in self.spans()])

    def run_on(self, text: str) -> None:
        self.whole, self.text = f"{self.whole} {text}", f"{self.text} {text}"
