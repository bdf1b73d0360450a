"""QTI 1.2, as Canvas's classic and new quizzes export it: in a zip, in a course's cartridge, or as one file."""

from xml.etree.ElementTree import Element

from django.utils.translation import gettext as _

from game.library.formats import categories, weighted
from game.library.formats.parsed import Mistake, ParsedFile, Place, Unsupported
from game.library.formats.qti_items import Item, facts_of
from game.library.formats.source import Source

FULLER_COPIES = "non_cc_assessments/"  # a cartridge has each quiz twice, and the other copy lacks most kinds


def sureness(source: Source) -> int:
    return 100 * any(root.tag == "questestinterop" for root in source.documents.values())


def read(source: Source) -> ParsedFile:
    parsed, quizzes = ParsedFile(source.name), _quizzes(source)
    first_in: dict[tuple[str, ...], Element] = {}  # a quiz repeats the questions of its bank
    for quiz in quizzes:
        topic = categories.shortened(quiz.get("title") or facts_of(quiz).get("bank_title", ""))
        items = list(map(Item, quiz.iter("item")))
        passages = {each.element.get("ident"): each for each in items}
        used = {each.stimulus for each in items}
        for number, item in enumerate(items, 1):
            place = Place(number, sheet=topic if len(quizzes) > 1 else "", is_question=True)
            words = (each.text or "" for each in item.presentation.iter("mattext"))
            if first_in.setdefault((topic, item.type, *words), quiz) is not quiz:
                continue
            if item.element.get("ident") in used - {""}:
                continue
            try:
                passage = passages[item.stimulus].html() if item.stimulus and item.stimulus in passages else ""
                weighted.add(parsed, place, topic, item.values(passage))
            except (Mistake, Unsupported) as cause:
                parsed.refuse(place._replace(title=(text := item.draft())), cause, text, topic=topic)
    if _lacks_a_bank(quizzes):
        note = _("Some questions are drawn from a bank that is not in this file. Export the bank, or the whole course.")
        parsed.notes.append(note)
    return parsed


def _quizzes(source: Source) -> list[Element]:
    by_ident: dict[object, Element] = {}
    for _path, root in sorted(source.documents.items(), key=lambda each: FULLER_COPIES not in each[0]):
        for quiz in [*root.iterfind("assessment"), *root.iterfind("objectbank")] or [root]:
            is_a_copy = quiz.get("ident") in by_ident and FULLER_COPIES in "".join(source.documents)
            if not is_a_copy:
                by_ident[quiz if quiz.get("ident") in (None, *by_ident) else quiz.get("ident")] = quiz
    return sorted(by_ident.values(), key=lambda quiz: quiz.tag == "objectbank")


def _lacks_a_bank(quizzes: list[Element]) -> bool:
    named = {(each.text or "").strip() for quiz in quizzes for each in quiz.iter("sourcebank_ref")}
    named |= {each.get("sourcebank_ref", "") for quiz in quizzes for each in quiz.iter("bankentry_item")}
    return bool(named - {quiz.get("ident") for quiz in quizzes})
