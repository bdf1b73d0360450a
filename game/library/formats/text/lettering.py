"""Finds the choices among a text's lines: lettered, numbered, bulleted or boxed, one to a line or several."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from game.library.formats.text import labels, ticks
from game.library.formats.text.lines import LONGEST_ROW, Kind, Line
from game.library.formats.text.separators import TRUE_OR_FALSE
from game.library.formats.text.ticks import BOX, choice_in

LETTERS = "abcdefghij"
LETTER = re.compile(
    rf"""(?:{ticks.BEFORE})? (?P<word>(?:Option|Choice|Answer|Réponse|Opción|Respuesta|Antwort)\ )?
        (?P<open>[(\[]?) (?P<letter>[a-jA-J])
        (?P<close> \)?\.- | \.\) | [)\]] | \.(?![a-zA-Z]\.) | \ ?: | (?:\ ?[-–—]|/)(?=\s) )\s*""",
    re.VERBOSE,
)
LATER_LETTER = re.compile(r"(?<![^\s,;|/])[*✓✔✅]?[(\[]?[a-jA-J](?:[.):\]]| [-–])")
WIDE_GAP = re.compile(r"(\t|  |\|)\s*$")
CAN_ASK = (Kind.START, Kind.BARE, Kind.HEADING, Kind.CODE)
MOST_WRAPPED = 2  # lines that a choice may run on for
MOST_UNLETTERED = 8


def with_choices(lines: list[Line]) -> list[Line]:
    """The lines, with each choice as a line of its own kind."""
    lines = _with_letters_joined(lines)
    _close_bare_letters(lines)
    lines, done, at = list(_apart_from_questions(lines)), list[Line](), 0
    while at < len(lines):
        above = next((line for line in done[:-4:-1] if line.kind is not Kind.DETAIL), Line.of(0, ""))
        count, found = _lettered(lines, at, above) or _unlettered(lines, at, above) or (1, [lines[at]])
        done += found
        at += count
    return done


def choices_in(cell: str) -> list[str]:
    """The choices that one cell of a table lists."""
    if found := _lettered([Line.of(0, " ".join(cell.splitlines()))], 0, Line.of(0, "?")):
        return [line.text for line in found[1]]
    sign = next((each for each in ("\n", ";", "|", " / ", ", ") if each in cell), "")
    return [each.strip() for each in cell.split(sign) if each.strip()] if sign else []


def _with_letters_joined(lines: list[Line]) -> list[Line]:
    """A copied page may have each letter on a line of its own, above its choice."""
    done, at = list[Line](), 0
    while at < len(lines):
        joined: list[Line] = []
        for letter, alone in (
            zip(LETTERS, range(at, len(lines) - 1, 2), strict=False) if len(lines[at].text) < 3 else ()
        ):
            if lines[alone].text.lower().rstrip(".)") != letter or lines[alone + 1].kind is not Kind.BARE:
                break
            joined.append(Line.of(lines[alone].number, f"{letter}) {lines[alone + 1].text}"))
        done += joined if len(joined) > 1 else [lines[at]]
        at += 2 * len(joined) if len(joined) > 1 else 1
    return done


def _close_bare_letters(lines: list[Line]) -> None:
    """“A Paris” is a choice only if “B Rome” follows it. Each then gets a bracket in place of its space."""
    for start in (at for at in range(1, len(lines)) if lines[at].text[:1] == "A"):
        run, last = list[Line](), start - 1
        for at, line in enumerate(lines[start : start + 2 * len(LETTERS)], start):
            if line.kind is Kind.BARE and re.match(rf"{LETTERS[len(run) :][:1].upper()}\s+[^-–—:=\s]", line.text):
                run, last = [*run, line], at
            elif not run or at > last + 1 or not line.text[:1].islower():  # one wrapped line may come between
                break
        for line in run if len(run) > 1 else ():
            line.text = f"{line.text[0]}){line.text[2:]}"


def _apart_from_questions(lines: list[Line]) -> Iterator[Line]:
    """Parts choices from a question on the same line, unless more follow below."""
    for line, below in pairwise([*lines, Line.of(0, "")]):
        if not (LATER_LETTER.search(line.text, 2) or BOX.search(line.text)):
            yield line
            continue
        is_open = line.kind in (Kind.START, Kind.BARE) and not LETTER.match(line.text) and not _is_first(below)
        firsts = [at for at in _starts(line.text) if line.text[at:].lstrip("*✓✔✅([")[0] in "aA"] if is_open else []
        # The question may hold an “A.” of its own, so take the start that gives most choices, and then the latest.
        count, start = max(((len(_split(line.part(at), False)), at) for at in firsts[:3]), default=(0, 0))
        boxes = [found.start() for found in BOX.finditer(line.text)] if line.kind in CAN_ASK else []
        start = start if count > 1 else boxes[0] if len(boxes) > 1 and any(e in line.text for e in "☒☑☐") else 0
        if start:
            options = labels.OPTIONS.search(line.text, max(0, start - 30), start)
            yield line.before(len(line.text[: options.start() if options else start].rstrip(" \t([-–—|")))
        yield line.part(start) if start else line


def _starts(text: str) -> list[int]:
    return [found.start() for found in LATER_LETTER.finditer(text)] if len(text) < LONGEST_ROW else []


def _is_first(line: Line) -> bool:
    found = LETTER.match(line.text)
    return bool(found and found["letter"] in "aA" and line.kind is Kind.BARE)


def _style(letter: re.Match[str]) -> tuple[str, str, bool]:
    return letter["open"], letter["close"].strip(), letter["letter"].isupper()


def _position(letter: re.Match[str]) -> int:
    return LETTERS.index(letter["letter"].lower())


def _lettered(lines: list[Line], start: int, above: Line) -> tuple[int, list[Line]] | None:
    """How many lines a run of lettered choices takes from `start`, and its choices."""
    first = lines[start].kind in (Kind.BARE, Kind.HEADING) and LETTER.match(lines[start].text)
    if not first or _position(first) or (not above.whole and first["close"].strip() in "-–—:"):
        return None
    rows, end, last = [lines[start]], start + 1, 0
    for at in range(start + 1, min(len(lines), start + 4 * len(LETTERS))):
        line, letter = lines[at], LETTER.match(lines[at].text)
        is_section = line.follows_gap and labels.KIND.search(line.text)  # “C. Short answer”
        if line.kind not in (Kind.BARE, Kind.HEADING) or is_section:
            break
        # A row may hold several choices, and a later choice may have been deleted.
        most = 1 if letter and not last and not LATER_LETTER.search(rows[0].text, 2) else 4
        if letter and letter["word"] == first["word"] and last < _position(letter) <= last + most:
            for wrapped in lines[end:at]:
                rows[-1].run_on(wrapped.text)
            rows.append(line)
            end, last = at + 1, _position(letter)
        elif letter or line.follows_gap or at - end >= MOST_WRAPPED:
            break
    choices = _in_rows(rows)
    is_answered = any(each.is_ticked for each in choices) or (end < len(lines) and lines[end].kind is Kind.ANSWER)
    are_asked = not above.text.endswith("?") and all(labels.asks(each.text) and " " in each.text for each in choices)
    if not is_answered and (are_asked or all(map(TRUE_OR_FALSE.split, choices))):
        choices = [replace(each, kind=Kind.START, ordinal=at, style="plain") for at, each in enumerate(choices, 1)]
    return (end - start, choices) if len(choices) > 1 else None


def _in_rows(rows: list[Line]) -> list[Line]:
    """“Susan B. Anthony” is one choice, so rows are split only if that gives each letter once, row by row."""
    for only_at_gaps in (False, True) if any(LATER_LETTER.search(row.text, 2) for row in rows) else ():
        split = [_split(row, only_at_gaps) for row in rows]
        choices = sorted((each for row in split for each in row), key=lambda each: each.ordinal or 0)
        is_even = only_at_gaps or all(len(row) > 1 for row in split[:-1])
        if is_even and [each.ordinal for each in choices] == list(range(len(choices))):
            return choices
    return [_choice(row, 0, len(row.text)) for row in rows]


def _split(row: Line, only_at_gaps: bool) -> list[Line]:
    first = LETTER.match(row.text)
    if not first:
        return []
    starts, last = [0], first
    for start in _starts(row.text):
        letter = LETTER.match(row.text, start)
        if not letter or start <= last.end() or _style(letter) != _style(first):
            continue
        step, is_wide = _position(letter) - _position(last), WIDE_GAP.search(row.text[max(0, start - 4) : start])
        if (is_wide and step > 0) or (step == 1 and not only_at_gaps):  # columns may run downwards
            starts.append(start)
            last = letter
    return [_choice(row, start, end) for start, end in pairwise([*starts, len(row.text)])]


def _choice(row: Line, start: int, end: int) -> Line:
    letter = LETTER.match(row.text, start)
    assert letter
    stop = len(row.text[:end].rstrip(" \t,;|/" if end < len(row.text) else " ").removesuffix(", or"))
    choice = choice_in(row, letter.end(), stop, _position(letter))
    choice.is_ticked |= bool(letter["tick"])
    return choice


def _unlettered(lines: list[Line], start: int, above: Line) -> tuple[int, list[Line]] | None:
    """Choices below a question that are boxed, bulleted or numbered, or of which one is ticked."""
    line = lines[start]
    if not above.text or line.kind not in (Kind.BARE, Kind.START) or above.kind not in CAN_ASK:
        return None
    if in_one_line := _in_one_line(line):
        return 1, in_one_line
    is_asked = labels.asks(above.text) or above.text.endswith((":", "…", "..."))
    rows = (
        _run(lines, start) if is_asked or above.kind is Kind.START or line.is_bulleted or BOX.match(line.text) else []
    )
    if len(rows) < 2:
        return None
    choices = [choice_in(row, 0, len(row.text), at) for at, row in enumerate(rows)]
    below = lines[start + len(rows) : start + len(rows) + 2]
    if is_asked and any(map(_is_first, below)) and (line.kind is Kind.START or _is_first(below[0])):
        return len(rows), [replace(row, kind=Kind.BARE, text=row.whole) for row in rows]  # part of the question
    is_marked = 0 < sum(each.is_ticked for each in choices) < len(rows) or sum(row.is_bold() for row in rows) == 1
    if line.kind is Kind.BARE:
        are_choices = is_marked or BOX.match(line.text) or (line.is_bulleted and labels.asks(above.text))
        return (len(rows), choices) if are_choices else None
    is_below = is_asked or (above.kind is Kind.START and (above.style != line.style or above.indent < line.indent))
    is_answered = is_marked or any(each.kind is Kind.ANSWER for each in below[:1]) or above.indent < line.indent
    if is_below and is_answered and (is_marked or above.kind is Kind.START or labels.asks(above.text)):
        return len(rows), [replace(each, style="numbered") for each in choices]
    return None


def _in_one_line(line: Line) -> list[Line]:
    boxes = [found.start() for found in BOX.finditer(line.text)]
    if len(boxes) > 1 and boxes[0] == 0:
        spans = pairwise([*boxes, len(line.text)])
        return [choice_in(line, start, len(line.text[:end].rstrip()), at) for at, (start, end) in enumerate(spans)]
    listed = choices_in(line.text) if line.style == "options" else []
    return [choice_in(Line.of(line.number, each), 0, len(each), at) for at, each in enumerate(listed)]


def _run(lines: list[Line], start: int) -> list[Line]:
    """The lines from `start` that are alike, and ask nothing."""
    first, rows = lines[start], list[Line]()
    is_boxed = bool(BOX.match(first.text))
    is_listed = is_boxed or first.is_bulleted or first.kind is Kind.START
    is_spaced = is_listed and start + 1 < len(lines) and lines[start + 1].follows_gap
    for line in lines[start : start + MOST_UNLETTERED + 1]:
        is_next = line.kind is Kind.BARE or (line.ordinal, line.style) == (len(rows) + 1, first.style)
        is_alike = (line.kind, line.is_bulleted, line.indent) == (first.kind, first.is_bulleted, first.indent)
        is_apart = rows and line.follows_gap and not (is_spaced and is_boxed == bool(BOX.match(line.text)))
        is_question = labels.asks(line.text) and not (
            line.is_bulleted and line.kind is Kind.BARE and labels.asks(first.text)
        )
        if (
            not (is_next and is_alike)
            or is_apart
            or is_question
            or (_is_first(line) and not (rows and (line.is_bulleted or is_boxed)))
            or line.style == "options"
        ):
            break
        rows.append(line)
    return rows if len(rows) <= MOST_UNLETTERED else []
