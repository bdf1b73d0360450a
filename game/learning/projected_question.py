"""The question that the projector shows, for a class to go through together."""

from datetime import date, datetime, timedelta
from typing import Any, NamedTuple

from django.utils import timezone

from game.dice import QuickDice
from game.learning.missed import QuestionReport, question_report
from game.learning.scope import Scope
from game.models import Answer, Classroom
from game.questions.kinds import shuffled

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
        return study._replace(asked=shuffled(study.asked, QuickDice(str(self.answer.pk))))


def store(classroom: Classroom, **what: Any) -> None:
    Classroom.objects.filter(pk=classroom.pk).update(on_screen=what | {"at": timezone.now().isoformat()})


def stored(classroom: Classroom) -> dict[str, Any]:
    """What the teacher has put on the projector, unless it has lapsed: one question, or a sheet of six."""
    what = classroom.on_screen
    return what if what and timezone.now() - datetime.fromisoformat(what["at"]) <= STAYS else {}


def show(classroom: Classroom, showing: Showing) -> None:
    days = [day and day.isoformat() for day in (showing.since, showing.until)]
    store(classroom, answer=showing.answer.pk, days=days, typed=showing.with_typed, revealed=showing.with_answer)


def on_screen(classroom: Classroom) -> Showing | None:
    if "answer" not in (what := stored(classroom)):
        return None
    answer = Answer.objects.filter(world__classroom=classroom, pk=what["answer"]).first()
    since, until = (day and date.fromisoformat(day) for day in what["days"])
    return Showing(answer, since, until, what["typed"], what["revealed"]) if answer else None
