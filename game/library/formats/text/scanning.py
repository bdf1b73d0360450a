"""Splits a text into lines, and makes a first guess at what each one is."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from game.library.formats.text import labels, markdown
from game.library.formats.text.lines import LONGEST_ROW, PICTOGRAPHS, Kind, Line
from game.library.formats.text.markdown import Emphasis
from game.text import STRAYS

PLAIN_SIGNS: dict[int, str | int | None] = {
    **STRAYS,
    **{
        ord(first) + at: f"{letter})"
        for first, letters in (("Ⓐ", "ABCDEF"), ("ⓐ", "abcdef"))
        for at, letter in enumerate(letters)
    },
    **{ord("①") + at: f"{at + 1}." for at in range(20)},
    ord("│"): "|",
}
RULE = re.compile(r"[-*_=~─━—][-*_=~─━—\s]{2,}|⸻|</?details>")
UNDERLINE = re.compile(r"={3,}|-{3,}(\s+-{3,})+")  # of a title, or of the headings of columns
HEADING = re.compile(r"#{1,6}\s+")
BULLET = re.compile(r"(?:>\s?)*(?:(?P<bullet>[-*+–—]\s+(?=\S)|[•◦▪▫●‣·∙🔸🔹\uf0b7\uf0a7]\ufe0f?\s*|o\t)\s*)?")
SPOILER = re.compile(r"(?:<details>\s*)?<summary>(.{0,200}?)</summary>")
# Most lines of a quiz are like this, and need no closer look.
PLAIN_CHOICE = re.compile(r"[A-Ha-h][.)] [^\W_](?:[^\W_]|[ ,.'/-])*")
BOX_EDGE = re.compile("[┌├└][─┬┼┴]+[┐┤┘]")
ANSWER_FIRST = re.compile(r"_+ ?([A-H]) ?_+\s*(\d+[.)].*)")  # written on the line before the number
CARDS_IN_A_ROW = re.compile(r"(?!\d+[.) ])(?>[^;=\t]+(?: [-–=] |\t)[^;=\t]+(?:; ?|$)){3,}")
LINE_END = re.compile(r"(?<=\?) \*$|(?<=[^\\\s])\\$")  # Google Forms' star, and Markdown's line break
LETTER_IN_A_LIST = re.compile(r"\(?([a-z](?=[.)])|[A-Z](?=\)))[.)]\s+")
CUT_HERE = re.compile(r"(?:[-=*✂]\ufe0f? ?){5,30}[^\W\d][\w ]{0,30}(?: ?[-=*✂]){5,}")
FORMS_SCORE = re.compile(r"\d{1,2}/\d{1,2}")  # which Google Forms shows below a question
# An answer or an explanation that follows on the same line.
GAP = r"(?<=\S)(?<!short)(?:\s{1,9}[-–—|/→]|\s)\s{0,9}(?P<bracket>[(\[])?(?:[✅✔👉➡→]\ufe0f?\s?)?"
FOLLOWING = labels.words(
    rf"{GAP}(?=(?:{labels.ANSWER_WORDS}|explanation|explication|explicación|erklärung)\.?~?[:：]\s*\S)"
)
FOLLOWING_SHORT = labels.words(rf"{GAP}(?=(?:{labels.BACK_WORDS})~?:\s*\S)")
MOST_PARTS = 3
LONGEST_STEP = 30  # from one question's number to the next. A greater one is a year that begins a line


def lines_of(raw_lines: list[str], has_labels: bool = True, emphases: Mapping[int, list[Emphasis]] = {}) -> list[Line]:
    """Without `has_labels`, words such as “answer” and “time” mean nothing special, as in a list of words to learn.

    `emphases` has those that are not written in the text, by line.
    """
    scanner = _Scanner(raw_lines, has_labels)
    for number, raw in enumerate(raw_lines, 1):
        scanner.take(number, raw, emphases.get(number, []))
    return scanner.lines[1:]


class _Scanner:
    def __init__(self, raw_lines: list[str], has_labels: bool) -> None:
        self.raw_lines, self.has_labels, self.numbers = raw_lines, has_labels, _Numbers(raw_lines)
        self.has_scores = any(line.lower().startswith("total points") for line in raw_lines[:9])
        self.lines = [Line.of(0, "")]  # so that every line has one above it
        self.follows_gap, self.in_code, self.in_advice = True, False, False

    def take(self, number: int, raw: str, emphases: list[Emphasis]) -> None:
        text, above = (raw if raw.isascii() else raw.translate(PLAIN_SIGNS)).strip(), self.lines[-1]
        if text.startswith("```"):
            # A fence below a question holds its code. Any other only wraps the questions.
            self.in_code = not self.in_code and (above.kind is Kind.START or labels.asks(above.text))
        elif self.in_code:
            self.lines.append(Line(number, raw, raw, kind=Kind.CODE))
        elif not text or RULE.fullmatch(text):
            if text and above.kind is Kind.BARE and not self.follows_gap and UNDERLINE.fullmatch(text):
                above.kind = Kind.HEADING
            self.follows_gap = True
        else:
            is_plain = self.has_labels and not self.in_advice and PLAIN_CHOICE.fullmatch(text)
            line = Line.of(number, text) if is_plain else _undecorated(number, text)
            if emphases and (at := raw.find(line.whole)) >= 0:
                line.emphases += [Emphasis(mark, start - at, end - at) for mark, start, end in emphases]
            line.follows_gap, line.indent, self.follows_gap = self.follows_gap, len(raw) - len(raw.lstrip()), False
            self.lines += [line] if is_plain else self._guess(line, text, above)

    def _guess(self, line: Line, text: str, above: Line) -> list[Line]:
        self.in_advice = _heads_advice(line) or (self.in_advice and _is_a_point(line, self.numbers))
        if self.in_advice or CUT_HERE.fullmatch(text) or self._is_a_score(text, above):
            return [replace(line, kind=Kind.DETAIL)]
        if BOX_EDGE.fullmatch(text):
            return [Line(line.number, "|-|", "|-|", kind=Kind.ROW)]
        if text.count(";") > 1 and len(text) < LONGEST_ROW and CARDS_IN_A_ROW.fullmatch(text):
            return [Line.of(line.number, card.strip()) for card in line.text.split(";") if card.strip()]
        return [line] if _is_wrapped(above, line, self.numbers) else list(_parts(line, self.numbers, self.has_labels))

    def _is_a_score(self, text: str, above: Line) -> bool:
        if not FORMS_SCORE.fullmatch(text) or above.kind not in (Kind.BARE, Kind.START):
            return False
        return self.has_scores or self.raw_lines[above.number - 1].endswith(" *")


def _heads_advice(line: Line) -> bool:
    """A chatbot's “Teaching tips”, or “Would you like me to:”. What it lists below is no question."""
    if not line.follows_gap or line.is_bulleted or line.number == 1:
        return False
    text = _without_pictographs(line.text)
    is_title = line.is_heading or line.is_bold() or text.endswith(":") or text != line.text or " " not in text
    is_short = len(text.partition(":")[0]) < 40 and not labels.KEY.match(text)
    return bool(
        (is_title and is_short and labels.ADVICE.match(text)) or (text.endswith(":") and labels.CLOSING.match(text))
    )


def _is_a_point(line: Line, numbers: "_Numbers") -> bool:
    number = numbers.find(line.text)
    if number and (
        labels.asks(line.text)
        or not number["plain"]
        or (int(number["plain"]) == numbers.last + 1 > 1 and line.follows_gap)
    ):
        return False
    return line.is_bulleted or bool(number) or not (line.follows_gap or line.is_heading)


def _is_wrapped(above: Line, line: Line, numbers: "_Numbers") -> bool:
    """Whether a number begins the line only because a sentence was wrapped before it."""
    if above.kind is not Kind.START or line.follows_gap or len(above.text) < 40 or not above.text[-1].isalpha():
        return False
    number = numbers.find(line.text)
    return bool(number and number["plain"] and int(number["plain"]) not in (1, numbers.last + 1))


def _without_pictographs(text: str) -> str:
    pictographs = None if text.isascii() else PICTOGRAPHS.match(text)
    return text[pictographs.end() :] if pictographs else text


class _Numbers:
    """Tells a question's number from a number that only begins a line."""

    def __init__(self, raw_lines: list[str]) -> None:
        found = (labels.NUMBER.match(line.lstrip("#*-> \t")) for line in raw_lines[:500])
        self.weak, self.last = {each["weak"] for each in found if each}, 0

    def find(self, text: str) -> re.Match[str] | None:
        found = labels.NUMBER.match(text)
        if found and text[0] == "(" and text[1] in " )" and text.count(" ") < 5:  # “( ) 1. May” is a choice
            return None
        if found and found["weak"]:  # “1066 - Hastings” and “1 January” count only in their turn, and in a series
            is_marked = found[0].strip(" ") != found["weak"] or labels.asks(text)
            is_series = "2" in self.weak and (is_marked or "3" in self.weak)
            return found if is_series and int(found["weak"]) in (1, self.last + 1) else None
        return None if found and found["plain"] and 0 < self.last < int(found["plain"]) - LONGEST_STEP else found


def _undecorated(number: int, text: str) -> Line:
    if spoiler := SPOILER.match(text):
        title = markdown.plain(re.sub("</?(b|strong)>", "", spoiler[1]))[0].strip()
        is_question_or_key = labels.asks(title) or re.search("(?i)answers|key|réponses|respuestas|lösungen", title)
        text = f"{title if is_question_or_key else 'answer:'} {text[spoiler.end() :]}"
    if first := ANSWER_FIRST.fullmatch(text):
        text = f"{first[2]} ({first[1]})"
    text = text.replace(r"$\quad$", "  ").strip() or text
    heading = HEADING.match(text)
    lead = heading or BULLET.match(text)
    whole, emphases = markdown.plain(LINE_END.sub("", text[lead.end() if lead else 0 :]) or text)
    is_bulleted = bool(lead and lead.lastgroup)
    return Line(number, whole.rstrip(), whole.strip(), emphases, is_bulleted=is_bulleted, is_heading=bool(heading))


def _parts(line: Line, numbers: _Numbers, has_labels: bool) -> Iterator[Line]:
    for _part in range(MOST_PARTS):
        _classify(line, numbers, has_labels)
        found = _following(line) if has_labels else None
        if not found:
            break
        yield line.before(found.start())
        ending = {"(": ")", "[": "]"}.get(found["bracket"])
        line = line.part(found.end(), len(line.text.removesuffix(".").removesuffix(ending)) if ending else None)
    if line.whole:
        yield line


def _following(line: Line) -> re.Match[str] | None:
    if ":" not in line.text or line.kind in (Kind.KEY, Kind.ROW, Kind.EXPLANATION) or labels.is_chatter(line.text):
        return None
    may_be_short = (line.kind is Kind.START and line.style in ("labelled", "named")) or "? A:" in line.text
    found = FOLLOWING.search(line.text) or (
        may_be_short and " B:" not in line.text and FOLLOWING_SHORT.search(line.text)
    )
    # In “Choose the right answer: …”, the words are part of the sentence.
    return found if found and (found[0].strip() or not line.text[found.end()].islower()) else None


def _classify(line: Line, numbers: _Numbers, has_labels: bool) -> None:
    text = _without_pictographs(line.text)
    if "|" in text and ((text[0] == "|" and text.count("|") > 2) or labels.is_table_rule(text)):
        line.kind = Kind.ROW
    elif number := numbers.find(text):
        _numbered(line, text, number, has_labels)
        numbers.last = line.ordinal or numbers.last
    elif (
        not has_labels
        and (letter := LETTER_IN_A_LIST.match(text))
        and ord(letter[1].lower()) - ord("a") == numbers.last
    ):
        line.kind, line.text, numbers.last = Kind.START, text[letter.end() :], numbers.last + 1
    elif labelled := has_labels and _labelled(text):
        line.kind, line.text, line.style = labelled
    elif (_is_section(text) or line.is_heading or (has_labels and labels.KIND.match(text))) and not labels.asks(text):
        line.kind, line.text = Kind.HEADING, text


def _numbered(line: Line, text: str, number: re.Match[str], has_labels: bool) -> None:
    line.kind, line.text, line.style = Kind.START, text[number.end() :], str(number.lastgroup)
    line.ordinal = int(number[line.style])
    if number["label"] and labels.EXERCISE.match(number["label"]):
        line.style = "exercise"
    if has_labels and (label := labels.QUESTION.match(line.text)):
        line.text, line.style = line.text[label.end() :], "named"
    is_prominent = line.style == "exercise" or (line.style == "plain" and (line.is_heading or line.is_bold()))
    if is_prominent and labels.KIND.match(line.text):  # “1. Multiple choice”
        line.kind, line.text, line.ordinal = Kind.HEADING, text, None


def _labelled(text: str) -> tuple[Kind, str, str] | None:
    """The kind, the text and the style of a line that begins with a label."""
    key = labels.KEY.match(text)
    # “Key: B” is one question's answer.
    if key and (not re.fullmatch(r"\(?[a-hA-H\d]\)?\.?|[^\d,;]+", text[key.end() :]) or key[0][-2:-1] in "-–—"):
        return Kind.KEY, text[key.end() :], ""
    if (answer := labels.after_answer_label(text.lstrip("(->= "))) is not None:
        return Kind.ANSWER, labels.after_answer_label(answer) or answer, ""
    for pattern, kind, style in (
        (labels.EXPLANATION, Kind.EXPLANATION, ""),
        (labels.WRONG, Kind.WRONG, ""),
        (labels.DETAIL, Kind.DETAIL, ""),
        (labels.OPTIONS, Kind.BARE, "options"),
        (labels.QUESTION, Kind.START, "labelled"),
    ):
        if label := pattern.match(text):
            return kind, text[label.end() :], style
    return None


def _is_section(text: str) -> bool:
    return bool(labels.SECTION.match(text) or (labels.ROMAN.match(text) and labels.KIND.search(text)))
