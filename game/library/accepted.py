"""Keeps the spellings that a teacher has accepted, when the questions are imported again without them."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from game.models import Change, Question, Topic

NOT_BY_HAND = {"tallied", "undid", "undid_part", "undid_the_rest"}  # summaries of imports, and of undoing


def accepted_in(topics: Iterable[Topic]) -> dict[int, set[str]]:
    """By question: the right answers that were added by hand, beside one that it had already."""
    questions = Question.objects.filter(topic__in=topics).values("pk")
    changes = Change.objects.filter(
        model="question", row_id__in=questions, before__has_key="right", after__isnull=False
    )
    found = defaultdict[int, set[str]](set)
    rows: Iterable[Any] = changes.values_list("row_id", "before", "after", "change_set__told")
    for pk, before, after, told in rows:
        old, new = set(before["right"]), set(after["right"])
        if old & new and (told or {}).get("key") not in NOT_BY_HAND:
            found[pk] |= new - old
    return found


def keep_accepted(incoming: Iterable[Question], stored: Iterable[Question], accepted: dict[int, set[str]]) -> None:
    """If the answer itself has been replaced, its other spellings go with it."""
    by_wording = defaultdict(list)
    for each in stored:
        if each.pk in accepted and each.strategy.is_typed:
            by_wording[each.wording].append(each)
    for question in incoming if by_wording else ():
        right = question.right
        for old in by_wording.get(question.wording, ()) if question.strategy.is_typed else ():
            had = old.right
            if set(had) & set(right) and (kept := [each for each in had if each in accepted[old.pk] - set(right)]):
                question.right, question.kind = right + kept, old.kind
                question.normalise()
                break
