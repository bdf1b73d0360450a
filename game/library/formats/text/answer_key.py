"""A list of answers that follows the questions, and whose numbers may begin again in each section."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import NamedTuple, TypeVar

from django.utils.translation import gettext as _

from game.library.formats.text import labels
from game.library.formats.text.items import Item
from game.library.formats.text.lettering import LETTERS
from game.library.formats.text.lines import Kind, Line
from game.library.formats.text.text_tables import cells_of

LABEL = r"(?:(?:Q|[AR](?=\d)|[Zz]u|Question|Frage|Pregunta|Aufgabe|No\.?|\#)\ ?)?"
ENTRY = re.compile(
    rf"""(?<![^\s,;|/·•]){LABEL}\(?(\d{{1,4}})
        (?:\.-|\.?\)|\.(?!\d)|\ ?(?:[:=→]|->|[-–—](?!\d))|\t|\ ?(?=[a-hA-HTVRW]\)?(?:[\s,;.|]|$)))\s*""",
    re.VERBOSE,
)
LETTERED_ENTRY = re.compile(r"(?<![^\s,;|])\(?([a-j])[.)]\s*")
LETTER_ALONE = re.compile(r"\(?[a-hA-H]\)?\.?")
BEGINS_WITH_A_LETTER = re.compile(r"\(?[a-hA-H]([.)]|$| [-–—(])")
MOST_SKIPPED = 2  # lines that are no entries, after which the key has ended
MOST_PARTS = 200  # of one line


class Entry(NamedTuple):
    ordinal: int | None
    answer: Line
    section: str
    explanation: list[Line]
    question: Line | None = None  # if the key repeats it


T = TypeVar("T", Item, Entry)


class Key(NamedTuple):
    heading: Line
    entries: list[Entry]
    unused: list[Line]


def split_off_keys(lines: list[Line]) -> Iterator[tuple[list[Line], Key | None]]:
    """Each stretch of questions, with the key that follows it."""
    start = at = last = 0
    while at < len(lines):
        line = lines[at]
        if at > start and _begins_a_key(lines, at, last):
            key, end = _read(lines, at)
            if key.entries:
                yield lines[start:at], key
                start, at, last = end, end, 0
                continue
        if line.kind is Kind.KEY:
            kind = Kind.BARE if labels.after_answer_label(line.whole) is None or not line.text else Kind.ANSWER
            lines[at] = replace(line, kind=kind, text=line.text if kind is Kind.ANSWER else line.whole)
        last, at = (line.kind is Kind.START and line.ordinal) or last, at + 1
    yield lines[start:], None


def _begins_a_key(lines: list[Line], at: int, last: int) -> bool:
    line, below = lines[at], lines[at + 1 : at + 2]
    if line.kind is Kind.KEY:
        listed = re.split(r"\s?[,;]\s?", line.text)
        is_one_questions = len(listed) < 4 and all(map(LETTER_ALONE.fullmatch, listed)) and not line.follows_gap
        is_one_questions |= (
            bool(below)
            and not line.text
            and lines[at - 1].text.endswith("?")
            and not line.follows_gap
            and below[0].kind is Kind.BARE
        )
        return not is_one_questions
    if line.kind is Kind.ANSWER:  # “Lösung: 1a, 2c”
        return last > 1 and (len(_numbered(line.text)) > 1 or (not line.text and bool(below) and below[0].ordinal == 1))
    is_apart = line.follows_gap or lines[at - 1].kind is Kind.HEADING or (line.kind is Kind.BARE and "\t" in line.whole)
    if last < 2 or not is_apart or line.kind not in (Kind.START, Kind.BARE, Kind.ROW) or (line.ordinal or 1) != 1:
        return False
    # With no heading that we know, the numbers begin again or stand in a table, and letters follow them.
    rows = [each for each in lines[at : at + 4] if each.kind in (Kind.START, Kind.BARE, Kind.ROW)]
    entries = [entry for row in rows for entry in _entries(row, "", None, needs_numbers=True)]
    said = [labels.after_answer_label(entry.answer.text) or entry.answer.text for entry in entries[:2]]
    is_first = bool(entries) and entries[0].ordinal in (1, None) and (line.kind is Kind.ROW or "1" in line.whole)
    return is_first and len(said) == 2 and all(map(BEGINS_WITH_A_LETTER.match, said))


def _numbered(text: str, pattern: re.Pattern[str] = ENTRY) -> list[tuple[int, str]]:
    """The entries of one line. After the first, a number counts only in its turn, or at the top of a column."""
    marks: list[tuple[int, re.Match[str]]] = []
    for found in pattern.finditer(text):
        number = int(found[1]) if found[1].isdecimal() else LETTERS.index(found[1]) + 1
        if not marks and found.start():
            break
        last, end = (marks[-1][0], marks[-1][1].end()) if marks else (number - 1, -1)
        is_column = number > last and text[max(0, found.start() - 2) : found.start()].endswith(("  ", "\t"))
        if (number == last + 1 or is_column) and found.start() > end and found.end() < len(text) + (not marks):
            marks.append((number, found))
    ends = [*(found.start() for _number, found in marks[1:]), None]
    return [(n, text[found.end() : end].rstrip(" \t,;|/·•–-")) for (n, found), end in zip(marks, ends, strict=False)]


def _read(lines: list[Line], start: int) -> tuple[Key, int]:
    """The key that begins at `start`, and where it ends."""
    heading = lines[start]
    key, section, end, skipped = Key(heading, [], []), "", start + 1, list[Line]()
    headings: list[Line] = []
    if heading.kind in (Kind.KEY, Kind.ANSWER):
        key.entries.extend(_entries(replace(heading, whole=heading.text, kind=Kind.KEY), "", None))
        start += 1
    for at in range(start, len(lines)):
        line, below = lines[at], lines[at + 1] if at + 1 < len(lines) else None
        if line.kind is Kind.KEY or _is_a_question(lines, at) or len(skipped) > MOST_SKIPPED:
            break
        if _heads_a_section(line, below):
            section, _colon, listed = line.whole.replace("→", ":").partition(":")
            found = [_entry(line, section, *each) for each in _numbered(listed.strip())]
            headings.append(line)
        elif key.entries and not (skipped or headings) and _goes_on(key.entries, line):
            end = at + 1
            continue
        else:
            found = _entries(line, section, below, needs_numbers=bool(key.entries and key.entries[-1].ordinal))
            if not found and not labels.is_table_rule(line.whole):
                (headings if line.kind is Kind.ROW else skipped).append(line)
        if found:
            key.entries.extend(found)
            key.unused.extend(skipped + [each for each in headings if each is not line])
            end, skipped, headings = at + 1, [], []
    if any(
        b.answer.number == a.answer.number and (b.ordinal or 0) > (a.ordinal or 0) + 1 for a, b in pairwise(key.entries)
    ):
        key.entries.sort(key=lambda each: (each.section, each.ordinal or 0))  # its columns run downwards
    if all(not each.ordinal and each.answer.text.startswith(f"{n} ") for n, each in enumerate(key.entries, 1)):
        key.entries[:] = [
            each._replace(answer=each.answer.part(each.answer.text.index(" ") + 1)) for each in key.entries
        ]
    return key, end


def _heads_a_section(line: Line, below: Line | None) -> bool:
    if line.kind is Kind.START:
        listed = _numbered(line.text)
        return line.style == "exercise" and (
            len(listed) > 1 or [1] in ([n for n, _text in listed], [below and below.ordinal])
        )
    is_above_first = below and below.kind is Kind.START and below.ordinal == 1 and not _numbered(line.whole)
    is_labelled = line.text.endswith(":") or len(_numbered(line.whole.partition(":")[2].strip())) > 1
    return line.kind is Kind.HEADING or (line.kind is Kind.BARE and bool(is_above_first or is_labelled))


def _is_a_question(lines: list[Line], at: int) -> bool:
    """Whether the questions go on after this key. A key may repeat a question, but never its choices."""
    below = lines[at + 1 : at + 3]
    if lines[at].kind is not Kind.START or not below:
        return lines[at].kind is Kind.START and lines[at].text.endswith("?")
    is_answered = below[0].kind is Kind.ANSWER or (below[0].kind is Kind.BARE and not below[0].follows_gap)
    return any(each.kind is Kind.CHOICE for each in below[:1]) or (labels.asks(lines[at].text[-3:]) and not is_answered)


def _goes_on(entries: list[Entry], line: Line) -> bool:
    """Gives the last entry a line that belongs to it."""
    last = entries[-1]
    is_one_of_a_row = len(entries) > 1 and entries[-2].answer.number == last.answer.number
    is_apart = line.kind is Kind.BARE and (
        line.follows_gap or is_one_of_a_row or not last.ordinal or _numbered(line.whole)
    )
    if is_apart or line.kind not in (Kind.EXPLANATION, Kind.ANSWER, Kind.BARE):
        return False
    if line.kind is Kind.ANSWER and last.question:
        return False
    if line.kind is Kind.ANSWER or (not last.question and last.answer.text[-1:] in "?"):
        entries[-1] = last._replace(answer=line, question=last.answer)
    elif labels.is_chatter(line.text):
        return False
    else:
        last.explanation.append(line)
    return True


def _entry(line: Line, section: str, ordinal: int | None, text: str, *reasons: str) -> Entry:
    return Entry(ordinal, Line.of(line.number, text), section, [Line.of(line.number, each) for each in reasons if each])


def _entries(line: Line, section: str, below: Line | None, needs_numbers: bool = False) -> list[Entry]:
    entry = partial(_entry, line, section)
    if line.kind is Kind.ROW or ("\t" in line.whole.strip() and line.whole.count("\t") > 1):
        first, *rest = cells_of(line)
        if (
            (number := re.fullmatch(rf"{LABEL}(\d{{1,4}})\.?", first))
            and rest
            and not all(map(str.isdecimal, rest[1:] or "x"))
        ):
            return [entry(int(number[1]), *(rest[1:] if rest[0].endswith("?") and rest[1:] else rest))]
        if len(rest) > 1 and all(map(LETTER_ALONE.fullmatch, rest)):  # a row of letters, below a row of numbers
            return [entry(None, each) for each in [first, *rest] if LETTER_ALONE.fullmatch(each)]
        if line.kind is Kind.ROW or all(map(str.isdecimal, rest)):
            return []
    if line.kind is Kind.CHOICE:  # the answers to lettered questions
        return [entry((line.ordinal or 0) + 1, line.text)]
    numbered = _numbered(line.whole)
    is_next_below = below and line.ordinal and below.kind is Kind.START and below.ordinal == line.ordinal + 1
    if line.kind is Kind.START and (len(numbered) < 2 or (is_next_below and numbered[1][0] == numbered[0][0] + 1)):
        return [Entry(line.ordinal, line, section, [])]
    if numbered or len(numbered := _numbered(line.whole, LETTERED_ENTRY)) > 1:
        return [entry(*each) for each in numbered]
    if needs_numbers or line.kind is Kind.DETAIL or not line.whole or labels.is_chatter(line.whole):
        return []
    listed = re.split(r"\s?[,;|–-]\s?|\s+", line.whole.rstrip("."), maxsplit=MOST_PARTS)
    if line.kind is Kind.KEY and not all(map(LETTER_ALONE.fullmatch, listed)):
        listed = re.split(r"[,;] ", line.whole.rstrip("."), maxsplit=MOST_PARTS)
        return [entry(None, each) for each in listed] if len(listed) > 1 else []
    return [entry(None, each) for each in (listed if all(map(LETTER_ALONE.fullmatch, listed)) else [line.whole])]


def apply(key: Key, items: list[Item]) -> list[Line]:
    """Gives the items their answers. Returns the key's lines that no item took."""
    asked = [item for item in items if item.head.ordinal and item.head.kind is Kind.START]
    asked = asked or [item for item in items if item.choices or labels.asks(item.head.text)]
    pairs = _pairs(asked, key.entries) or _pairs([item for item in asked if not item.answer], key.entries)
    for item in asked if not pairs else ():
        if not item.answer:
            item.fault = _("The answers in line {number} and below do not match the questions’ numbers.").format(
                number=key.heading.number
            )
    unused = list(key.unused)
    for item, entry in pairs:
        answer = _without_question(entry.answer, item.head.text)
        if item.answer and item.answer.text[:1].lower() != answer.text[:1].lower():
            item.fault = _("The answer below it and the answer in the key do not agree.")
        unused += [answer] if item.answer and item.answer.text != answer.text else []
        unused += [entry.question] if entry.question and entry.question.text not in item.head.text else []
        item.answer = item.answer or answer
        item.explanation += entry.explanation
    taken = {id(entry) for _item, entry in pairs}
    left = (entry for entry in key.entries if id(entry) not in taken)
    return unused + [line for entry in left for line in (entry.question, entry.answer, *entry.explanation) if line]


def _without_question(answer: Line, question: str) -> Line:
    text = answer.text.removeprefix(question) if len(question) > 9 else answer.text
    text = text if text == answer.text else text.lstrip(" -–—→:")
    return replace(answer, text=labels.after_answer_label(text) or text)


def _pairs(items: list[Item], entries: list[Entry]) -> list[tuple[Item, Entry]]:
    """Empty if the key does not fit the questions."""
    if not items or not all(item.head.ordinal for item in items) or not all(entry.ordinal for entry in entries):
        return list(zip(items, entries, strict=True)) if len(items) == len(entries) else []
    by_number = {entry.ordinal: entry for entry in entries}
    if len(by_number) == len(entries) == len(items) and by_number.keys() == {item.head.ordinal for item in items}:
        return [(item, by_number[item.head.ordinal]) for item in items]  # either may have been set in columns
    asked = _sections(items, [item.head.ordinal or 0 for item in items])
    answered = _sections(entries, [entry.ordinal or 0 for entry in entries])
    if len(asked) != len(answered):  # one of the two may count straight on
        is_straight = len(items) == len(entries) and (len(answered) == 1 or len(asked) in (1, len(items)))
        return list(zip(items, entries, strict=True)) if is_straight else []
    names = [_names(asked), _names(answered)]
    if all(names[0]) and len(set(names[0])) == len(asked) and sorted(names[0]) == sorted(names[1]):
        answered = [answered[names[1].index(name)] for name in names[0]]
    sides = zip(asked, answered, strict=True)
    return [(item, its[number]) for own, its in sides for number, item in own.items() if number in its]


def _sections(things: Sequence[T], numbers: list[int]) -> list[dict[int, T]]:
    """The things by number, with a new section wherever the numbers begin again."""
    sections: list[dict[int, T]] = []
    for thing, (before, number) in zip(things, pairwise([10**9, *numbers]), strict=True):
        if number <= before:
            sections.append({})
        sections[-1][number] = thing
    return sections


def _names(sections: list[dict[int, T]]) -> list[str]:
    return [_name(next(iter(each.values())).section) for each in sections]


def _name(heading: str) -> str:
    section = labels.SECTION.search(heading)
    return (section["name"] if section else "".join(filter(str.isalpha, heading))).lower()
