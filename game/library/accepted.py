"""Keeps the spellings that a teacher has accepted, when the questions are imported again without them."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from game.models import Change, Question, Topic
from game.questions.asked import GAPS
from game.questions.kinds.gaps import gaps_in, written_gap

NOT_BY_HAND = {"tallied", "undid", "undid_part", "undid_the_rest"}  # summaries of imports, and of undoing


def accepted_in(topics: Iterable[Topic]) -> dict[int, set[str]]:
    """By question: the right answers that were added by hand, beside one that it had already."""
    questions = Question.objects.filter(topic__in=topics).values("pk")
    changes = Change.objects.filter(
        model="question", row_id__in=questions, before__has_any_keys=["right", "text"], after__isnull=False
    )
    found = defaultdict[int, set[str]](set)
    rows: Iterable[Any] = changes.values_list("row_id", "before", "after", "change_set__told")
    for pk, before, after, told in rows:
        old, new = _answers_in(before), _answers_in(after)
        if old & new and (told or {}).get("key") not in NOT_BY_HAND:
            found[pk] |= new - old
    return found


def _answers_in(values: dict[str, Any]) -> set[str]:
    return {*values.get("right", ()), *(word for gap in gaps_in(values.get("text", "")) for word in gap.right)}


def keep_accepted(incoming: Iterable[Question], stored: Iterable[Question], accepted: dict[int, set[str]]) -> None:
    """If the answer itself has been replaced, its other spellings go with it."""
    by_wording = defaultdict(list)
    for each in stored:
        if each.pk in accepted and each.strategy.is_typed:
            by_wording[each.wording].append(each)
    for question in incoming if by_wording else ():
        for old in by_wording.get(question.wording, ()) if question.strategy.is_typed else ():
            if question.picture not in ("", old.picture) or question.sound not in ("", old.sound):
                continue
            if question.kind == old.kind == GAPS:
                question.text = _with_kept_words(question.text, old.text, accepted[old.pk])
                question.normalise()
            elif kept := _kept(question.right, old.right, accepted[old.pk]):
                question.right, question.kind = question.right + kept, old.kind
                question.normalise()
                break


def _kept(right: list[str], had: list[str], accepted: set[str]) -> list[str]:
    return [each for each in had if each in accepted - set(right)] if set(had) & set(right) else []


def _with_kept_words(text: str, old_text: str, accepted: set[str]) -> str:
    for gap, old in reversed(list(zip(gaps_in(text), gaps_in(old_text), strict=False))):
        if kept := _kept(gap.right + gap.wrong, old.right, accepted):
            text = text[: gap.start] + written_gap(gap.right + kept, gap.wrong) + text[gap.end :]
    return text
