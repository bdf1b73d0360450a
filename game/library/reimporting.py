"""Finds the stored question that an imported one is, and keeps what the file has no way to say about it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from typing import Any

from game.library.formats.parsed import ParsedQuestion
from game.library.formats.true_false import every_pair
from game.models import Question
from game.questions.asked import CHOICE, NUMBER, TYPED
from game.questions.attachments import pictures_in, without_pictures
from game.questions.kinds import KINDS
from game.worlds.changes import with_values


def keep_kinds(incoming: list[tuple[ParsedQuestion, Question]], stored: list[Question]) -> None:
    """If the file names no kind, a question that the teacher has since given parts keeps them."""
    by_wording = defaultdict(list)
    for each in stored:
        if each.strategy.has_parts:
            by_wording[each.wording].append(each)
    for found, question in incoming if by_wording else ():
        for old in () if found.values.get("kind") else by_wording.get(question.wording, ()):
            trial = with_values(question, {"kind": old.kind})
            trial.normalise()
            if _answered(trial) == _answered(old) and not trial.field_errors():
                question.kind = old.kind
                question.normalise()
                break


def keep_true_and_false(incoming: list[tuple[ParsedQuestion, Question]], stored: list[Question]) -> None:
    """If the file has no words for true and false, keeps a stored question's, whatever the importer's language."""
    wordless = [(found.truth, question) for found, question in incoming if found.truth is not None]
    if not wordless or not stored:
        return
    pairs = {frozenset(pair): pair for pair in every_pair()}
    used = {each.wording: pair for each in stored if (pair := pairs.get(frozenset(each.right + each.wrong)))}
    for truth, question in wordless:
        if pair := used.get(question.wording):
            question.right, question.wrong = [pair.word(truth)], [pair.word(not truth)]
            question.normalise()


def changes_to(found: ParsedQuestion, question: Question, stored: Question) -> dict[str, Any]:
    """The fields to update. Any that the format cannot hold, such as an explanation added by hand, are left alone."""
    values = {name: getattr(question, name) for name in (*found.values, "kind")}
    if "picture" not in found.values and not question.files:
        values |= _with_stored_pictures(values, stored)
    if "kind" not in found.values and question.key == stored.key and {question.kind, stored.kind} == {TYPED, NUMBER}:
        said_otherwise = question.tolerance or question.unit
        values["kind"] = question.kind if said_otherwise else stored.kind
    kind = KINDS[values["kind"]]
    blanks = {"tolerance": "", "unit": "", "replies": [], "fixed_letter": ""}
    values |= {name: blank for name, blank in blanks.items() if name not in kind.fields}
    values |= {} if values.get("unit", stored.unit) else {"asks_unit": False}
    if values.get("picture", stored.picture) != stored.picture:  # what went with the old one goes too
        values = {"picture_description": "", "picture_letters": ""} | values
    order_matters = kind.order_matters(question.asked(question.topic))
    for side in ("right", "wrong"):
        is_in_order = order_matters and (side == "right" or "fixed_letter" in kind.fields)
        if set(values[side]) == set(getattr(stored, side)) and not is_in_order:
            del values[side]  # their order means nothing
    return {name: value for name, value in values.items() if value != getattr(stored, name)}


def _with_stored_pictures(values: dict[str, Any], stored: Question) -> dict[str, Any]:
    """For a file that has no pictures. Those that were added by hand stay with their words."""
    kept: dict[str, Any] = {}
    if pictures_in(stored.explanation) and values.get("explanation") == without_pictures(stored.explanation):
        kept["explanation"] = stored.explanation
    for side in ("right", "wrong") if stored.files and values["kind"] == stored.kind else ():
        illustrated = [each for each in getattr(stored, side) if pictures_in(each)]
        by_words = {without_pictures(each): each for each in illustrated}
        wordless = [each for each in illustrated if not without_pictures(each)]
        kept[side] = [by_words.get(each, each) for each in values[side]] + wordless
    return kept


def _answered(question: Question) -> Hashable:
    """As its key, but without its own picture and sound."""
    return question.wording, *question.strategy.identity(question)


def match(incoming: Sequence[Question], stored: Sequence[Question]) -> list[Question | None]:
    """By key, then by wording and right answers, then by wording. Each must be unique in both lists."""
    matches: list[Question | None] = [None] * len(incoming)
    marks: list[Callable[[Question], Hashable]] = [lambda each: each.key, _answered, lambda each: each.wording]
    for mark in marks:
        if not stored or None not in matches:
            break
        new, old, taken = list(map(mark, incoming)), list(map(mark, stored)), set(matches)
        counts = Counter(new + old)
        free = {value: each for value, each in zip(old, stored, strict=True) if each not in taken}
        for at, (value, question) in enumerate(zip(new, incoming, strict=True)):
            other = free.get(value) if matches[at] is None and (counts[value] == 2 or mark is marks[0]) else None
            if other and not _is_another(question, other):
                matches[at] = free.pop(value)
    return matches


def _is_another(question: Question, stored: Question) -> bool:
    """“What is this?” and “Put these in order” can each be many questions."""
    new, old = set(question.right), set(stored.right)
    files = ((question.picture, stored.picture), (question.sound, stored.sound))
    if any(own and other and own != other for own, other in files):
        return (question.kind == CHOICE and len(question.wrong) == 1) or new != old
    return not question.strategy.is_known_by_wording and 2 * len(new & old) < min(len(new), len(old))
