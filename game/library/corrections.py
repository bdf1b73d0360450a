"""Finds the past answers that an edited question would now mark differently."""

from collections.abc import Collection
from typing import NamedTuple

from django.db.models import Count, Min, QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game.i18n.formats import number
from game.models import Account, Answer, ChangeSet, Classroom, Question, World
from game.models.topic import EXACT_SWITCHES
from game.models.world import WorldQuerySet
from game.questions.asked import Given
from game.questions.attachments import with_pictures_described, with_pictures_named
from game.questions.kinds import kind_of, mark
from game.text import tidy
from game.web.responses import link

DECIDES_MARKS = {
    "question": {"text", "right", "wrong", "kind", "tolerance", "unit", "asks_unit"},
    "topic": set(EXACT_SWITCHES),
}


class Correction(NamedTuple):
    """A group of identical past answers that would be marked differently now."""

    question: Question
    wording: str  # as it was asked
    given: Given
    now_right: bool
    times: int
    answer_id: int  # the first of them

    @property
    def was_asked_otherwise(self) -> bool:
        return with_pictures_named(tidy(self.wording)) != with_pictures_named(self.question.title)

    @property
    def said(self) -> str:
        return with_pictures_described(self.given if isinstance(self.given, str) else " | ".join(self.given))

    @property
    def is_no_choice_now(self) -> bool:
        asked = self.question.asked(self.question.topic)
        kind = kind_of(asked)
        return not (kind.fits(self.given) and kind.is_on_offer(asked, self.given))

    @property
    def is_sure(self) -> bool:
        """False if the question has been reworded since, or the pupil's choice is no longer offered."""
        return not self.was_asked_otherwise and not self.is_no_choice_now


def worlds_taught_by(teacher: Account, and_class: int | None = None) -> WorldQuerySet:
    """Where a teacher's corrections reach. The site's owner reaches a colleague's class only by naming it."""
    classes = Classroom.objects.led_or_shared_by(teacher) | Classroom.objects.taught_by(teacher).filter(
        pk=and_class or 0
    )
    public = {None} if teacher.is_superuser else set()
    return World.objects.sharing_plans({*classes.values_list("pk", flat=True), *public})


def answers_in(worlds: WorldQuerySet) -> QuerySet[Answer]:
    return Answer.objects.filter(world__in=list(worlds.values_list("pk", flat=True)))


def corrections(worlds: WorldQuerySet, question_ids: Collection[int] | None = None) -> list[Correction]:
    answers = answers_in(worlds).exclude(question_id=None).exclude(given="")
    if question_ids is not None:
        answers = answers.filter(question_id__in=question_ids)
    questions = Question.objects.filter(pk__in=answers.values("question_id")).select_related("topic")
    asked = {each.pk: (each, each.asked(each.topic)) for each in questions}
    counted = answers.values_list("question_id", "text", "given", "parts", "right").annotate(Count("pk"), Min("pk"))
    found = [
        Correction(asked[pk][0], text, parts or given, not was_right, times, first)
        for pk, text, given, parts, was_right, times, first in counted
        if pk in asked and bool(mark(asked[pk][1], parts or given)) != was_right
    ]
    return sorted(found, key=lambda each: (each.question.pk, not each.now_right, -each.times, each.answer_id))


def corrections_after(change_set: ChangeSet, worlds: WorldQuerySet) -> list[Correction]:
    ids: dict[str, set[int]] = {model: set() for model in DECIDES_MARKS}
    for change in change_set.changes.filter(model__in=DECIDES_MARKS, before__isnull=False):  # skip rows that were added
        if change.after and DECIDES_MARKS[change.model] & change.after.keys():
            ids[change.model].add(change.row_id)
    if ids["topic"]:
        ids["question"].update(Question.objects.filter(topic_id__in=ids["topic"]).values_list("pk", flat=True))
    return corrections(worlds, ids["question"]) if ids["question"] else []


def offer_to_mark_again(pending: list[Correction], class_id: int | None = None) -> str:
    count, questions = sum(each.times for each in pending), {each.question.pk for each in pending}
    text = ngettext(
        "{count} past answer would now be marked differently.",
        "{count} past answers would now be marked differently.",
        count,
    )
    query = {"question": min(questions) if len(questions) == 1 else None, "class": class_id}
    address = reverse("mark_again", query={name: value for name, value in query.items() if value})
    return link(address, _("Mark them again"), after=text.format(count=number(count)))
