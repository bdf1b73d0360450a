"""Finds the growth that a pupil's latest answers gave, reading only the earlier ones that bear on them."""

from typing import NamedTuple

from django.db.models import F, Q

from game.camp.growth import LATELY, Attempt, Tally
from game.models import Answer, Question
from game.models.answer import AnswerQuerySet, pasts
from game.questions.kinds import kind_of
from game.questions.knowledge import Past

MOST_EARLIER = 1000  # answers to the same questions, and as many sums. Older ones change next to nothing
PASS = Q(given="", right=False)


class Gain(NamedTuple):
    after: int  # the id of the last answer that had been counted
    through: int  # and of the last that is counted now
    growth: int


class Given(NamedTuple):
    answer: Past
    is_pass: bool


def gain_after(account_id: int, counted: int) -> Gain:
    own = Answer.objects.filter(account_id=account_id)
    news = _read(own.filter(pk__gt=counted))
    if not news:
        return Gain(counted, counted, 0)
    questions = {each.answer.question_id for each in news.values()} - {None}
    topics = {each.answer.topic_id for each in news.values() if each.answer.level}
    earlier, given = own.filter(pk__lte=counted), dict(news)
    if counted:
        given |= _read(earlier.exclude(PASS), LATELY)
        given |= _read(earlier.filter(question_id__in=questions), MOST_EARLIER)
        given |= _read(earlier.filter(question_id=None, topic_id__in=topics), MOST_EARLIER)
    odds = _odds_of({each.answer.question_id for each in given.values()})
    tally, growth = Tally(), 0
    for pk, (answer, is_pass) in sorted(given.items()):
        right, offered = odds.get(answer.question_id, (0, 1))
        gave = tally.add(Attempt(answer, right / offered, offered == 2, is_pass))
        growth += gave if pk > counted else 0
    return Gain(counted, max(news), growth)


def _read(answers: AnswerQuerySet, latest: int | None = None) -> dict[int, Given]:
    """By id."""
    more = answers.for_memory().annotate(is_pass=PASS, number=F("pk"))
    rows = list(more.reverse()[:latest])
    return {row[-1]: Given(past, row[-2]) for row, past in zip(rows, pasts(row[:-2] for row in rows), strict=True)}


def _odds_of(question_ids: set[int | None]) -> dict[int | None, tuple[int, int]]:
    """For each question: how many of a guesser's ways to answer are right, and how many there are."""
    questions = Question.objects.filter(pk__in=question_ids - {None}).select_related("topic")
    asked = (each.asked(each.topic) for each in questions)
    return {each.id: kind_of(each).odds(each) for each in asked}
