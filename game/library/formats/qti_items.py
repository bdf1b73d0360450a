"""One item of QTI 1.2. Its right answers are not listed: they are the responses that its conditions give a score."""

import re
from collections.abc import Iterator
from html import escape
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

from django.utils.translation import gettext as _

from game.library.formats import cloze, weighted
from game.library.formats.markup import from_html, is_html
from game.library.formats.parsed import CALCULATED, ESSAY, ONLY_TEXT, Mistake, Unsupported
from game.library.formats.weighted import Entry
from game.library.formats.xml_files import content_of
from game.questions import numbers
from game.questions.asked import CHOICE, MATCH, NUMBER, ORDER, SEVERAL, TYPED
from game.questions.kinds.gaps import BLANK, HOLE
from game.questions.kinds.match import pair
from game.text import quoted

RESPONSES = ("response_lid", "response_grp", "response_str", "response_num")
LEFT_OUT = {"essay": ESSAY, "calculated|formula": CALCULATED, "text_only": ONLY_TEXT}
OTHER_KINDS = re.compile("upload|hot.?spot")
FOR_ANY_MISS = ("general_incorrect_fb", "general_fb", "incorrect")  # Canvas's names for them, and Blackboard's


class Test(NamedTuple):
    """One of the things that a condition looks for."""

    response: str
    value: str  # a label's ident, a text, or a range of numbers
    score: float
    feedback: str


class Item:
    def __init__(self, element: Element) -> None:
        self.element, facts = element, facts_of(element)
        self.type = (facts.get("question_type") or facts.get("cc_profile") or facts.get("qmd_itemtype", "")).lower()
        self.stimulus = facts.get("parent_stimulus_item_ident", "")
        self.presentation = next(element.iter("presentation"), Element("presentation"))
        self.responses = [each for each in self.presentation.iter() if each.tag in RESPONSES]

    def html(self) -> str:
        """The question itself, with a HOLE for each box that stands in mid-text."""
        return "".join(_pieces(self.presentation)).rstrip()

    def draft(self) -> str:
        try:
            return from_html(self.html()).replace(HOLE, "").strip()
        except Unsupported:
            return self.element.get("title", "")

    def values(self, passage: str = "") -> dict[str, Any]:
        if cause := next((cause for names, cause in LEFT_OUT.items() if re.search(names, self.type)), ""):
            raise Unsupported(_(cause))
        if OTHER_KINDS.search(self.type) or next(self.presentation.iter("render_hotspot"), None) is not None:
            raise Unsupported(_("Its kind is {kind}.").format(kind=quoted(self.type or "hot spot")))
        if not self.responses:
            raise Unsupported(_(ONLY_TEXT))
        self.feedback = {each.get("ident", ""): _text(each) for each in self.element.iter("itemfeedback")}
        self.tests = [test for each in self.element.iter("respcondition") for test in self._tests(each)]
        self.frame = from_html(f"<div>{passage}</div>{self.html()}")
        self.text = self.frame.rstrip(HOLE + " \n").replace(HOLE, BLANK)
        self.explanation = "\n".join(dict.fromkeys(filter(None, map(self.feedback.get, FOR_ANY_MISS))))
        return {"text": self.text, "explanation": self.explanation} | self._answers()

    def _answers(self) -> dict[str, Any]:
        first = self.responses[0]
        if not any(test.score > 0 for test in self.tests):
            if _labels(first):
                raise Mistake(_("It does not say which answer is right."))
            raise Unsupported(_(ESSAY))
        placed = [_placeholder(each) in self.frame for each in self.responses]
        if all(placed) or (any(placed) and re.search("blanks|dropdowns", self.type)):  # Canvas keeps deleted ones
            return self._gaps()
        if first.get("rcardinality") == "Ordered":
            labels, ends = _labels(first), [_text(each) for each in first.iterfind(".//material[@position]")]
            text = f"{self.text}\n{' → '.join(ends)}" if any(ends) else self.text  # such as “Largest → Smallest”
            return {
                "kind": ORDER,
                "text": text,
                "right": [labels.get(each, "") for each in self._right(first)],
                "wrong": [],
            }
        if len(self.responses) == 1 and "matching" not in self.type:
            return self._choice(first) if _labels(first) else self._typed(first)
        if any(map(_labels, self.responses)):
            return self._pairs()
        return cloze.with_gaps(self.frame, [(self._right(each), []) for each in self.responses])

    def _tests(self, condition: Element) -> Iterator[Test]:
        changes = [(each.get("action", "Set"), (each.text or "").strip()) for each in condition.iterfind("setvar")]
        scores = [
            float(numbers.stated(text) or text.endswith("max")) for action, text in changes if action != "Subtract"
        ]
        score = float("inf") if condition.get("correctanswer") == "Yes" else sum(scores[:1])
        shown = (each.get("linkrefid", "") for each in condition.iterfind("displayfeedback"))
        feedback = " ".join(self.feedback.get(each, "") for each in shown if each not in FOR_ANY_MISS).strip()
        tests = list(_affirmed(condition))
        lows = [each for each in tests if each.tag in ("vargte", "vargt")]
        highs = [each for each in tests if each.tag in ("varlte", "varlt")]
        for low, high in zip(lows, highs, strict=False):
            yield Test(low.get("respident", ""), f"{_value(low)}..{_value(high)}", score, feedback)
        for each in tests if not (lows and highs) else ():
            if each.tag in ("varequal", "varsubstring") and _value(each):
                yield Test(each.get("respident", ""), _value(each), score, feedback)

    def _own(self, response: Element) -> list[Test]:
        return [each for each in self.tests if each.response == response.get("ident") or len(self.responses) == 1]

    def _right(self, response: Element) -> list[str]:
        best = max((each.score for each in self._own(response)), default=0)
        return [each.value for each in self._own(response) if each.score == best > 0]

    def _entries(self, response: Element, texts: dict[str, str], right: list[str]) -> list[Entry]:
        said = {
            each.value: each.feedback for each in reversed(self._own(response)) if each.feedback and each.score <= 0
        }
        return [Entry(text, 100 * (value in right), said.get(value, "")) for value, text in texts.items()]

    def _choice(self, response: Element) -> dict[str, Any]:
        kind, right = CHOICE, self._right(response)
        if response.get("rcardinality") == "Multiple":
            kind, right = SEVERAL, [each.value for each in self.tests if each.score > 0]
        entries = self._entries(response, _labels(response, self.text), right)
        return weighted.fields_of(kind, self.text or _text(response.find("material")), entries, self.explanation)

    def _typed(self, response: Element) -> dict[str, Any]:
        box = next(response.iter("render_fib"), response)
        is_number = response.tag == "response_num" or box.get("fibtype", "String") in (
            "Decimal",
            "Integer",
            "Scientific",
        )
        entries = self._entries(response, {each.value: each.value for each in self.tests}, self._right(response))
        return weighted.fields_of(NUMBER if is_number else TYPED, self.text, entries, self.explanation)

    def _gaps(self) -> dict[str, Any]:
        """Canvas lists every answer that a typed gap accepts, and scores only the first."""
        by_name = {_placeholder(each): each for each in self.responses}
        names, frame = re.compile("|".join(map(re.escape, by_name))), self.frame.replace(HOLE, "").rstrip()
        gaps: list[cloze.Gap] = []
        types = set()
        for response in (by_name[name] for name in names.findall(frame)):
            labels, first = _labels(response), next(response.iter("response_label"), response)
            if first.get("scoring_algorithm") == "TextRegex":
                raise Unsupported(_("One of its gaps is marked by a regular expression."))
            answer_type = first.get("answer_type") or ("dropdown" if "dropdown" in self.type else "openEntry")
            right = list(labels) if answer_type == "openEntry" else self._right(response)
            words = [labels[each] for each in right if each in labels]
            gaps.append((words, [each for each in labels.values() if each not in words]))
            types.add(answer_type)
        return cloze.with_gaps(names.sub(HOLE, frame), gaps, has_one_list=types == {"wordbank"})

    def _pairs(self) -> dict[str, Any]:
        """Sorting things into categories is matching each with its category."""
        pairs, options = [], list[str]()
        for response in self.responses:
            name, labels = _text(response.find("material")), _labels(response)
            right = [labels[each] for each in self._right(response) if each in labels]
            is_category = response.get("rcardinality") == "Multiple"
            pairs += [(each, name) for each in right] if is_category else [(name, "".join(right[:1]))]
            options += [name] if is_category else labels.values()
        if self.responses[0].get("rcardinality") == "Multiple":
            pairs.sort(key=lambda each: each[0].casefold())  # or each category's things would stand together
        spare = [each for each in options if all(each != right for _left, right in pairs)]
        text = self.frame.replace(HOLE, "").strip()
        return {"kind": MATCH, "text": text, "right": [pair(*each) for each in pairs], "wrong": spare}


def facts_of(element: Element) -> dict[str, str]:
    fields = [*element.iterfind("qtimetadata/qtimetadatafield"), *element.iterfind("itemmetadata//qtimetadatafield")]
    return {each.findtext("fieldlabel", "").strip(): each.findtext("fieldentry", "").strip() for each in fields}


def _pieces(element: Element) -> Iterator[str]:
    """Its material, as HTML."""
    for child in element:
        if child.tag in RESPONSES:
            yield HOLE if child.tag in ("response_str", "response_num") else ""
        elif child.tag in ("mattext", "matemtext", "mat_formattedtext"):
            raw = content_of(child).replace(HOLE, "")
            stated = child.get("texttype", child.get("type", "")).lower()
            is_markup = "html" in stated or ("plain" not in stated and is_html(raw))
            yield (raw if is_markup else escape(raw).replace("\n", "<br>")) + " "
        elif child.tag in ("matimage", "mataudio", "matvideo"):
            source = escape(child.get("uri") or (child.text or "").strip()[:8])
            yield f'<br><{"video" if child.tag == "matvideo" else "img"} src="{source}"><br>'
        else:
            yield from ["<br>"] if child.tag == "matbreak" else _pieces(child)


def _text(element: Element | None, question: str = "") -> str:
    return "" if element is None else from_html("".join(_pieces(element)), question=question)


def _labels(response: Element, question: str = "") -> dict[str, str]:
    """By ident. A box to type in has one label with nothing in it, which does not count."""
    labels = {each.get("ident", ""): _text(each, question) for each in response.iter("response_label")}
    return labels if any(labels.values()) else {}


def _placeholder(response: Element) -> str:
    return f"[{response.get('ident', '').removeprefix('response_')}]"


def _affirmed(element: Element) -> Iterator[Element]:
    """The tests in a condition, but for those under a `not`."""
    for child in element:
        if child.tag in ("conditionvar", "and", "or"):
            yield from _affirmed(child)
        elif child.tag.startswith("var"):
            yield child


def _value(test: Element) -> str:
    return (test.text or "").strip()
