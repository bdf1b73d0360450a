"""Marks past answers again, once a question's right answers have changed. Scores and runs are left alone."""

from collections.abc import Collection, Iterable
from functools import cache
from typing import NamedTuple

from django.db import transaction
from django.db.models import Count, Min
from django.utils.translation import gettext as _

from game.models import Account, Answer, ChangeSet, Question, World
from game.models.question import packed
from game.models.summaries import Summary, excerpt
from game.questions import numbers
from game.questions.asked import CHOICE, NUMBER, TYPED, Asked
from game.questions.marking import mark
from game.text import tidy
from game.worlds.changes import Conflict, Edit, commit, with_values

DECIDES_MARKS = {"question": {"right", "wrong", "kind", "tolerance", "unit"}, "topic": {"exact"}}
IDS_AT_ONCE = 10_000  # a statement can hold only so many values


class Correction(NamedTuple):
    """Answers that were given alike, and would be marked otherwise today."""

    question: Question
    wording: str  # as it was asked
    given: str
    now_right: bool
    times: int
    answer_id: int  # the first of them

    @property
    def was_asked_otherwise(self) -> bool:
        return tidy(self.wording) != self.question.wording

    @property
    def is_no_choice_now(self) -> bool:
        asked = self.question.asked(self.question.topic)
        return asked.kind == CHOICE and self.given not in asked.choices

    @property
    def is_sure(self) -> bool:
        """Not if the pupil may have been answering another question, or choosing a misspelling that is now mended."""
        return not self.was_asked_otherwise and not self.is_no_choice_now


def corrections(world_id: int, question_ids: Collection[int] | None = None) -> list[Correction]:
    questions = Question.objects.filter(world_id=world_id).select_related("topic")
    answers = Answer.objects.filter(world_id=world_id).exclude(question_id=None).exclude(given="")
    if question_ids is not None:
        questions, answers = questions.filter(pk__in=question_ids), answers.filter(question_id__in=question_ids)
    asked = {each.pk: (each, each.asked(each.topic)) for each in questions}
    counted = answers.values_list("question_id", "text", "given", "right").annotate(Count("pk"), Min("pk"))
    found = [
        Correction(asked[pk][0], text, given, not was_right, times, first)
        for pk, text, given, was_right, times, first in counted
        if pk in asked and bool(mark(asked[pk][1], given)) != was_right
    ]
    return sorted(found, key=lambda each: (each.question.pk, not each.now_right, -each.times, each.answer_id))


def corrections_after(change_set: ChangeSet) -> list[Correction]:
    ids: dict[str, set[int]] = {model: set() for model in DECIDES_MARKS}
    for change in change_set.changes.filter(model__in=DECIDES_MARKS, before__isnull=False):  # an import adds thousands
        if change.after and DECIDES_MARKS[change.model] & change.after.keys():
            ids[change.model].add(change.row_id)
    if ids["topic"]:
        ids["question"].update(Question.objects.filter(topic_id__in=ids["topic"]).values_list("pk", flat=True))
    return corrections(change_set.world_id, ids["question"]) if ids["question"] else []


def mark_again(wanted: Iterable[Correction]) -> int:
    """All of them or none. Gives how many answers changed."""
    return _set_marks(_answers_to(list(wanted)))


def _answers_to(wanted: list[Correction]) -> dict[int, bool]:
    """Each one's id, with its new mark. They are found first, so that the write which holds up turns is short."""
    marks: dict[object, bool] = {(each.question.pk, each.wording, each.given): each.now_right for each in wanted}
    questions = {each.question for each in wanted}
    answers = Answer.objects.filter(
        world_id__in={each.world_id for each in questions}, question_id__in={each.pk for each in questions}
    )
    rows = answers.values_list("pk", "right", "question_id", "text", "given").iterator()
    return {row[0]: not row[1] for row in rows if marks.get(row[2:], row[1]) != row[1]}


@transaction.atomic
def _set_marks(marks: dict[int, bool]) -> int:
    changed = 0
    for right in (True, False):
        ids = sorted(pk for pk in marks if marks[pk] == right)
        for start in range(0, len(ids), IDS_AT_ONCE):
            changed += Answer.objects.filter(pk__in=ids[start : start + IDS_AT_ONCE], right=not right).update(
                right=right
            )
    return changed


def can_accept(asked: Asked, given: str) -> bool:
    return asked.kind == TYPED or (asked.kind == NUMBER and numbers.stated(given) is not None)


def accept(question_id: int, given: str, author: Account) -> tuple[ChangeSet | None, int]:
    """Adds a right answer, and marks right those who gave it, both or neither. No right answer becomes wrong."""
    marks = _answers_like(Question.objects.select_related("topic").get(pk=question_id), given)
    with transaction.atomic():
        World.objects.filter(questions=question_id).lock()
        question = Question.objects.select_related("topic").get(pk=question_id)
        asked, change_set = question.asked(question.topic), None
        if not given or not can_accept(asked, given):
            raise Conflict(_("That cannot be a right answer to this question."))
        if not mark(asked, given):
            wider = with_values(question, {"right": packed([*asked.right, given])})
            wider.normalise()
            if errors := wider.field_errors():
                raise Conflict(_("Nothing was saved. {cause}").format(cause=" ".join(errors.values())))
            summary = Summary("accepted", answer=excerpt(given), question=question.name)
            change_set = commit(question.world_id, author, summary, [Edit(question, {"right": wider.right})])
        return change_set, _set_marks(marks)


def _answers_like(question: Question, given: str) -> dict[int, bool]:
    """The wrong answers that accepting this one makes right."""
    asked = question.asked(question.topic)
    if not given or not can_accept(asked, given):
        return {}
    this_one = asked._replace(right=[given])
    wrong = Answer.objects.filter(world_id=question.world_id, question_id=question.pk, right=False).exclude(given="")
    is_right = cache(lambda text: bool(mark(this_one, text)))
    return {pk: True for pk, text in wrong.values_list("pk", "given").iterator() if is_right(text)}
