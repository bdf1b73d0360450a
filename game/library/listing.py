"""What the library's pages say about topics. Figures and class names come only from the viewer's own classes."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from django.db.models import Count, Q, QuerySet, prefetch_related_objects
from django.http import QueryDict
from natsort import natsort_keygen

from game.models import Account, Answer, Classroom, Membership, PlanEntry, Question, Topic
from game.text import CONTROLS, loose, tidy

LONGEST_SEARCH, MOST_SEARCH_WORDS = 200, 10
_natural = natsort_keygen()


def in_natural_order(name: str) -> Any:
    """A sort key, by which Unit 2 comes before Unit 10."""
    return _natural(loose(name))


def in_order(topics: Iterable[Topic], viewer_id: int | None = None) -> list[Topic]:
    """By library, with the viewer's first, and then by folder and name."""
    listed = list(topics)
    folders = {folder: in_natural_order(folder) for folder in {each.folder for each in listed}}

    def place(topic: Topic) -> tuple[Any, ...]:
        library = (topic.owner_id != viewer_id, topic.owner_id or 0)
        return library, folders[topic.folder], topic.folder, in_natural_order(topic.shown_name), topic.pk or 0

    return sorted(listed, key=place)


class Results(NamedTuple):
    asked: int = 0
    right: int = 0

    @property
    def percent(self) -> int:
        return 100 * self.right // self.asked if self.asked else 0


class Line(NamedTuple):
    topic: Topic
    size: int
    entries: list[PlanEntry]  # in the viewer's classes
    other_classes: int
    results: Results

    @property
    def folder(self) -> tuple[Account | None, str]:
        return self.topic.owner, self.topic.folder


def sizes_of(topics: Iterable[Topic]) -> dict[int, int]:
    """How many questions each asks, by id."""
    asked = Question.objects.filter(topic__in=topics, retired=False)
    return defaultdict(int, asked.order_by().values_list("topic_id").annotate(Count("pk")))


def lines_for(viewer: Account, topics: Sequence[Topic]) -> list[Line]:
    classes = Classroom.objects.live().led_or_shared_by(viewer).in_bulk()
    own, others = defaultdict(list), defaultdict[int, int](int)
    in_live_classes = PlanEntry.objects.planned().filter(topic__in=topics, classroom__archived_at=None)
    for entry in in_live_classes.exclude(classroom=None):
        if entry.classroom_id in classes:
            entry.classroom = classes[entry.classroom_id]
            own[entry.topic_id].append(entry)
        else:
            others[entry.topic_id] += 1
    prefetch_related_objects(topics, "owner")
    sizes, results = sizes_of(topics), results_for(viewer, topics, "topic_id")
    return [
        Line(each, sizes[each.pk], sorted(own[each.pk], key=_by_class), others[each.pk], results[each.pk])
        for each in topics
    ]


def _by_class(entry: PlanEntry) -> Any:
    return in_natural_order(str(entry.classroom))


def results_for(viewer: Account, topics: Sequence[Topic], by: str) -> dict[int, Results]:
    """How the viewer's pupils have done in these topics, by "topic_id" or "question_id"."""
    classes = Classroom.objects.live().led_or_shared_by(viewer)
    pupils = Membership.objects.filter(classroom__in=classes, removed=False, account__is_staff=False).values("account")
    answers = Answer.objects.filter(
        world__in=list(classes.values_list("worlds", flat=True)),
        topic_id__in=[each.pk for each in topics],
        account__in=pupils,
    )
    counted = answers.values_list(by).annotate(Count("pk"), rightly=Count("pk", filter=Q(right=True)))
    return defaultdict(Results, {key: Results(*figures) for key, *figures in counted})


def search_in(query: QueryDict) -> str:
    return tidy(CONTROLS.sub(" ", query.get("q", "")[:LONGEST_SEARCH]))


def matching(questions: QuerySet[Question], text: str) -> QuerySet[Question]:
    """Those that have every word, in the question, its answers or its explanation."""
    for word in loose(text).split()[:MOST_SEARCH_WORDS]:
        questions = questions.filter(search_text__contains=word)
    return questions
