"""The questions that a class gets wrong, and how."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from django.db.models import Count, Max, Q, QuerySet

from game.learning.marks import MIDDLING, WEAK, Marks
from game.learning.scope import Scope
from game.models import Answer, Question
from game.questions.asked import TYPED, Asked
from game.questions.generators import asked_by
from game.questions.kinds import kind_of
from game.questions.spelling import comparable
from game.words.sums import in_words

MISSES_A_LEVEL_FROM = 0.25  # the share of a pupil's sums. In a long enough time, everyone slips once at every level
MANY_PUPILS = 3
INDEXED = ("world_id", "topic_id", "question_id", "level", "right")  # grouping in this order needs no sort


class Given(NamedTuple):
    text: str  # its commonest spelling
    times: int
    answer_id: int  # the id of one Answer with this text
    parts: list[str] | None = None


class WrongPart(NamedTuple):
    """One place, pair, gap or tick box that pupils got wrong."""

    position: int
    label: str
    right: str
    times: int
    given: list[Given]  # for this part alone, the commonest first


class QuestionReport(NamedTuple):
    """One question, and all the answers to it."""

    answer_id: int  # any one answer identifies the question, since a generated question has no id
    asked: Asked
    question: Question | None  # None if it is generated, or has been deleted
    marks: Marks
    given: list[Given]
    wrong: list[Given]  # the commonest first
    wrong_parts: list[WrongPart]

    @property
    def is_typed(self) -> bool:
        return kind_of(self.asked).is_typed

    def counts(self) -> Counter[str]:
        """How often each choice was picked, or each part was right."""
        kind, counts = kind_of(self.asked), Counter[str]()
        for each in self.given:
            if kind.fits(given := each.parts or each.text):
                counts.update(dict.fromkeys(kind.counted(self.asked, given), each.times))
        return counts


class Subject(NamedTuple):
    """A teacher's question, or a level of a generated topic, since one sum is seldom asked often enough to judge."""

    topic_ids: set[int]  # several, if the question has moved between topics
    question_id: int | None
    level: int
    marks: Marks  # `passed` is 0 here; `missed_with` counts it
    pupils: int = 0  # who miss it

    @property
    def stands_out(self) -> bool:
        return self.pupils >= MANY_PUPILS or self.marks.verdict in (WEAK, MIDDLING)

    def answers_in(self, scope: Scope) -> QuerySet[Answer]:
        return scope.answers().filter(topic_id__in=self.topic_ids, question_id=self.question_id, level=self.level)


class Missed(NamedTuple):
    marks: Marks
    pupils: int  # how many pupils missed it
    level: int
    study: QuestionReport  # for a level of a generated topic, the study of its most-missed sum


def most_missed(scope: Scope) -> list[Subject]:
    """Every subject that was missed at least once. Those that the most pupils miss come first, then the worst marks."""
    counts = list(scope.answers().values_list(*INDEXED).annotate(Count("pk"), Count("account_id", distinct=True)))
    generated = {topic_id for _world, topic_id, question_id, *_rest in counts if not question_id}
    subjects = [*_questions(scope, [each for each in counts if each[2]]), *_levels(scope, generated)]
    missed = (each for each in subjects if each.marks.missed)
    return sorted(missed, key=lambda each: (-each.pupils, each.marks.worst_first, each.question_id or 0, each.level))


def _questions(scope: Scope, counts: list[Any]) -> Iterator[Subject]:
    parts, topics, missers = defaultdict(list), defaultdict(set), defaultdict[int, list[int]](list)
    for _world, topic_id, question_id, _level, right, count, pupils in counts:
        parts[question_id].append(Marks.alike(right, count))
        topics[question_id].add(topic_id)
        missers[question_id] += [] if right else [pupils]
    missed_by = {pk: sum(each) for pk, each in missers.items()}
    if any(len(each) > 1 for each in missers.values()):  # a pupil who missed it in two worlds counts once
        misses = scope.answers().filter(right=False).values_list("question_id")
        missed_by |= dict(misses.annotate(Count("account_id", distinct=True)))
    return (Subject(topics[pk], pk, 0, Marks.total(parts[pk]), missed_by[pk]) for pk in parts)


def _levels(scope: Scope, topic_ids: set[int]) -> Iterator[Subject]:
    parts = defaultdict[tuple[int, int], defaultdict[int, list[Marks]]](lambda: defaultdict(list))
    sums = scope.answers().filter(topic_id__in=topic_ids, question_id=None)
    counts = sums.values_list(*INDEXED, "account_id").annotate(Count("pk"))
    for _world, topic_id, _question, level, right, pupil, count in counts:
        parts[topic_id, level][pupil].append(Marks.alike(right, count))
    for (topic_id, level), by_pupil in sorted(parts.items()):
        marks = [Marks.total(each) for each in by_pupil.values()]
        pupils = sum(each.missed >= MISSES_A_LEVEL_FROM * each.asked for each in marks)
        yield Subject({topic_id}, None, level, Marks.total(marks), pupils)


def in_detail(scope: Scope, subjects: list[Subject]) -> list[Missed]:
    found = []
    for subject in subjects:
        answers = subject.answers_in(scope)
        misses = answers.filter(right__in=[False])  # `NOT right` would not use the index
        groups = misses.values("question_id" if subject.question_id else "recipe")
        commonest = groups.annotate(times=Count("pk"), latest=Max("pk")).order_by("-times", "-latest")
        example = next((each["latest"] for each in commonest[:1]), 0)
        if answer := Answer.objects.filter(pk=example).first():  # None if just deleted or marked again
            found.append(missed_with(answer, answers))
    return found


def missed_with(answer: Answer, answers: QuerySet[Answer]) -> Missed:
    """The counts for this answer's question or level. The list and the question's own page both show these."""
    same = answers.filter(question_id=answer.question_id, level=answer.level)
    if not answer.question_id:
        same = same.filter(topic_id=answer.topic_id)
    asked, right, passed, pupils = same.aggregate(
        asked=Count("pk"),
        rightly=Count("pk", filter=Q(right=True)),
        passed=Count("pk", filter=Q(right=False, given="")),
        pupils=Count("account_id", distinct=True, filter=Q(right=False)),
    ).values()
    return Missed(Marks(asked, right, passed), pupils, answer.level, question_report(answer, answers))


def question_report(answer: Answer, answers: QuerySet[Answer]) -> QuestionReport:
    """The study of the question that `answer` was given to, counting only `answers`."""
    question = Question.objects.filter(pk=answer.question_id or 0).select_related("topic").first()
    same = answers.filter(question_id=answer.question_id)
    if answer.recipe:
        asked = in_words(asked_by(answer.recipe, answer.level)._replace(topic=answer.topic))
        same = same.filter(topic_id=answer.topic_id, level=answer.level, recipe=answer.recipe)
    else:
        asked = question.asked(question.topic) if question else Asked(TYPED, [], answer.text, topic=answer.topic)
    has_parts = kind_of(asked).has_parts  # no index covers them
    rows = same.values("right", "given", *["parts"] * has_parts).annotate(times=Count("pk"), latest=Max("pk"))
    counted = [(each["right"], Given(each["given"], each["times"], each["latest"], each.get("parts"))) for each in rows]
    marks = Marks.total(Marks.alike(right, each.times, 0 if each.text else each.times) for right, each in counted)
    given = [each for _right, each in counted if each.text]
    wrong = [each for right, each in counted if each.text and not right]
    return QuestionReport(answer.pk, asked, question, marks, given, _alike(asked, wrong), _wrong_parts(asked, wrong))


def _wrong_parts(asked: Asked, answers: list[Given]) -> list[WrongPart]:
    """The commonest first."""
    found = defaultdict(list)
    for answer in answers:
        for at, part in enumerate(kind_of(asked).marked_parts(asked, answer.parts) if answer.parts else ()):
            if not part.is_right:
                found[at, part.label, part.right].append(answer._replace(text=part.given))
    parts = (WrongPart(*key, sum(each.times for each in given), _alike(asked, given)) for key, given in found.items())
    return sorted(parts, key=lambda part: (-part.times, part.position))


def _alike(asked: Asked, spellings: list[Given]) -> list[Given]:
    """Spellings that are marked alike count as one answer."""
    merged: dict[str, Given] = {}
    is_typed = kind_of(asked).is_typed
    for given in sorted(spellings, key=_commonest_first):
        key = comparable(given.text, asked.accents, asked.capitals) if is_typed else given.text
        merged[key] = merged[key]._replace(times=merged[key].times + given.times) if key in merged else given
    return sorted(merged.values(), key=_commonest_first)


def _commonest_first(given: Given) -> tuple[int, str]:
    return -given.times, given.text
