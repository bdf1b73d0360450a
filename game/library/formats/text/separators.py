"""Where a list's lines are split into a front and a back."""

import re
from collections import Counter
from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import NamedTuple

from game.library.formats.text import labels
from game.library.formats.text.lines import LONGEST_ROW, PICTOGRAPHS, Line
from game.library.formats.true_false import truth_of
from game.text import MATHS

PRONOUNCED = re.compile(r"[/\[][^/\[\]]{0,40}[\u0250-\u02ffæðθŋ][^/\[\]]{0,40}[/\]]")  # in phonetic letters
BRACKETS = re.compile(PRONOUNCED.pattern + r"|\[[^\[\]]*\]|\([^()]*\)|\"[^\"]*\"|“[^“”]*”|«[^«»]*»")
ANY_SIGNS = re.compile(r"[^\w\s()'’\"“”«».…?!¿¡\0]{1,6}")
LONG_DASH = re.compile(r"\s[–—]\s(?!\d+\s?=)")
# Between figures, a dash is more likely a minus or a range.
ANY_DASH = re.compile(r"(?<!\d)\s[-–—]\s|\s[-–—]\s(?![\d(]|\w\b\s?=)|—|(?<=[^\W\d])(?:–|- )")
INSTRUCTION = labels.words(
    r"""(explain|give|show|write|name|use|circle|choose|round|describe|justify|answer|tick|select
        |expliqu|donne|justifi|écri|explica|escribe|responde|erkläre|begründe|nenne|schreibe)\w{0,3}(~|\.$)
      | \W*\d+~?(marks?|points?|pts?|punkte?)\W*$(?<=[)\]])"""
)
WORD = r"[^\W\d_]{1,10}"
BEFORE_TRUTH = re.compile(r"[.!?:\t]|\s[-–—=→(\[✅❌]")
TRUTH_AFTER = re.compile(
    rf"""[.!?]?[-–—=→:>(\[✅❌✔\ufe0f\s]+ (?P<word>{WORD}) \s?[)\]✅❌.]*
        (?P<reason> (?<=[)\].])\s.* | \s?[-–—:,(]\s?.* )?$""",
    re.VERBOSE,
)
TRUTH_BEFORE = re.compile(rf"(?:[(\[_]+\s?(?P<word>{WORD})\s?[)\]_]+|(?P<bare>{WORD})\s?[-–—:\t])\s*(?=\S+ \S+ )")
DOTS = re.compile(r"[.…]{3,}")
MOST_SENTENCES = 20
TRUTH_INITIALS = "TFVRW"
SAMPLE = 300  # lines
NEARLY_AS_MANY = 0.75
WEAK = 4


class Separator(NamedTuple):
    name: str
    rank: int  # a lower one is less likely to be part of the text. From WEAK on, the preview names it
    split: Callable[[Line], list[str]]  # the sides, or nothing if it does not split the line


def _masked(text: str) -> str:
    """The text with its formulas, brackets and quotations blanked, since no separator is inside them."""
    return BRACKETS.sub(lambda inside: "\0" * len(inside[0]), MATHS.sub(lambda inside: "\0" * len(inside[0]), text))


def _at(pattern: re.Pattern[str], line: Line) -> list[str]:
    text, start, sides = line.text, 0, []
    if len(text) > LONGEST_ROW or not pattern.search(text):
        return []
    for found in pattern.finditer(_masked(text)):
        sides.append(text[start : found.start()].strip())
        start = found.end()
    sides = [*sides, text[start:].strip()]
    return sides if len(sides) > 1 and sides[0] and sides[1] and not labels.BLANK.fullmatch(sides[1]) else []


def _in_prose(pattern: re.Pattern[str], line: Line) -> list[str]:
    """For signs that sentences have too: in “In 1066, who won?” the second part is no answer."""
    sides = _at(pattern, line)
    is_question = sides and not labels.asks(sides[0]) and labels.asks(sides[-1]) and sides[-1].count(" ") != 0
    return [] if is_question or (sides and sides[-1] == "?") else sides


def _once(pattern: re.Pattern[str], line: Line) -> list[str]:
    """Splits at the first sign only."""
    sides = _in_prose(pattern, line)
    if len(sides) < 3:
        return sides
    first = pattern.search(_masked(line.text))
    return [sides[0], line.text[first.end() :].strip()] if first else []


def _after_question(line: Line) -> list[str]:
    found = re.fullmatch(
        r"(.*[?？][\"”»]?)(?:\s*(?:[-–—](?=\s)|[:→]|[-=]?>|=)\s*|\s+)([^?？]+)", line.text[:LONGEST_ROW]
    )
    if (
        not found
        or PICTOGRAPHS.fullmatch(found[2])
        or INSTRUCTION.match(found[2])
        or labels.BLANK.search(found[2])
        or labels.KIND.match(found[2])
    ):
        return []
    is_aside = re.fullmatch(r"\(.*\)\s*[-–—=:→].*|\(.*[/,].*\)|[\"”»)]+.*", found[2])
    return [] if is_aside else [found[1], re.sub(r"^[(\[]([^()\[\]]*)[)\]]\.?$", r"\1", found[2])]


def _in_brackets(line: Line) -> list[str]:
    found = re.fullmatch(r"(.*\S)\s+[(\[]([^()\[\]]+)[)\]]\.?", line.text[:LONGEST_ROW])
    is_answer = found and not (INSTRUCTION.match(found[2]) or labels.KIND.match(found[2]) or "/" in found[2])
    return [found[1], found[2].strip()] if found and is_answer and found[2].strip() else []


def _by_emphasis(line: Line) -> list[str]:
    """A bold word and then its meaning, or a sentence with its answer in bold."""
    spans = [(max(0, each.start), each.end) for each in line.spans() if each.mark == "**"]
    if len(spans) != 1 or line.is_bold():
        return []
    (start, end), text = spans[0], line.text
    if not start:
        return [text[:end].strip(" :–—-"), text[end:].strip(" :–—-")]
    before = text[:start].rstrip(" →–—=>-")
    if labels.asks(before) and not text[end:].strip(" .)"):
        return [before.rstrip(" ("), text[start:end]]
    return [] if labels.asks(text) or not text.endswith(".") else [f"{text[:start]}_____{text[end:]}", text[start:end]]


def _true_or_false(line: Line) -> list[str]:
    text = line.text[:LONGEST_ROW]
    if (before := TRUTH_BEFORE.match(text)) and _is_truth(word := before["word"] or before["bare"]):
        return [re.sub(r"^\d{1,3}[.)] ", "", text[before.end() :]), word]
    for mark in islice(BEFORE_TRUTH.finditer(text), MOST_SENTENCES):
        if (after := TRUTH_AFTER.match(text, mark.start())) and _is_truth(after["word"]):
            statement, reason = text[: mark.start() + (mark[0] in ".!?")], (after["reason"] or "").lstrip(" -–—:,")
            is_initial = len(after["word"]) == 1 and text[after.end("word") :].startswith(". ")
            if statement.count(" ") > 1 and not is_initial:
                return [statement, f"{after['word']} – {reason}" if reason else after["word"]]
    return []


def _is_truth(word: str) -> bool:
    return word in TRUTH_INITIALS if len(word) == 1 else truth_of(word) is not None


def _at_a_dash(line: Line) -> list[str]:
    """A hyphen is the text's own if the line has a longer dash too."""
    return _once(ANY_DASH, line) if " - " not in line.text else _once(LONG_DASH, line) or _once(ANY_DASH, line)


def _at_dots(line: Line) -> list[str]:
    """A row of dots that leads to a meaning. In a sentence, it is a blank."""
    return [] if line.text.endswith((".", "?", ")", "…")) else _at(DOTS, line)


def _sign(name: str, rank: int, pattern: str, how: Callable[[re.Pattern[str], Line], list[str]] = _at) -> Separator:
    return Separator(name, rank, partial(how, re.compile(pattern)))


TRUE_OR_FALSE = Separator("true or false", -1, _true_or_false)
IN_BRACKETS = Separator("( )", WEAK, _in_brackets)
SEPARATORS = [
    TRUE_OR_FALSE,
    _sign("⇥", 0, r"\t+"),
    _sign("→", 0, r"<?[-=]{1,3}>|[→⇒⟶➔➜➡↔⇨➝]\ufe0f?"),
    _sign("|", 0, r"(?<!\|)\|{1,2}"),
    _sign("means", WEAK, r" (?:means|signifie|veut dire|significa|bedeutet) ", _once),
    Separator("?", 1, _after_question),
    Separator("–", 2, _at_a_dash),
    _sign("=", 2, r"(?<![<>=!])=(?![=>])", _in_prose),
    _sign(":", 2, r"(?<!\d)\s?[:：](?![/:])(?<!::)|(?<=\d)[:：]\s", _once),
    _sign("␣␣", 2, r" {2,}"),
    Separator("**", 3, _by_emphasis),
    Separator("…", WEAK, _at_dots),
    _sign(";", WEAK, r";", _in_prose),
    _sign(",", WEAK, r",(?! )(?:(?<!\d,)|(?!\d))", _in_prose),
    _sign(", ", WEAK + 1, r", ", _in_prose),
    IN_BRACKETS,
]
COMMAS = (",", ", ")


def named(sign: str) -> Separator:
    return _sign(sign, 0, re.escape(sign), _once)


def best_for(lines: list[Line]) -> Separator | None:
    """The separator that splits at least half of the lines, and is least likely to do so by chance."""
    lines = lines[:: len(lines) // SAMPLE + 1]
    tried = []
    for separator in [*SEPARATORS, *_repeated_sign(lines)]:
        split = [sides for line in lines if (sides := separator.split(line))]
        count = len(split) if separator.rank < WEAK else sum(len(sides) == 2 for sides in split)
        needed = len(lines) * (NEARLY_AS_MANY if separator.rank >= WEAK else 0.5)
        if count and count >= needed and (count > 1 or separator.rank < WEAK):
            tried.append((count, sum(len(sides[0]) for sides in split) / len(split), separator))
    most = max((count for count, _front, _separator in tried), default=0)
    likely = [each for each in tried if each[0] >= NEARLY_AS_MANY * most]
    return min(likely, key=lambda each: (each[2].rank, -each[0], each[1]))[2] if likely else None


def _repeated_sign(lines: list[Line]) -> list[Separator]:
    """Any other sign that most lines have once, such as the --- that Quizlet lets people choose."""
    counts: Counter[str] = Counter()
    for line in lines:
        signs = Counter(found[0].strip() for found in ANY_SIGNS.finditer(_masked(line.text[:LONGEST_ROW])))
        counts.update(
            sign for sign, times in signs.items() if times == 1 and sign != "://" and sign not in ",;:=+×÷*%°$€£&^−"
        )
    sign, count = max(counts.items(), key=lambda each: (each[1], len(each[0])), default=("", 0))
    is_spaced = 2 * sum(f" {sign} " in line.text for line in lines) > len(lines)  # so “amigo/a” is not split too
    pattern = re.escape(f" {sign} ") if is_spaced else rf"{re.escape(sign)}+(?<!\d/)"
    return [] if count < 2 else [_sign(sign, 0, pattern) if len(sign) > 1 else _sign(sign, WEAK, pattern, _in_prose)]
