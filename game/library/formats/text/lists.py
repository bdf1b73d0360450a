"""Lines with no choices and no labelled answer: cards, questions above their answers, or remarks."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise

from django.utils.translation import gettext as _

from game.library.formats.column_names import are_headings
from game.library.formats.text import labels, separators
from game.library.formats.text.items import Item
from game.library.formats.text.lettering import LETTER
from game.library.formats.text.lines import Kind, Line
from game.library.formats.text.scanning import lines_of
from game.library.formats.text.separators import PRONOUNCED, Separator

FEWEST_IN_A_LIST = 3  # plain lines, in a text that has signs of being a quiz
LONG_LINE = 60  # characters: enough to have been wrapped
LINES_TO_TELL_BY = 300


def is_a_list(raw_lines: list[str]) -> bool:
    """Whether nearly every line is a card, though some begin as “answer”, “time” or “A.” do. A quiz repeats those."""
    start = raw_lines[:LINES_TO_TELL_BY]
    guessed = lines_of(start)
    labelled = [each for each in guessed if each.kind not in (Kind.BARE, Kind.START, Kind.HEADING) or _has_label(each)]
    repeats = Counter(
        re.sub(r"[\W\d]", "", each.whole[: len(each.whole) - len(each.text)] or each.text[:2]) for each in labelled
    )
    if max(repeats.values(), default=0) > 1 or len({each.number for each in guessed}) < len(guessed):
        return False
    is_question_and_answer = any(a.style == "labelled" and b.text[:2] in ("A:", "R:") for a, b in pairwise(guessed))
    if is_question_and_answer or any("☒" in line or "☑" in line for line in start):
        return False
    lines = _candidates([each for each in lines_of(start, has_labels=False) if each.kind in (Kind.BARE, Kind.START)])
    separator = separators.best_for(lines)
    cards = {each.number for each in lines if separator and separator.split(each)}
    special = {each.number for each in labelled} & {each.number for each in lines}
    has_choices = labels.looks_like_a_quiz([each.text for each in lines if each.number not in special])
    is_asked = any(labels.asks(each.text) for each in lines[:2] if each.number not in cards)
    are_letters = all(each.kind is Kind.BARE and LETTER.match(each.text) for each in labelled) and not is_asked
    return (
        special <= cards
        and (special != cards or are_letters)
        and len(cards) >= max(FEWEST_IN_A_LIST, 0.75 * len(lines))
        and not has_choices
    )


def _has_label(line: Line) -> bool:
    is_lettered = line.kind is Kind.BARE and (LETTER.match(line.text) or labels.SHORT_ANSWER.match(line.text))
    return bool(is_lettered) or line.style in ("labelled", "options")


@dataclass
class Sorted:
    items: list[Item] = field(default_factory=list)  # one that has no answer is a mistake
    unused: list[tuple[Line, str]] = field(default_factory=list)
    separators: list[Separator] = field(default_factory=list)

    def take(self, item: Item) -> None:
        if (
            not item.is_open
            or item.head.kind is Kind.START
            or (item.head.kind is Kind.BARE and labels.asks(item.head.text))
        ):
            self.items.append(item)
        else:
            self.unused += [(line, _(labels.NOT_A_QUESTION)) for line in item.stem]


def sort_out(items: list[Item], sign: str) -> Sorted:
    """`sign` is the separator that the teacher named, if any."""
    result, is_quiz = Sorted(), any(not item.is_open for item in items)
    runs = [(is_loose, list(run)) for is_loose, run in groupby(items, _could_be_a_card)]
    everywhere = [line for is_loose, run in runs if is_loose for line in _candidates(_last_lines(run))]
    usual = separators.named(sign) if sign else None if is_quiz else _best(everywhere)
    for is_loose, run in runs:
        own = _candidates(_last_lines(run)) if is_loose else []
        is_list = any(map(_is_listed, own)) or len(own) >= (FEWEST_IN_A_LIST if is_quiz else 2)
        separator = (_best(own) if is_list and not sign and len(own) < len(everywhere) + is_quiz else None) or usual
        pairs = list(_paired(run)) if is_loose and not sign else []
        is_paired = len(pairs) > 1 or any(labels.asks(item.head.text) for item, _below in pairs)
        if is_paired and 2 * len(pairs) > max(sum(bool(_sides(separator, line)) for line in own), len(own) // 2):
            _take_pairs(run, pairs, result)
        else:
            _take_cards(run, separator if is_loose else None, result)
    return result


def _could_be_a_card(item: Item) -> bool:
    return item.is_open and item.head.kind in (Kind.BARE, Kind.START) and not item.explanation


def _is_listed(line: Line) -> bool:
    return line.kind is Kind.START or line.is_bulleted


def _last_lines(run: list[Item]) -> list[Line]:
    return [item.stem[-1] for item in run]


def _candidates(lines: list[Line]) -> list[Line]:
    """The lines that are no titles or remarks, as far as their looks tell."""
    plain = [_is_listed(line) or not _is_remark(line) for line in lines]
    may_be_a_list = sum(plain) > 1
    lines = [
        line for at, line in enumerate(lines) if plain[at] or (may_be_a_list and _only_sounds_chatty(lines, plain, at))
    ]
    listed = [line for line in lines if _is_listed(line)]
    if len(listed) > 1 and 2 * len(listed) >= len(lines):
        return listed
    # A title stands apart from a list whose own lines do not.
    first = next((at for at, line in enumerate(lines[1:5]) if not line.follows_gap), 0)
    is_tight = 3 * sum(line.follows_gap for line in lines[first + 1 :]) <= len(lines) - first - 1
    if is_tight and len(lines) > first + 3 and lines[-1].follows_gap and lines[-1].text.endswith((".", "!")):
        lines = lines[:-1] if not lines[-2].text.endswith((".", "!")) else lines
    return lines[first:] if is_tight else lines


def _only_sounds_chatty(lines: list[Line], plain: list[bool], at: int) -> bool:
    """“I can swim - je sais nager” is a card if it stands among others."""
    line = lines[at]
    if not labels.is_chatter(line.text) or line.text.endswith(":") or labels.BLANK.search(line.text):
        return False
    is_above_one = at + 1 < len(lines) and plain[at + 1] and not lines[at + 1].follows_gap
    return (at > 0 and plain[at - 1] and not line.follows_gap) or (is_above_one and not labels.OPENING.match(line.text))


def _is_remark(line: Line) -> bool:
    return labels.is_chatter(line.text) or line.text.endswith(":") or (line.is_bold() and not labels.asks(line.text))


def _best(lines: list[Line]) -> Separator | None:
    """In “1 - one”, what looked like a question's number is the card's front."""
    numbered = [replace(line, text=line.whole) for line in lines if line.style == "weak"]
    are_fronts = numbered and not any(labels.asks(each.text) for each in numbered)
    return separators.best_for(lines) or (separators.best_for(numbered) if are_fronts else None)


def _sides(separator: Separator | None, line: Line) -> list[str]:
    if not separator:
        return []
    may_be_front = line.style in ("weak", "labelled") and not labels.asks(line.text)
    return separator.split(line) or (separator.split(replace(line, text=line.whole)) if may_be_front else [])


def _paired(run: list[Item]) -> Iterator[tuple[Item, Item]]:
    """Each line that has just one below it, with that line."""
    lines = _last_lines(run)
    taken = -1
    for at, (line, below) in enumerate(pairwise(lines)):
        if (
            at == taken
            or below.kind is not Kind.BARE
            or labels.asks(below.text)
            or any(labels.is_chatter(e.text) for e in (line, below))
        ):
            continue
        after = lines[at + 2] if at + 2 < len(lines) else None
        is_asked = run[at].head.kind is Kind.START or labels.asks(line.text)
        is_last = not after or after.kind is Kind.START or labels.asks(after.text)
        is_set_off = below.indent > line.indent or (line.is_bold() and not below.is_bold())
        if after and is_set_off:
            is_last |= (after.indent, after.is_bold()) == (line.indent, line.is_bold())
        if below.follows_gap:
            fits = (is_asked or is_set_off) and (is_last or (is_asked and (below.is_bulleted or below.is_bold())))
        else:
            fits = (is_asked or is_set_off or line.follows_gap) and (is_last or bool(after and after.follows_gap))
        if fits:
            taken = at + 1
            yield run[at], run[at + 1]


def _take_pairs(run: list[Item], pairs: list[tuple[Item, Item]], result: Sorted) -> None:
    first, *others = (item.head for item, _below in pairs)
    if (
        first.kind is Kind.BARE
        and not first.text.endswith(("?", "."))
        and others[1:]
        and all(e.text.endswith("?") for e in others)
    ):
        pairs = pairs[1:]  # a title, with a line below it
    answers = {id(below) for _item, below in pairs}
    for item, below in pairs:
        front = item.stem[-1]
        item.answer, item.is_card = below.head, not labels.asks(front.text) and front.text.count(" ") < 3
        if item.is_card:
            item.stem[-1] = front.before(len(front.text.rstrip(" :")))
    for item in run:
        if id(item) not in answers:
            result.take(item)


def _take_cards(run: list[Item], separator: Separator | None, result: Sorted) -> None:
    lines = _last_lines(run)
    wanted = set(map(id, _candidates(lines))) if separator else set()
    split = [_sides(separator, line) if id(line) in wanted else [] for line in lines]
    cards = [at for at, sides in enumerate(split) if sides]
    have_three = 2 * sum(len(sides) == 3 for sides in split) > len(cards)
    result.separators += [separator] if separator and cards else []
    above: Item | None = None  # the item that a line could go on from
    for at, (item, line, sides) in enumerate(zip(run, lines, split, strict=True)):
        is_among_cards = bool(cards) and id(line) in wanted and cards[0] < at <= cards[-1] + 1 and not line.follows_gap
        if not sides and cards and _is_listed(line) and (other := separators.best_for([line])):
            sides = other.split(line)  # one that is written otherwise
        if sides and at == cards[0] and (are_headings(sides) or _is_only_one_in_capitals(line, lines[at + 1 : at + 4])):
            result.unused.append((line, _(labels.TAKEN_AS_HEADINGS)))
        elif sides:
            result.items.append(above := _card(item, sides, have_three))
            above.is_true_or_false = separator is separators.TRUE_OR_FALSE
        elif above and _goes_on(above, item):
            (above.explanation[-1] if above.explanation else above.answer or above.stem[-1]).run_on(line.text)
            if above.split_from:
                above.split_from.run_on(line.text)
        elif is_among_cards and separator and separator.name in separators.COMMAS and "," in line.text:
            result.unused.append((line, _("Its commas are not like those of the other cards.")))
        elif is_among_cards and not labels.asks(line.text) and not _is_remark(line):
            result.items.append(replace(item, fault=_(labels.ONE_SIDE)))
        else:
            result.take(item)
            above = item if item.is_open and item.head.kind is Kind.START else None


def _is_only_one_in_capitals(line: Line, below: list[Line]) -> bool:
    return bool(re.fullmatch(r"[^\W\d]{4,}\W+[^\W\d]{4,}", line.text) and line.text.isupper() and below) and not any(
        each.text.isupper() for each in below
    )


def _goes_on(above: Item, item: Item) -> bool:
    """Whether the item is only the rest of a line that was wrapped."""
    line = item.head
    if not item.is_open or line.kind is not Kind.BARE or line.follows_gap or line.is_bulleted:
        return False
    back = above.answer.text if above.answer else ""
    is_long = len(above.head.text + back) > LONG_LINE or (
        back.count(" ") > 3 and line.text.endswith(".") != back.endswith(".")
    )
    return above.is_open or (line.text[0].islower() and (_is_listed(above.head) or is_long))


def _card(item: Item, sides: list[str], have_three: bool) -> Item:
    line = item.stem[-1]
    front, back, *more = (Line.of(line.number, side) for side in sides)
    if more and PRONOUNCED.fullmatch(back.text):
        front, back, more = Line.of(line.number, f"{front.text} {back.text}"), more[0], more[1:]
    if more and not (len(more) == 1 and have_three):
        return replace(item, fault=_(labels.MANY_SIDES))
    if line.text.startswith(front.text):
        front = line.before(len(front.text))  # which keeps its emphasis
    return replace(item, stem=[*item.stem[:-1], front], answer=back, explanation=more, is_card=True, split_from=line)
