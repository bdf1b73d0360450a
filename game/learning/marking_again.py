"""Marks past answers again, once a question's right answers have changed. Scores and runs are left alone."""

from collections.abc import Iterable
from functools import cache

from django.db import transaction
from django.utils.translation import gettext as _

from game.library import editing
from game.library.corrections import Correction, answers_in
from game.models import Account, Answer, ChangeSet, Question
from game.models.question import packed
from game.models.summaries import Summary, excerpt
from game.models.world import WorldQuerySet
from game.questions import numbers
from game.questions.asked import NUMBER, TYPED, Asked
from game.questions.marking import mark
from game.turns import recollections
from game.worlds.changes import Conflict, Edit, with_values

IDS_AT_ONCE = 10_000  # a statement can hold only so many values


def mark_again(worlds: WorldQuerySet, wanted: Iterable[Correction]) -> int:
    """Applies the corrections in one transaction, and returns how many answers changed."""
    return _set_marks(_answers_to(worlds, list(wanted)))


def _answers_to(worlds: WorldQuerySet, wanted: list[Correction]) -> dict[int, bool]:
    """New marks by answer id. They are found before the transaction, so that it blocks pupils' turns only briefly."""
    marks: dict[object, bool] = {(each.question.pk, each.wording, each.given): each.now_right for each in wanted}
    answers = answers_in(worlds).filter(question_id__in={each.question.pk for each in wanted})
    rows = answers.values_list("pk", "right", "question_id", "text", "given").iterator()
    return {row[0]: not row[1] for row in rows if marks.get(row[2:], row[1]) != row[1]}


@transaction.atomic
def _set_marks(marks: dict[int, bool]) -> int:
    changed = 0
    for right in (True, False):
        ids = sorted(pk for pk in marks if marks[pk] == right)
        for start in range(0, len(ids), IDS_AT_ONCE):
            answers = Answer.objects.filter(pk__in=ids[start : start + IDS_AT_ONCE], right=not right)
            recollections.forget(answers.values("account_id"))
            changed += answers.update(right=right)
    return changed


def can_accept(asked: Asked, given: str) -> bool:
    return asked.kind == TYPED or (asked.kind == NUMBER and numbers.stated(given) is not None)


def accept(question_id: int, given: str, author: Account, worlds: WorldQuerySet) -> tuple[ChangeSet | None, int]:
    """Adds a right answer and marks matching past answers right, atomically. No right answer becomes wrong."""
    marks = _answers_like(Question.objects.select_related("topic").get(pk=question_id), given, worlds)
    with editing.locked():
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
            edits = [Edit(question, {"right": wider.right})]
            change_set = editing.commit(author, summary, edits, library_id=question.topic.owner_id)
        return change_set, _set_marks(marks)


def _answers_like(question: Question, given: str, worlds: WorldQuerySet) -> dict[int, bool]:
    """The wrong answers that accepting this one makes right."""
    asked = question.asked(question.topic)
    if not given or not can_accept(asked, given):
        return {}
    this_one = asked._replace(right=[given])
    wrong = answers_in(worlds).filter(question_id=question.pk, right=False).exclude(given="")
    is_right = cache(lambda text: bool(mark(this_one, text)))
    return {pk: True for pk, text in wrong.values_list("pk", "given").iterator() if is_right(text)}
