"""Topics as Moodle XML, with their pictures and sounds inside. Retired questions are left out."""

import re
from base64 import b64encode
from collections.abc import Callable, Sequence
from html import escape
from xml.etree.ElementTree import Comment, Element, SubElement, indent, tostring

from game.dice import LOWEST
from game.library.exporting.sheet import questions_of
from game.media.exporting import contents_of
from game.models import Question, Topic
from game.models.topic import distinct_names
from game.questions import numbers
from game.questions.asked import CHOICE, GAPS, MATCH, NUMBER, ORDER, SEVERAL, TYPED, Asked
from game.questions.attachments import Picture
from game.questions.kinds.gaps import HOLE, Gap, gaps_in, pieces_round
from game.questions.shuffling import keeps_order, shuffled_choices
from game.questions.variants import variants
from game.text import MATHS, latex_of
from game.words import emphasis
from game.words.rich_text import Drawing

SHARES = [100 / count for count in range(1, 11)]  # of a mark. Moodle refuses any other fraction
SPECIAL_IN_A_GAP = re.compile(r"[}#~=%\\]")
MOST_VARIANTS = 8


def write(topics: Sequence[Topic]) -> bytes:
    quiz, names, topic_id = Element("quiz"), distinct_names(topics), 0
    questions = [each for each in questions_of(topics) if not each.retired]
    files = dict(contents_of({name for each in questions for name in each.files.split()}, is_encoded=True))
    for question in questions:
        if question.topic_id != topic_id:
            topic_id = question.topic_id
            path = (part.replace("/", "//") for part in (question.topic.folder, names[topic_id]) if part)
            category = SubElement(SubElement(quiz, "question", type="category"), "category")
            _add(category, "text", "/".join(["$course$/top", *path]))
        quiz.append(_Writer(question, files).element())
    indent(quiz)
    return tostring(quiz, "UTF-8", xml_declaration=True)


def _add(parent: Element, tag: str, text: object) -> None:
    SubElement(parent, tag).text = str(text)


class _Writer(Drawing):
    table = ("<table>{}</table>", "<tr>{}</tr>", "<td>{}</td>")

    def __init__(self, question: Question, files: dict[str, bytes]) -> None:
        self.question, self.files, self.asked = question, files, question.asked(question.topic)
        self.root, self.replies = Element("question"), {each[0]: each[1] for each in self.asked.replies}
        self.needed: dict[str, bytes] = {}  # by the text that is being written

    def element(self) -> Element:
        writers: dict[str, Callable[[], str]] = {
            **dict.fromkeys((CHOICE, SEVERAL), self._choices),
            TYPED: self._typed,
            NUMBER: self._number,
            ORDER: self._order,
            MATCH: self._match,
            GAPS: self._gaps,
        }
        if self.question.kind not in writers:
            return Comment(f"A question of the kind {self.question.kind} was left out.")  # type: ignore[return-value]
        _add(SubElement(self.root, "name"), "text", self.question.name)
        if self.question.kind != GAPS:
            self._question_text(self.question.text)
        self.root.set("type", writers[self.question.kind]())
        self._text(self.root, "generalfeedback", self.question.explanation)
        _add(self.root, "defaultgrade", 1)
        return self.root

    def picture(self, picture: Picture) -> str:
        name, data = picture.name, self.files.get(picture.name, b"")
        if picture.letters and data:
            from game.media.pictures import with_letters_drawn  # so that few workers ever load Pillow

            name, data = with_letters_drawn(picture, data)
        self.needed[name] = data
        return f'<img src="@@PLUGINFILE@@/{name}" alt="{escape(picture.description)}">'

    def words(self, text: str) -> str:
        pieces = enumerate(MATHS.split(text))
        html = "".join(rf"\({escape(latex_of(each))}\)" if at % 2 else emphasis.as_html(each) for at, each in pieces)
        return re.sub(r"(?m)(?:^|(?<= )) ", "&nbsp;", html).replace("\n", "<br>") if "\n" in html else html

    def _text(self, parent: Element, tag: str, text: str, gaps: Sequence[str] = (), end: str = "") -> Element:
        holder, filling = SubElement(parent, tag, format="html"), iter(gaps)
        _add(holder, "text", re.sub(HOLE, lambda hole: next(filling, ""), self.html(text)) + end)
        for name, data in self.needed.items():
            SubElement(holder, "file", name=name, path="/", encoding="base64").text = b64encode(data).decode()
        self.needed = {}
        return holder

    def _question_text(self, text: str, gaps: Sequence[str] = ()) -> None:
        picture, sound, end = self.question.own_picture, self.question.sound, ""
        if picture:
            end += f"<p>{self.picture(picture)}</p>"
        if sound:
            self.needed[sound] = self.files.get(sound, b"")
            end += f'<p><audio controls="true"><source src="@@PLUGINFILE@@/{sound}"></audio></p>'
        self._text(self.root, "questiontext", text, gaps, end)

    def _answer(self, text: str, fraction: float, reply: str = "", is_html: bool = False) -> Element:
        if is_html:
            answer = self._text(self.root, "answer", text)
        else:
            _add(answer := SubElement(self.root, "answer", format="moodle_auto_format"), "text", text)
        answer.set("fraction", f"{fraction:.7g}")
        self._text(answer, "feedback", reply)
        return answer

    def _choices(self) -> str:
        asked, is_single = self.asked, self.question.kind == CHOICE
        _add(self.root, "single", str(is_single).lower())
        _add(self.root, "shuffleanswers", str(not keeps_order(asked)).lower())
        _add(self.root, "answernumbering", "abc")
        shares = iter([100] * len(asked.right) if is_single else _shares(len(asked.right)))
        for choice in shuffled_choices(asked, LOWEST, "") if keeps_order(asked) else asked.choices:
            fraction = next(shares) if choice in asked.right else 0 if is_single else -100
            self._answer(choice, fraction, self.replies.get(choice, ""), is_html=True)
        return "multichoice"

    def _typed(self) -> str:
        _add(self.root, "usecase", int(self.asked.capitals))
        for answer in _spellings(self.asked.right, self.asked):
            self._answer(answer.replace("*", "\\*"), 100)
        for wrong, reply in self.replies.items():
            self._answer(wrong.replace("*", "\\*"), 0, reply)
        return "shortanswer"

    def _number(self) -> str:
        answers = [(each, self.asked.tolerance, 100, "") for each in self.asked.right]
        for text, tolerance, fraction, reply in [*answers, *((each, "", 0, say) for each, say in self.replies.items())]:
            if figures := _figures(text, tolerance):
                _add(self._answer(figures[0], fraction, reply), "tolerance", figures[1])
        if self.asked.unit:
            unit = SubElement(SubElement(self.root, "units"), "unit")
            _add(unit, "multiplier", 1)
            _add(unit, "unit_name", self.asked.unit)
        settings = {
            "unitgradingtype": int(self.asked.asks_unit),
            "unitpenalty": 1,
            "showunits": 3 * (not self.asked.unit),
        }
        for name, value in settings.items():
            _add(self.root, name, value)
        return "numerical"

    def _order(self) -> str:
        settings = {"layouttype": "VERTICAL", "selecttype": "ALL", "selectcount": len(self.asked.right)}
        for name, value in (settings | {"gradingtype": "ALL_OR_NOTHING"}).items():
            _add(self.root, name, value)
        for place, item in enumerate(self.asked.right, 1):
            self._answer(item, place, is_html=True)
        return "ordering"

    def _match(self) -> str:
        _add(self.root, "shuffleanswers", "false")
        for left, right in [*self.asked.parts, *(("", spare) for spare in self.question.wrong)]:
            _add(SubElement(self._text(self.root, "subquestion", left), "answer"), "text", escape(right, quote=False))
        return "matching"

    def _gaps(self) -> str:
        text, choices = self.question.text.replace(HOLE, ""), list(self.asked.choices)
        gaps = gaps_in(text)
        frame = HOLE.join(pieces_round(text, gaps))
        if not choices or "[[" in frame or any(gap.wrong or gap.right[1:] for gap in gaps):
            self._question_text(frame, [_embedded(gap, self.asked) for gap in gaps])
            return "cloze"
        self._question_text(frame, [f"[[{choices.index(gap.right[0]) + 1}]]" for gap in gaps])
        _add(self.root, "shuffleanswers", 1)
        for choice in choices:
            _add(option := SubElement(self.root, "selectoption"), "text", escape(choice, quote=False))
            _add(option, "group", 1)
        return "gapselect"


def _shares(count: int) -> list[float]:
    """They add up to a whole mark."""
    return [SHARES[count - 1]] * count if count <= len(SHARES) else [10.0] * (20 - count) + [5.0] * (2 * count - 20)


def _spellings(answers: Sequence[str], asked: Asked) -> list[str]:
    """Moodle takes an answer literally, so it is given each way in which ours can be typed."""
    return list(dict.fromkeys(each for answer in answers for each in variants(answer, asked.text)[:MOST_VARIANTS]))


def _figures(text: str, tolerance: str = "") -> tuple[str, str] | None:
    """A number and its tolerance, in decimals."""
    if not (band := numbers.band(text, tolerance)):
        return None
    middle, size = numbers.in_decimals((band[0] + band[1]) / 2), numbers.in_decimals((band[1] - band[0]) / 2)
    if "/" in middle + size:  # it recurs
        return f"{float((band[0] + band[1]) / 2):.6f}", f"{float((band[1] - band[0]) / 2) + 1e-6:.6f}"
    return middle, size


def _embedded(gap: Gap, asked: Asked) -> str:
    def written(word: str) -> str:
        return "".join(f"&#{ord(each)};" if SPECIAL_IN_A_GAP.match(each) else escape(each) for each in word)

    if wrong := gap.wrong or [each for each in asked.choices if each not in gap.right]:
        name, right = "MULTICHOICE_S", list(map(written, gap.right))
    elif "±" in "".join(gap.right) and all(map(numbers.band, gap.right)):
        name, right = "NUMERICAL", [":".join(_figures(each) or ()) for each in gap.right]
    else:
        name = "SHORTANSWER_C" if asked.capitals else "SHORTANSWER"
        right = [written(each).replace("*", "\\*") for each in _spellings(gap.right, asked)]
    return "{1:" + name + ":" + "~".join([*(f"={each}" for each in right), *map(written, wrong)]) + "}"
