"""Turns an item into a question's fields."""

import re
from collections.abc import Callable
from dataclasses import replace
from operator import attrgetter, methodcaller
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from game.library.formats.choices import in_order
from game.library.formats.markup import REFERS_TO_EMPHASIS, with_links
from game.library.formats.parsed import Mistake
from game.library.formats.text import labels
from game.library.formats.text.answers import LETTERS_ALONE, read_answer, split_reason
from game.library.formats.text.items import Item
from game.library.formats.text.lettering import LETTER, LETTERS, MOST_UNLETTERED, choices_in
from game.library.formats.text.lines import PICTOGRAPHS, Kind, Line
from game.library.formats.text.markdown import AT_THE_LETTER, COLOUR, HIGHLIGHT, emphasised
from game.library.formats.text.separators import INSTRUCTION
from game.library.formats.true_false import truth_of
from game.questions.asked import CHOICE

# What a worksheet prints round a question: its points, a place for the answer, or its kind.
POINTS = r"[(\[]\s?\d+(?:[.,]\d)?\ ?(?:marks?|points?|pts?\.?|puntos?|punkte?|p\.?)\s?[)\]]"
AFTER = labels.words(
    rf"""\s*(?: {POINTS} | \(\s+\) | (?<=[.?])\s*_{{3,}} | [(\[](?:{labels.KINDS}|[TVRW]~?/~?F)\??[)\]]
        | (?<=[.?!])\s+(?:true~?/~?false|vrai~?/~?faux|verdadero~?/~?falso|[TVRW]~?/~?F) )$"""
)
BEFORE = labels.words(
    rf"(?:{POINTS}|[(\[](?:{labels.KINDS})[)\]]:?|(?:multiple[ -]choice|short~answer|fill~in~the~blank)~?[:–-])\s*"
)
LETTER_AFTER = re.compile(r"\s[(\[]\s?([A-H]|(?<=[?.] .)[a-h])\s?[)\]]$")
TRUE_OR_FALSE = labels.words(rf"{labels.KINDS}|\b[TVRW]~?/~?F\b")
SPACED_DASH = re.compile(r"\s[-–—]\s|—|\s\((?=(?:\S+\s){3}[^()]*\)\.?$)")

NO_ANSWER = gettext_noop("It has no answer.")

PairFor = Callable[[str], tuple[str, str] | None]


def text_of(item: Item) -> str:
    has_emphasis = any(line.emphases and (line.emphases[1:] or not line.is_bold()) for line in item.stem)
    keeps_emphasis = has_emphasis and REFERS_TO_EMPHASIS.search(" ".join([item.section, *(e.text for e in item.stem)]))
    text = ""
    for line in item.stem:
        part = (
            emphasised(line.text, line.spans())
            if keeps_emphasis or any(each.mark == "_" for each in line.emphases)
            else line.text
        )
        runs_on = line.kind is not Kind.CODE and part[:1].islower() and len(text) > 40 and text[-1] not in ".?:!"
        text += ("\n" if not runs_on else "" if re.search(r"\w-$", text[-2:]) else " ") + part
    text = text.strip()
    while not text.endswith(("?", ".")) and (after := AFTER.search(text, max(1, len(text) - 60))) and after.start():
        text = text[: after.start()]
    return text[before.end() :] if (before := BEFORE.match(text)) else text


def fields_of(item: Item, pair_for: PairFor, has_choices: bool) -> dict[str, Any]:
    """`pair_for` gives the choices for a word such as “false”. `has_choices` says whether other questions have any."""
    if item.fault:
        raise Mistake(item.fault)
    if item.answer and not item.choices and not item.wrong:
        _find_bare_choices(item)
    last = item.stem[-1]
    is_unmarked = item.choices and not item.answer and not any(each.is_ticked for each in item.choices)
    if is_unmarked and (letter := LETTER_AFTER.search(last.text)):  # “Which is a gas? (B)”
        item.stem[-1], item.answer = last.before(letter.start()), Line.of(last.number, letter[1])
    text = text_of(item)
    values = _chosen(item, text) if item.choices else _written(item, pair_for, has_choices)
    if text.startswith("_") and values["wrong"] and truth_of("".join(values["right"])) is not None:
        text = re.sub(r"^_{2,}\s+(?=[^\Wa-z])", "", text)  # where a pupil would write it
    reasons = [values.pop("explanation", ""), *(line.text for line in item.explanation)]
    if explanation := " ".join(filter(None, reasons)):
        values["explanation"] = explanation
    answers = {side: list(map(with_links, values[side])) for side in ("right", "wrong")}
    return {"text": with_links(text), **values, **answers}


def _find_bare_choices(item: Item) -> None:
    """A copied page may have lost its letters. The lines below the question are choices if the answer is one."""
    start = next((at for at, line in enumerate(item.stem) if labels.asks(line.text)), 0) + 1
    lines = item.stem[start:]
    are_bare = all(line.kind is Kind.BARE for line in lines) and not all(LETTER.match(line.text) for line in lines)
    if item.answer and 1 < len(lines) <= MOST_UNLETTERED and are_bare:
        try:
            read_answer(item.answer.text, [line.text for line in lines])
        except Mistake:
            if not re.match(r"\(?[a-hA-H][.)]", item.answer.text):
                return
        item.stem, item.choices = item.stem[:start], [replace(line, ordinal=at) for at, line in enumerate(lines)]


def _chosen(item: Item, text: str) -> dict[str, Any]:
    by_position = {line.ordinal or 0: line for line in item.choices}
    choices = [
        by_position[at].text if at in by_position else "" for at in range(min(max(by_position) + 1, len(LETTERS)))
    ]
    marked = _marked(by_position, is_about_looks=bool(REFERS_TO_EMPHASIS.search(text)))
    if not item.answer or not item.answer.text:
        if not marked:
            raise Mistake(_("It does not say which answer is right."))
        return in_order(text, choices, marked, all_needed=True)
    answer = read_answer(_undecorated(item.answer), choices, item.choices[0].style == "numbered")
    if marked and set(marked) != set(answer.positions):
        raise Mistake(_("One choice is marked as right, and its answer names another."))
    if any(line.emphases for line in item.choices) and REFERS_TO_EMPHASIS.search(text):
        choices = [emphasised(choice, by_position[at].spans()) if choice else "" for at, choice in enumerate(choices)]
    return in_order(text, choices, answer.positions) | {"explanation": answer.explanation}


def _marked(choices: dict[int, Line], is_about_looks: bool) -> list[int]:
    """By the surest sign that some choices have and others lack."""
    partial_marks = () if is_about_looks else (HIGHLIGHT, COLOUR)
    signs: list[Callable[[Line], bool]] = [
        attrgetter("is_ticked"),
        *(methodcaller("has", mark) for mark in (*partial_marks, AT_THE_LETTER + HIGHLIGHT)),
        Line.is_bold,
        *(methodcaller("has", AT_THE_LETTER + mark) for mark in (COLOUR, "_", "**")),
    ]
    for has_sign in signs if any(each.emphases for each in choices.values()) else signs[:1]:
        if 0 < len(marked := [at for at, line in choices.items() if has_sign(line)]) < len(choices):
            bold = {at for at, line in choices.items() if line.is_bold()}
            return [] if bold and bold.isdisjoint(marked) and has_sign is not signs[0] else marked
    return []


def _undecorated(answer: Line) -> str:
    text = answer.text.strip()
    if (
        answer.whole.startswith("(")
        and text.endswith(")")
        and text.count(")") > text.count("(") + bool(re.match(r"[a-hA-H]\)", text))
    ):
        text = text[:-1]
    lead = PICTOGRAPHS.match(text)
    return re.sub(r"\s?[✅✔✓❌]\ufe0f?(?=\s|$)", "", text[lead.end() :] if lead and lead.end() < len(text) else text)


def _written(item: Item, pair_for: PairFor, has_choices: bool) -> dict[str, Any]:
    if not item.answer or not item.answer.text:
        raise Mistake(_(NO_ANSWER))
    said = item.answer.text if item.is_card else _undecorated(item.answer)
    if {truth_of(each.strip()) for each in said.split("/")} == {True, False} and item.head.text.count(" ") > 2:
        raise Mistake(_(NO_ANSWER))  # “True / False” is for pupils to ring
    if item.wrong:
        listed = choices_in(item.wrong[0].text) if len(item.wrong) == 1 else []
        return {"right": [said], "wrong": listed or [line.text for line in item.wrong]}
    word, reason = split_reason(re.sub(r"^(\w+),", r"\1.", said))
    word = word.strip("().! ")
    is_said_to_be = TRUE_OR_FALSE.search(" ".join([item.section, *(line.text for line in item.stem)]))
    is_announced = (
        item.is_true_or_false or is_said_to_be or (word in ("T", "F", "V") and _is_a_statement(text_of(item)))
    )
    is_word = truth_of(word) is not None and not item.is_card
    if (is_word or is_announced) and (pair := pair_for(word)):
        return {"kind": CHOICE, "right": [pair[0]], "wrong": [pair[1]], "explanation": reason}
    if item.is_card:
        return {"right": [said], "wrong": []}
    if (LETTERS_ALONE.fullmatch(said) and (has_choices or len(item.stem) > 2)) or re.match(r"\(?[A-H]\) ", said):
        raise Mistake(_("Its answer is a letter, but no choices were found. Begin them with A) and B)."))
    reason, dash = "", SPACED_DASH.search(said)
    if dash and len(said[dash.end() :].split()) > 2 and not re.search(r"[=+×]", said[: dash.start()][-3:]):
        said, reason = said[: dash.start()], split_reason(said[dash.start() :])[1]
    elif (end := _end_of_bold(item.answer)) and said[end:].count(" ") > 2:
        said, reason = said[:end], said[end:].lstrip(" .,:;")
    return {"right": [said], "wrong": [], "explanation": reason}


def _is_a_statement(text: str) -> bool:
    return text.endswith(".") and not labels.asks(text) and not INSTRUCTION.match(text)


def _end_of_bold(answer: Line) -> int:
    """Where the bold words that begin an answer end, if a sentence follows them."""
    ends = (each.end for each in answer.spans() if each.mark == "**" and each.start <= 0 and each.end > 1)
    return next(
        (end for end in ends if re.match(r"[.:]\s|(?<=[.:])\s", answer.text[end:]) or answer.text[:end].endswith(".")),
        0,
    )
