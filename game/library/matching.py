"""Which stored question each incoming one is, so that a correction keeps its history."""

from collections import Counter
from collections.abc import Sequence

from game.models import Question


def match(incoming: Sequence[Question], stored: Sequence[Question]) -> list[Question | None]:
    """Within one topic: by wording and right answers, or as a copy, or else by a wording that occurs once in each."""
    counts = Counter(each.wording for each in incoming), Counter(each.wording for each in stored)
    matches: list[Question | None] = [None] * len(incoming)
    for field in ("key", "lineage", "wording"):
        taken = set(matches)
        free = {getattr(each, field): each for each in stored if each not in taken}
        for at, question in enumerate(incoming):
            is_clear = field != "wording" or all(count[question.wording] == 1 for count in counts)
            if matches[at] is None and is_clear:
                matches[at] = free.pop(getattr(question, field), None)
    return matches
