"""The question that the projector shows, for a class to go through together."""

from datetime import date, datetime, timedelta
from typing import NamedTuple

from django.utils import timezone

from game.dice import QuickDice
from game.learning.missed import QuestionReport, question_report
from game.learning.scope import Scope
from game.models import Answer, Classroom

STAYS = timedelta(minutes=15)  # since the teacher last touched it


class Showing(NamedTuple):
    answer: Answer  # any answer to the question
    since: date | None = None
    until: date | None = None
    with_typed: bool = False
    with_answer: bool = False

    def study(self, classroom: Classroom) -> QuestionReport:
        study = question_report(self.answer, Scope.of(classroom, None, self.since, self.until).answers())
        # The right choice is stored first, and the order must hold from one refresh to the next.
        return study._replace(asked=study.asked.shuffled(QuickDice(str(self.answer.pk))))


def show(classroom: Classroom, showing: Showing) -> None:
    stored = {
        "answer": showing.answer.pk,
        "days": [day and day.isoformat() for day in (showing.since, showing.until)],
        "typed": showing.with_typed,
        "revealed": showing.with_answer,
        "at": timezone.now().isoformat(),
    }
    Classroom.objects.filter(pk=classroom.pk).update(on_screen=stored)


def on_screen(classroom: Classroom) -> Showing | None:
    stored = classroom.on_screen
    if not stored or timezone.now() - datetime.fromisoformat(stored["at"]) > STAYS:
        return None
    answer = Answer.objects.filter(world__classroom=classroom, pk=stored["answer"]).first()
    since, until = (day and date.fromisoformat(day) for day in stored["days"])
    return Showing(answer, since, until, stored["typed"], stored["revealed"]) if answer else None
