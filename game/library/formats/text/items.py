"""Gathers a text's lines into items: a question with its choices, answer and explanation, or lines yet to be placed."""

import re
from dataclasses import dataclass, field, replace
from itertools import pairwise

from game.library.formats.text import labels
from game.library.formats.text.answers import split_reason
from game.library.formats.text.lines import Kind, Line
from game.library.formats.true_false import truth_of

POINTER = re.compile(r"(?:[→⇒➜➔➡👉✅✔✓☑❌✗✘↳]\ufe0f?|-+>|=>)\s*")
LETTER_AND_REASON = labels.words(rf"(?:{labels.ANSWER_WORDS})~(?=[a-h]\b)")
LABELLED = (Kind.ANSWER, Kind.EXPLANATION, Kind.DETAIL)
OTHER_NUMBER = re.compile(r"(?:[IVX]{1,4}|[a-z])[.)]\s+|[❓❔]\s*")


@dataclass(slots=True)
class Item:
    stem: list[Line]
    section: str = ""  # the heading above it
    choices: list[Line] = field(default_factory=list)
    answer: Line | None = None
    wrong: list[Line] = field(default_factory=list)  # lines that list wrong answers
    explanation: list[Line] = field(default_factory=list)
    fault: str = ""
    is_card: bool = False  # its answer is the back of a card, and so is taken whole
    is_true_or_false: bool = False
    split_from: Line | None = None

    @property
    def head(self) -> Line:
        return self.stem[0]

    def lines(self) -> list[Line]:
        """Those of a card are given whole, as they were before it was split."""
        if self.split_from:
            return [*self.stem[:-1], self.split_from]
        return [*self.stem, *self.choices, *filter(None, [self.answer]), *self.wrong, *self.explanation]

    @property
    def is_open(self) -> bool:
        """Whether it is only a line or two so far, which may yet be a card or a remark."""
        return not (self.choices or self.answer or self.fault)


def gather(lines: list[Line], has_labels: bool) -> tuple[list[Item], list[Line]]:
    """Returns the items, and the lines among them that are no part of a question."""
    gatherer = _Gatherer()
    for line, below in pairwise([*lines, Line.of(0, "")]):
        gatherer.take(gatherer.in_context(line, below) if has_labels else line)
    gatherer.close()
    for item in gatherer.items:
        gatherer.details += _take_title_off(item)
    numbered = [
        (item, found) for item in gatherer.items if item.choices and (found := OTHER_NUMBER.match(item.head.text))
    ]
    for item, number in numbered if len(numbered) > 1 else ():  # one alone may be “I. Newton”
        item.head.text = item.head.text[number.end() :]
    return gatherer.items, gatherer.details


class _Gatherer:
    def __init__(self) -> None:
        self.items: list[Item] = []
        self.item: Item | None = None  # the question that later lines may belong to
        self.waiting: list[Line] = []  # bare lines, which the next line of another kind will explain
        self.details: list[Line] = []  # lines of no use, such as “Difficulty: easy”
        self.section = ""

    def take(self, line: Line) -> None:
        item = self.item
        if line.kind in (Kind.BARE, Kind.CODE):
            if item and item.answer and not item.answer.text and not self.waiting:
                item.answer = line  # “Answer:” stood alone
            elif line.text:
                self.waiting.append(line)
        elif line.kind is Kind.START:
            self._start(line)
        elif line.kind is Kind.CHOICE:
            self._choice(line)
        elif line.kind is Kind.ANSWER:
            self._answer(line)
        elif line.kind is Kind.EXPLANATION:
            self._explanation(line)
        elif line.kind is Kind.WRONG and item and item.answer and not item.choices:
            item.wrong.append(line)
        elif line.kind in (Kind.DETAIL, Kind.WRONG):
            self.details.append(line)
        else:
            self.close()
            self.section = line.whole if line.kind is Kind.HEADING else self.section
            self.items.append(Item([line], self.section))

    def in_context(self, line: Line, below: Line) -> Line:
        """The line, as the lines round it show it to be."""
        item, above = self.item, self.waiting[-1] if self.waiting else None
        if below.kind is Kind.CHOICE and line.kind in LABELLED and not (above or (item and item.is_open)):
            return replace(line, kind=Kind.BARE, text=line.whole)  # “Solution: 5 g of salt…” begins a question
        needs_answer = bool(item and not (item.answer and item.answer.text))
        if line.kind is Kind.HEADING and item and item.is_open and not item.head.text and len(item.stem) == 1:
            return replace(line, kind=Kind.DETAIL if labels.KIND.match(line.text) else Kind.BARE)
        if line.kind is Kind.BARE and (needs_answer or above):
            is_like_the_last = item and item.answer and labels.SHORT_ANSWER.match(line.text)
            is_wanted = needs_answer or is_like_the_last or (above and labels.asks(above.text))
            answer = _after_short_label(line, item)
            if answer and (is_wanted or truth_of(split_reason(answer)[0]) is not None):
                return replace(line, kind=Kind.ANSWER, text=answer)
        if line.kind is Kind.ANSWER and not (needs_answer or above):
            return replace(line, kind=Kind.EXPLANATION) if item else replace(line, kind=Kind.BARE, text=line.whole)
        return line

    def _start(self, line: Line) -> None:
        item = self.item
        if item and item.is_open and not self.waiting and len(item.stem) == 1:
            if line.ordinal is None and item.head.ordinal and not labels.asks(item.head.text):
                self.details += [item.head] if item.head.text else []  # “Card 1”, and then “Front: …”
                item.stem = [replace(line, ordinal=item.head.ordinal)]
                return
            if line.ordinal == 1 and (item.head.style == "exercise" or item.head.is_heading):
                item.stem, self.section = [replace(item.head, kind=Kind.HEADING, ordinal=None)], item.head.whole
        self.close()
        self.item = Item([line], self.section)
        self.items.append(self.item)

    def _choice(self, line: Line) -> None:
        item = self.item
        if not (item and item.choices and line.ordinal):
            item = self._asking(line)
        item.choices.append(line)

    def _answer(self, line: Line) -> None:
        item = self.item
        is_unanswered = item and (not item.answer.text if item.answer else item.choices)
        if item and is_unanswered and not any(labels.asks(each.text) for each in self.waiting):
            self._settle(item, False)
        else:
            item = self._asking(line)
        item.answer = line

    def _explanation(self, line: Line) -> None:
        is_unlabelled = self.item.is_open if self.item and self.waiting else False
        if is_unlabelled or (len(self.waiting) > 1 and labels.asks(self.waiting[-2].text)):
            self._answer(self.waiting.pop())  # a question, its answer with no label, and then this
        if self.item:
            self._settle(self.item, False)
        (self.item.explanation if self.item else self.details).append(line)

    def _asking(self, below: Line) -> Item:
        """The item whose question is just above `below`."""
        item = self.item
        if item and item.is_open and not item.explanation:
            self._settle(item, True)
            return item
        start = _start_of_question(self.waiting, item)
        stem, self.waiting = self.waiting[start:], self.waiting[:start]
        if not stem and self.items and self.items[-1].head.kind is Kind.HEADING:
            stem = [replace(self.items.pop().head, kind=Kind.BARE)]
        self.close()
        self.item = Item(stem or [Line(below.number, "", "")], self.section)
        self.items.append(self.item)
        return self.item

    def _settle(self, item: Item, are_its_question: bool) -> None:
        """Gives the item the lines that wait, since a line of its own follows them."""
        if are_its_question:
            item.stem += self.waiting
        else:
            self.details += self.waiting[_run_on(item, self.waiting) :]
        self.waiting = []

    def close(self) -> None:
        waiting = self.waiting[_run_on(self.item, self.waiting) :] if self.item else self.waiting
        self.items += [Item([line], self.section) for line in waiting]
        self.item, self.waiting = None, []


def _run_on(item: Item, lines: list[Line]) -> int:
    """Adds the lines that go on from the item's last one, and returns how many they were."""
    for count, line in enumerate(lines):
        has_begun = any(each.text for each in item.explanation or item.stem)
        if (line.follows_gap and has_begun) or labels.is_chatter(line.text):
            return count
        if item.explanation or (item.answer and _explains(line)):
            item.explanation.append(line)
        elif item.choices and not item.answer and _wraps(item.choices[-1], line, item.choices[0].text.endswith(".")):
            item.choices[-1].run_on(line.text)
        elif item.is_open and (not has_begun or line.kind is Kind.CODE):
            item.stem.append(line)
        else:
            return count
    return len(lines)


def _explains(line: Line) -> bool:
    """A sentence directly below an answer."""
    return line.text.rstrip(")").endswith((".", "!")) and line.text.count(" ") > 2


def _wraps(above: Line, line: Line, needs_full_stop: bool = False) -> bool:
    is_unfinished = len(above.text) > 30 and not above.text.endswith((".", "?", ":", "!"))
    return is_unfinished and (line.text[0].islower() or (needs_full_stop and line.text.endswith(".")))


def _after_short_label(line: Line, item: Item | None) -> str:
    """“A: …”, and a line that begins with an arrow, are answers only below a question."""
    is_labelled = item and item.head.style in ("labelled", "named")
    label = labels.SHORT_ANSWER.match(line.text) or POINTER.match(line.text)
    label = label or (re.match(r"[AR]\d{0,3}[.)]\s+", line.text) if is_labelled else None)
    label = label or (LETTER_AND_REASON.match(line.text) if item and item.choices else None)
    text = line.text[label.end() :] if label else ""
    return "" if labels.is_chatter(text) and line.follows_gap else labels.after_answer_label(text) or text


def _take_title_off(item: Item) -> list[Line]:
    """In “Question 1: Planets”, with the question on the next line, the first line is only a title."""
    head, *rest = item.stem
    is_name = (head.is_heading or head.is_bold()) and head.text[-1:].isalpha() and head.text.count(" ") < 4
    if not (rest and head.kind is Kind.START and (not head.text or is_name or labels.KIND.match(head.text))):
        return []
    item.stem = [replace(rest[0], number=head.number, kind=Kind.START, ordinal=head.ordinal), *rest[1:]]
    return [head] if head.text else []


def _start_of_question(lines: list[Line], before: Item | None) -> int:
    """Where a question with no number begins, among the bare lines above its choices or its answer."""
    asking = [at for at, line in enumerate(lines[-12:], max(0, len(lines) - 12)) if labels.asks(line.text)]
    start = asking[-1] if asking else len(lines) - 1
    while start > 0 and not lines[start].follows_gap:
        above = lines[start - 1]
        is_title = not above.text.endswith((".", ":", ",", "?", '"', "”", "»")) and above.kind is not Kind.CODE
        is_other = labels.is_chatter(above.text) or (not lines[0].follows_gap and _may_explain(before, above))
        if not _wraps(above, lines[start]) and (
            is_title or is_other or (above.text.endswith(":") and not before and start == 1)
        ):
            break
        start -= 1
    return max(start, 0)


def _may_explain(item: Item | None, line: Line) -> bool:
    """Whether the line could belong to the question before, whose answer it would then give away."""
    return bool(
        item and (item.explanation or any(c.text.lower() in line.text.lower() for c in item.choices if c.text[2:]))
    )
