"""The star, tick, box or remark that marks a choice as right or wrong."""

import re

from game.library.formats.text.labels import words
from game.library.formats.text.lines import Kind, Line

TICKS = "✓✔✅☑☒🗸⭐🟢◉"
CROSS = "[✗✘❌✖☐□⬜◻🔴○◯⚪🔘]\ufe0f?"
BEFORE = rf"(?:(?P<tick>\*|[{TICKS}]\ufe0f?|[\[(]\ ?[xX✓✔]\ ?[\])])|{CROSS}|[\[(]\ {{1,3}}[\])]|\[\])\s*"
MARK_BEFORE = re.compile(BEFORE)
SAYS_RIGHT = r"""(?:(?:correct|right)(?:~answer)? | answer | bonne~réponse | (?:réponse~)?correcte?
    | (?:respuesta~)?correct[ao] | richtig(?:e~antwort)? | x | [✓✔])!?"""
MARK_AFTER = words(
    rf"""(?: (?P<tick> (?<![*\s])\* | \s\*{{1,3}} | \s← | [{TICKS}]\ufe0f?\s?(?:{SAYS_RIGHT})?
                     | \s[(\[]{SAYS_RIGHT}[)\]]
                     | (?:\s[-–—]|←|<-+|⬅\ufe0f?)\s?(?!x$){SAYS_RIGHT} )
           | {CROSS} | \s\((?:incorrect|wrong)\) )\s*$"""
)
NOT_ONLY_WORDS = re.compile(r"[^\w ,.]")
BOX = re.compile(r"(?<!\S)(?:[☐☒☑□○◯◉●]|[\[(] ?[xX]? {0,2}[\])])\s?")


def choice_in(row: Line, start: int, end: int, position: int) -> Line:
    """A part of a line as a choice, without its marks."""
    is_ticked, text = False, row.text
    if (before := MARK_BEFORE.match(text, start, end)) and before.end() < end and _is_a_mark(before):
        start, is_ticked = before.end(), bool(before["tick"])
    may_end_in_one = text[start : start + 1] != "*" and NOT_ONLY_WORDS.search(text, start, end)
    while may_end_in_one and (after := MARK_AFTER.search(text, max(start + 1, end - 40), end)):
        if after[0].strip() == "(x)" and re.search(r"\b(\w|sin|cos|tan|log|ln)$", text[: after.start()]):
            break
        end, is_ticked = len(text[: after.start()].rstrip()), is_ticked or bool(after["tick"])
    choice = row.part(start, end)
    choice.kind, choice.ordinal, choice.is_ticked = Kind.CHOICE, position, is_ticked
    return choice


def _is_a_mark(found: re.Match[str]) -> bool:
    """The bracket of (x)(y) and the star of *args are the choice's own."""
    mark, after = found[0], found.string[found.end()]
    return mark[-1].isspace() or mark[0] not in "([*" or (mark == "*" and (after.isupper() or after.isdecimal()))
