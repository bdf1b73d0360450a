"""Moodle's XML export."""

import math
import re
from collections import defaultdict
from collections.abc import Callable
from typing import Any
from urllib.parse import quote, unquote
from xml.etree.ElementTree import Element

from django.utils.translation import gettext as _

from game.library.formats import categories, cloze, weighted
from game.library.formats.moodle_text import from_moodle
from game.library.formats.parsed import CALCULATED, ESSAY, ONLY_TEXT, Mistake, ParsedFile, Place, Unsupported
from game.library.formats.source import Source
from game.library.formats.weighted import Entry
from game.library.formats.xml_files import content_of
from game.questions.asked import CHOICE, MATCH, NUMBER, ORDER, SEVERAL, TYPED
from game.questions.kinds.gaps import HOLE
from game.questions.kinds.match import pair
from game.text import quoted

LEFT_OUT = {
    "essay": ESSAY,
    "description": ONLY_TEXT,
    **dict.fromkeys(("calculated", "calculatedmulti", "calculatedsimple"), CALCULATED),
}
STYLES = {"html": "html", "plain_text": "plain", "markdown": "markdown"}
OWN_FILE = re.compile(r"""@@PLUGINFILE@@/((?<=["']@@PLUGINFILE@@/)[^"'<>]*|[^"'<>\s)]*)""")
NUMBERED_GAP = re.compile(r"\[\[([0-9]{1,3})\]\]")
NO = ("0", "false")


def sureness(source: Source) -> int:
    return 100 * any(root.tag == "quiz" for root in source.documents.values())


def read(source: Source) -> ParsedFile:
    parsed, path, found = ParsedFile(source.name), categories.Path(), []
    for element in (each for root in source.documents.values() for each in root.iterfind("question")):
        if element.get("type") == "category":
            path = categories.path_of(element.findtext("category/text", ""))
        else:
            found.append((path, _Question(element)))
    topics = categories.topics_for({path for path, _question in found})
    lenient = {path for path, each in found if each.type == "shortanswer" and not each.says("usecase")}
    for number, (path, question) in enumerate(found, 1):
        place = Place(number, is_question=True)
        try:
            values = question.values()
            if question.says("usecase") and path not in lenient:
                values["settings"] = {"exact_capitals": True}
            weighted.add(parsed, place, topics[path], values)
        except (Mistake, Unsupported) as cause:
            parsed.refuse(place._replace(title=question.name), cause, question.draft(), topic=topics[path])
            continue
        if question.has_wildcard() or cloze.has_wildcard(values):
            weighted.note_wildcards(parsed, place)
        if (question.says("usecase") and path in lenient) or cloze.COUNTS_CAPITALS.search(question.text):
            note = _("{place}: capitals will not count, unless you switch that on for its whole topic.")
            parsed.notes.append(note.format(place=place))
    return parsed


class _Question:
    def __init__(self, element: Element) -> None:
        self.element, self.type = element, element.get("type", "")
        self.name = element.findtext("name/text", "").strip()

    def says(self, switch: str, default: str = "0") -> bool:
        return (self.element.findtext(switch) or default).strip().lower() not in NO

    def draft(self) -> str:
        try:
            return self._text(self.element.find("questiontext"))
        except Unsupported:
            return self.name

    def values(self) -> dict[str, Any]:
        readers: dict[str, Callable[[], dict[str, Any]]] = {
            **dict.fromkeys(("multichoice", "multichoiceset", "oumultiresponse"), self._choice),
            **dict.fromkeys(("matching", "match", "ddmatch"), self._matching),
            **dict.fromkeys(("cloze", "multianswer"), self._cloze),
            **dict.fromkeys(("gapselect", "ddwtos"), self._missing_words),
            "truefalse": self._true_or_false,
            "shortanswer": self._short_answer,
            "numerical": self._number,
            "ordering": self._ordering,
        }
        if self.type not in readers:
            cause = _(LEFT_OUT[self.type]) if self.type in LEFT_OUT else _("Its kind is {kind}.")
            raise Unsupported(cause.format(kind=quoted(self.type)))
        self.text = self._text(self.element.find("questiontext"))
        if image := self.element.findtext("image_base64", "").strip():  # as Moodle 1.9 wrote it
            self.text += f"\n![]({image[:8]}/{quote(self.element.findtext('image', ''))})"
        self.explanation = self._text(self.element.find("generalfeedback"))
        return {"text": self.text, "explanation": self.explanation} | readers[self.type]()

    def _raw(self, holder: Element | None) -> str:
        """With each of Moodle's own addresses turned into a link to the file that the export holds."""

        def link(found: re.Match[str]) -> str:
            name = unquote(found[1].partition("?")[0])
            files = [*holder.iterfind("file"), *self.element.iter("file")] if holder is not None else []
            own = (each for each in files if name in (_path_of(each), each.get("name")))
            return "".join(f"{(each.text or '').strip()[:8]}/" for each in [*own][:1]) + quote(name)

        return OWN_FILE.sub(link, content_of(holder.find("text")) if holder is not None else "")

    def _text(self, holder: Element | None, question: str = "") -> str:
        return from_moodle(self._raw(holder), _style(holder), question)

    def _entries(self, text_of: Callable[[Element], str]) -> list[Entry]:
        answers = self.element.iterfind("answer")
        return [Entry(text_of(each), _weight(each), self._text(each.find("feedback"))) for each in answers]

    def _choice(self) -> dict[str, Any]:
        kind = CHOICE if self.type == "multichoice" and self.says("single", "1") else SEVERAL
        entries = self._entries(lambda answer: self._text(answer, self.text))
        if kind == CHOICE and (best := max((each.weight for each in entries), default=0)) > 0:
            entries = [each._replace(weight=100 * each.weight / best) for each in entries]
        return weighted.fields_of(kind, self.text, entries, self.explanation, not self.says("shuffleanswers", "1"))

    def _true_or_false(self) -> dict[str, Any]:
        entries = self._entries(_plain)
        if len(entries) > 2 or len(right := [each for each in entries if each.weight > 0]) != 1:
            raise Mistake(_("It does not say which answer is right."))
        word = right[0].text.lower()
        truth = word == "true" if word in ("true", "false") else right[0] is entries[0]  # as Moodle reads it
        if_wrong = "".join(each.feedback for each in entries if each is not right[0])
        return weighted.true_or_false(self.text, truth, if_wrong, right[0].feedback, self.explanation)

    def _short_answer(self) -> dict[str, Any]:
        entries = self._entries(lambda answer: _plain(answer).replace("\\*", "*"))
        return weighted.fields_of(TYPED, self.text, entries, self.explanation)

    def has_wildcard(self) -> bool:
        right = (each for each in self.element.iterfind("answer") if self.type == "shortanswer" and _weight(each) > 0)
        return any(re.search(r"(?<!\\)\*", _plain(each)) for each in right)

    def _number(self) -> dict[str, Any]:
        def with_tolerance(answer: Element) -> str:
            value, tolerance = _plain(answer), answer.findtext("tolerance", "").strip()
            return value if value == weighted.ANYTHING or tolerance in ("", "0") else f"{value}:{tolerance}"

        unit = self.element.findtext("units/unit/unit_name", "").strip()
        values = weighted.fields_of(NUMBER, self.text, self._entries(with_tolerance), self.explanation)
        return values | {"unit": unit, "asks_unit": bool(unit) and self.says("unitgradingtype")}

    def _matching(self) -> dict[str, Any]:
        """A pair with no left side is a spare answer."""
        pairs = [
            (self._text(each, self.text), " ".join(self._text(each.find("answer")).split()))
            for each in self.element.iterfind("subquestion")
        ]
        right = [pair(left, answer) for left, answer in pairs if left]
        return {"kind": MATCH, "right": right, "wrong": [answer for left, answer in pairs if not left]}

    def _ordering(self) -> dict[str, Any]:
        items = [self._text(each) for each in self.element.iterfind("answer")]
        return {"kind": ORDER, "right": items, "wrong": []}

    def _cloze(self) -> dict[str, Any]:
        holder = self.element.find("questiontext")
        return cloze.read_embedded(self._raw(holder), lambda raw: from_moodle(raw, _style(holder)), self.explanation)

    def _missing_words(self) -> dict[str, Any]:
        """`[[2]]` stands for the second option, and is picked from among those of its group."""
        boxes = [each for each in self.element if each.tag in ("selectoption", "dragbox")]
        options = [(from_moodle(_plain(each), ""), each.findtext("group", "1").strip()) for each in boxes]
        groups, gaps = defaultdict[str, list[str]](list), []
        for word, group in options:
            groups[group] += [word] if word else []
        for number in map(int, NUMBERED_GAP.findall(self.text)):
            word, group = options[number - 1] if 0 < number <= len(options) else ("", "")
            gaps.append(([word], [each for each in groups[group] if each != word]))
        frame = NUMBERED_GAP.sub(HOLE, self.text.replace(HOLE, ""))
        return cloze.with_gaps(frame, gaps, has_one_list=len(groups) == 1)


def _style(holder: Element | None) -> str:
    return STYLES.get(holder.get("format", ""), "") if holder is not None else ""


def _plain(holder: Element) -> str:
    return content_of(holder.find("text")).strip()


def _path_of(file: Element) -> str:
    return (file.get("path", "/") + file.get("name", "")).lstrip("/")


def _weight(answer: Element) -> float:
    try:
        weight = float(answer.get("fraction", "0").replace(",", "."))
    except ValueError:
        return 0
    return weight if math.isfinite(weight) else 0
