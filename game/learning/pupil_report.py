"""One pupil's learning."""

from collections import defaultdict
from typing import Any, NamedTuple

from django.utils import timezone

from game.learning.marks import Marks
from game.learning.scope import Scope
from game.models import Answer, Classroom, PlanEntry, Question, Topic
from game.models.answer import pasts
from game.models.homework import midnight_after, midnight_before
from game.questions.grasp import Grasp, grasp_of
from game.questions.knowledge import Knowledge
from game.rules.catalogue import deck_of
from game.turns.recollections import knowledge_of


class TopicLine(NamedTuple):
    topic: Topic
    first: Marks  # tries at questions that were new to the pupil
    later: Marks
    grasp: Grasp
    highest_level: int

    @property
    def total(self) -> Marks:
        return Marks.total([self.first, self.later])


class StillMissed(NamedTuple):
    question: Question
    marks: Marks
    last_given: str  # the pupil's latest wrong answer; blank for "I don't know"


class PupilSheet:
    """Counts cover the scope's dates. What is secure, and levels, are as they stood on its last day."""

    def __init__(self, classroom: Classroom, scope: Scope) -> None:
        """The scope has one pupil."""
        self.last_day = min(scope.until or timezone.localdate(), timezone.localdate())
        self.topics: list[TopicLine] = []
        self.secure: list[Question] = []
        self.fading: list[Question] = []
        self.still_missed: list[StillMissed] = []
        self._tries = defaultdict[tuple[int, bool], list[Marks]](list)  # by topic, and whether they are later tries
        self._by_question = defaultdict[Any, list[Marks]](list)
        self._last_miss: dict[Any, str] = {}
        if names := self._count(scope):
            self._add_topics(scope, names, _knowledge(classroom, scope))
        self.topics.sort(key=lambda line: line.total.worst_first)
        self.still_missed.sort(key=lambda each: -each.marks.missed)
        self.first = Marks.total(line.first for line in self.topics)
        self.later = Marks.total(line.later for line in self.topics)

    def _count(self, scope: Scope) -> dict[int, str]:
        """Returns the name of each topic that was answered, by its id."""
        start, seen, names = scope.since and midnight_before(scope.since), set(), {}
        for answer in scope._replace(since=None).answers().order_by("pk"):
            key = _identity(answer)
            if not answer.right:
                self._last_miss[key] = answer.given
            if not start or answer.given_at >= start:
                marks = Marks.alike(answer.right, 1, passed=0 if answer.given else 1)
                self._tries[answer.topic_id, key in seen].append(marks)
                self._by_question[key].append(marks)
                names[answer.topic_id] = answer.topic
            seen.add(key)
        return names

    def _add_topics(self, scope: Scope, names: dict[int, str], knowledge: Knowledge) -> None:
        day, topics = self.last_day.toordinal(), Topic.objects.in_bulk(names)
        entries = {each.topic_id: each for each in PlanEntry.objects.of(scope.class_id).filter(topic__in=list(names))}
        answered = Question.objects.filter(pk__in=scope.answers().values("question_id"))  # some may have moved topic
        by_topic = defaultdict(list)
        for question in (
            (answered | Question.objects.filter(topic__in=list(names))).filter(retired=False).select_related("topic")
        ):
            by_topic[question.topic_id].append(question)
        decks = {pk: deck_of(questions[0].topic, questions) for pk, questions in by_topic.items()}
        for question in (each for questions in by_topic.values() for each in questions if each.pk in self._by_question):
            key = str(question.pk)
            if key in knowledge.traces and knowledge.traces[key].is_missed and question.pk in self._last_miss:
                marks = Marks.total(self._by_question[question.pk])
                self.still_missed.append(StillMissed(question, marks, self._last_miss[question.pk]))
            elif (state := knowledge.state(key, day, key in decks[question.topic_id].easy_to_guess)) == "secure":
                self.secure.append(question)
            elif state == "fading":
                self.fading.append(question)
        for pk, name in names.items():
            topic = topics.get(pk) or Topic(name=name)
            first, later = (Marks.total(self._tries[pk, is_later]) for is_later in (False, True))
            entry = entries.get(pk) or PlanEntry.blank(scope.class_id, topic)
            grasp = grasp_of(knowledge, entry.source(decks[pk]) if pk in decks else entry.source(), day)
            self.topics.append(TopicLine(topic, first, later, grasp, entry.highest_level))


def _knowledge(classroom: Classroom, scope: Scope) -> Knowledge:
    """Answers from elsewhere count only while the pupil is in the class."""
    (pupil,) = scope.pupils
    is_member = Classroom.objects.attended_by(pupil).contains(classroom)
    if is_member and not scope.until:
        return knowledge_of(pupil.pk)
    answers = Answer.objects.filter(account=pupil, **({} if is_member else {"world__classroom": classroom}))
    if scope.until:
        answers = answers.filter(given_at__lt=midnight_after(scope.until))
    return Knowledge.of(pasts(answers.for_memory()))


def _identity(answer: Answer) -> Any:
    """Identifies the question, so that the same sum generated again counts as a later try."""
    return answer.question_id or frozenset(
        (name, value) for name, value in (answer.recipe or {}).items() if name != "unit"
    )
