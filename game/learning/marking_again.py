"""Marks past answers again, once a question's right answers have changed. Scores and runs are left alone."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from game.library import editing
from game.library.corrections import Correction, answers_in
from game.models import Account, Answer, ChangeSet, Question
from game.models.summaries import Summary, excerpt
from game.models.world import WorldQuerySet
from game.questions.asked import Given
from game.questions.kinds import mark
from game.turns import recollections
from game.worlds.changes import Conflict, Edit, with_values

IDS_AT_ONCE = 10_000  # a statement can hold only so many values


def mark_again(worlds: WorldQuerySet, wanted: Iterable[Correction]) -> int:
    """Applies the corrections in one transaction, and returns how many answers changed."""
    return _set_marks(_answers_to(worlds, list(wanted)))


def _answers_to(worlds: WorldQuerySet, wanted: list[Correction]) -> dict[int, bool]:
    """New marks by answer id. They are found before the transaction, so that it blocks pupils' turns only briefly."""
    marks: dict[object, bool] = {(each.question.pk, each.wording, repr(each.given)): each.now_right for each in wanted}
    answers = answers_in(worlds).filter(question_id__in={each.question.pk for each in wanted})
    rows = answers.values_list("pk", "right", "question_id", "text", "given", "parts").iterator()
    return {
        pk: not right
        for pk, right, question_id, text, given, parts in rows
        if marks.get((question_id, text, repr(parts or given)), right) != right
    }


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


def changes_to_accept(question: Question, given: Given, part: int = 0) -> dict[str, Any]:
    """Empty if it cannot be made a right answer."""
    kind = question.strategy
    return kind.accepting(question, given, part) if given and kind.fits(given) else {}


def accept(answer: Answer, part: int, author: Account, worlds: WorldQuerySet) -> tuple[ChangeSet | None, int]:
    """Makes an answer right, or one part of it, and marks past answers like it. No right answer becomes wrong."""
    given, questions = answer.parts or answer.given, Question.objects.select_related("topic")
    marks = _answers_like(questions.get(pk=answer.question_id or 0), given, part, worlds)
    with editing.locked():
        question, change_set = questions.get(pk=answer.question_id or 0), None
        if not (changes := changes_to_accept(question, given, part)):
            raise Conflict(_("That cannot be a right answer to this question."))
        asked = question.asked(question.topic)
        parts = question.strategy.marked_parts(asked, given)
        if not (parts[part].is_right if parts else mark(asked, given)):
            wider = with_values(question, changes)
            wider.normalise()
            if errors := wider.field_errors():
                raise Conflict(_("Nothing was saved. {cause}").format(cause=" ".join(errors.values())))
            summary = Summary(
                "accepted", answer=excerpt(given[part] if parts else answer.given), question=question.name
            )
            edits = [Edit(question, {name: getattr(wider, name) for name in changes})]
            change_set = editing.commit(author, summary, edits, library_id=question.topic.owner_id)
        return change_set, _set_marks(marks)


def _answers_like(question: Question, given: Given, part: int, worlds: WorldQuerySet) -> dict[int, bool]:
    """The wrong answers that accepting this one makes right."""
    if not (changes := changes_to_accept(question, given, part)):
        return {}
    asked = with_values(question, changes).asked(question.topic)
    if isinstance(given, str):  # other answers that were added since have their own page, to be ticked there
        asked = asked._replace(right=[given])
    wrong = answers_in(worlds).filter(question_id=question.pk, right=False).exclude(given="")
    is_right = cache(lambda text, parts: bool(mark(asked, list(parts) or text)))
    rows = wrong.values_list("pk", "given", "parts").iterator()
    return {pk: True for pk, text, parts in rows if is_right(text, tuple(parts or ()))}
