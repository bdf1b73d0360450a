"""The pupils, worlds and dates that a report covers."""

from datetime import date
from typing import NamedTuple

from game.models import Account, Answer, Classroom, World
from game.models.answer import AnswerQuerySet
from game.models.homework import midnight_after, midnight_before


class Scope(NamedTuple):
    """Which answers count. Both days are included, in the site's time zone."""

    class_id: int
    pupils: list[Account]
    worlds: list[World]
    since: date | None = None
    until: date | None = None

    @classmethod
    def of(
        cls, classroom: Classroom, world: World | None = None, since: date | None = None, until: date | None = None
    ) -> "Scope":
        return cls(classroom.pk, classroom.pupils(), [world] if world else list(classroom.worlds.all()), since, until)

    def answers(self) -> AnswerQuerySet:
        answers = Answer.objects.filter(
            world_id__in=[each.pk for each in self.worlds], account_id__in=[each.pk for each in self.pupils]
        )
        if self.since:
            answers = answers.filter(given_at__gte=midnight_before(self.since))
        if self.until:
            answers = answers.filter(given_at__lt=midnight_after(self.until))
        return answers
