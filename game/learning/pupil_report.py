"""One pupil's learning."""

from collections import Counter, defaultdict
from typing import Any, NamedTuple

from django.db.models import Q

from game.learning.marks import Marks
from game.learning.scope import Scope
from game.models import Answer, PlanEntry, Question, Topic, World
from game.models.homework import midnight_before


class TopicLine(NamedTuple):
    topic: Topic
    world: World
    first: Marks  # tries at questions that were new to the pupil
    later: Marks
    level: int | None  # in a generated topic
    mastered: int
    most: int  # its highest level, or how many questions it has

    @property
    def total(self) -> Marks:
        return Marks.total([self.first, self.later])


class StillMissed(NamedTuple):
    question: Question
    marks: Marks
    last_given: str  # the pupil's latest wrong answer; blank for "I don't know"
    right_since: bool


class PupilSheet:
    """Counts cover the scope's dates. Mastery and levels are as they stood on its last day."""

    def __init__(self, scope: Scope) -> None:
        """The scope has one pupil."""
        self.topics: list[TopicLine] = []
        self.mastered: list[Question] = []
        self.still_missed: list[StillMissed] = []
        for world in scope.worlds:
            self._add_world(scope._replace(worlds=[world]))
        self.topics.sort(key=lambda line: line.total.worst_first)
        self.still_missed.sort(key=lambda each: -each.marks.missed)
        self.first = Marks.total(line.first for line in self.topics)
        self.later = Marks.total(line.later for line in self.topics)
        self.has_many_worlds = len({line.world for line in self.topics}) > 1

    def _add_world(self, scope: Scope) -> None:
        (world,), history = scope.worlds, scope._replace(since=None).answers()
        start = scope.since and midnight_before(scope.since)
        seen: set[Any] = set()
        names, last_miss, tries, by_question = {}, {}, defaultdict(list), defaultdict(list)
        for answer in history.order_by("pk"):
            key = _identity(answer)
            if not answer.right:
                last_miss[key] = answer.given
            if not start or answer.given_at >= start:
                marks = Marks.alike(answer.right, 1, passed=0 if answer.given else 1)
                tries[answer.topic_id, key in seen].append(marks)
                by_question[key].append(marks)
                names[answer.topic_id] = answer.topic
            seen.add(key)
        if not names:
            return
        memory, topics = history.memory(), Topic.objects.in_bulk(names)
        entries = {each.topic_id: each for each in PlanEntry.objects.of(scope.class_id).filter(topic__in=list(names))}
        answered = Q(pk__in=history.values("question_id"))  # these may have moved to another topic
        questions = list(Question.objects.filter(answered | Q(topic__in=list(names)), retired=False))
        sizes = Counter(each.topic_id for each in questions)
        mastered = [each for each in questions if each.pk in seen and str(each.pk) not in memory.waiting]
        self.mastered += [each for each in mastered if each.pk in by_question]
        for question in questions:
            if question.pk in by_question and (waiting := memory.waiting.get(str(question.pk))):
                marks = Marks.total(by_question[question.pk])
                self.still_missed.append(StillMissed(question, marks, last_miss[question.pk], waiting[1] > 0))
        counts = Counter(each.topic_id for each in mastered)
        for pk, name in names.items():
            topic = topics.get(pk) or Topic(name=name)
            first, later = (Marks.total(tries[pk, is_later]) for is_later in (False, True))
            entry = entries.get(pk) or PlanEntry.blank(scope.class_id, topic)
            level, most = (
                (memory.level_in(entry.source()), entry.highest_level) if topic.generator else (None, sizes[pk])
            )
            self.topics.append(TopicLine(topic, world, first, later, level, counts[pk], most))


def _identity(answer: Answer) -> Any:
    """Identifies the question, so that the same sum generated again counts as a later try."""
    return answer.question_id or frozenset(
        (name, value) for name, value in (answer.recipe or {}).items() if name != "unit"
    )
