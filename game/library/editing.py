"""Applies edits to topics, questions and plans, as one change set."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any

from django.db.models import Count
from django.utils.translation import gettext as _

from game.db.library_lock import library_lock
from game.i18n.formats import number
from game.media import quota
from game.models import Account, ChangeSet, Homework, Question, Topic
from game.models.question import MOST_QUESTIONS
from game.worlds.changes import DELETE, Conflict, Edit, Summarised, all_or_nothing, prepared, record

MOST_TOPICS_IN_A_LIBRARY, MOST_QUESTIONS_IN_A_LIBRARY = 4000, 100_000


@contextmanager
def locked() -> Iterator[None]:
    """A transaction in which nobody else edits any library or plan. Raises Conflict."""
    with all_or_nothing(), library_lock():
        yield


def commit(author: Account | None, summary: Summarised, edits: list[Edit], **fields: Any) -> ChangeSet | None:
    """`fields` has the `library_id` or the `classroom_id`. Returns None if nothing changed. Raises Conflict."""
    edits = list(map(prepared, edits))
    with locked():
        files_before = _files_in_libraries(edits)
        if not (change_set := record(author, summary, edits, **fields)):
            return None
        topic_ids = set(filter(None, change_set.changes.order_by().values_list("topic_id", flat=True).distinct()))
        if any(edit.values is None or "topic_id" in edit.values for edit in edits):
            check_room(topic_ids)
        for owner_id, before in files_before.items():
            if sum(quota.in_library(owner_id).values()) > max(before, quota.quota()):
                raise Conflict(_("Nothing was saved. {cause}").format(cause=quota.library_is_full()))
        sources = {edit.row.topic_id for edit in edits if isinstance(edit.row, Question)}
        _keep_homework_possible(topic_ids | sources)
        return change_set


def _files_in_libraries(edits: list[Edit]) -> dict[int | None, int]:
    """How many bytes of files each library holds, if these edits could add to them."""
    with_files = [
        row
        for row, values, _expected, change in edits
        if values is not DELETE and isinstance(row, Question) and (row.files if change else row.file_names())
    ]
    unsaved = {row.topic.owner_id for row in with_files if not row.topic_id}
    stored = Topic.objects.filter(pk__in={row.topic_id for row in with_files}).values_list("owner_id", flat=True)
    return {pk: sum(quota.in_library(pk).values()) for pk in {*unsaved, *(stored if with_files else ())}}


def check_room(topic_ids: Collection[int]) -> None:
    """Raises Conflict if these topics, or their libraries, now hold too much."""
    sizes = Question.objects.filter(topic__in=topic_ids).values("topic").annotate(size=Count("pk"))
    if sizes.filter(size__gt=MOST_QUESTIONS).exists():
        raise Conflict(_("Nothing was saved. {cause}").format(cause=topic_is_full()))
    for owner_id in set(Topic.objects.filter(pk__in=topic_ids).values_list("owner_id", flat=True)):
        topics, questions = Topic.objects.filter(owner=owner_id), Question.objects.filter(topic__owner=owner_id)
        if topics.count() > MOST_TOPICS_IN_A_LIBRARY or questions.count() > MOST_QUESTIONS_IN_A_LIBRARY:
            cause = _("A library can hold {topics} topics and {questions} questions. Delete some first.")
            most = {"topics": number(MOST_TOPICS_IN_A_LIBRARY), "questions": number(MOST_QUESTIONS_IN_A_LIBRARY)}
            raise Conflict(_("Nothing was saved. {cause}").format(cause=cause.format(**most)))


def topic_is_full() -> str:
    return _("A topic can hold {most} questions. Put some in another.").format(most=number(MOST_QUESTIONS))


def _keep_homework_possible(topic_ids: set[int]) -> None:
    """Homework whose topics have no question left is on any topic, until an undo or an edit gives them one."""
    for each in Homework.objects.live() if topic_ids else ():
        if not topic_ids.isdisjoint(own := each.topics or each.lost_topics):
            topics, lost = (own, []) if have_questions(own) else ([], own)
            Homework.objects.filter(pk=each.pk).update(topics=topics, lost_topics=lost)


def have_questions(topic_ids: Collection[int], without: Collection[int] = ()) -> bool:
    """`without` has the ids of questions that are about to go."""
    questions = Question.objects.filter(topic__in=topic_ids, retired=False).exclude(pk__in=without)
    return questions.exists() or Topic.objects.generated().filter(pk__in=topic_ids).exists()
