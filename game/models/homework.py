from datetime import date, datetime, time, timedelta
from typing import Self

from django.db import models
from django.utils import timezone

from game.models.world import World

MOST_TARGET = 1000
# How long late answers count and pupils see the homework. With no limit, ordinary lessons would complete it.
LATE_FOR = timedelta(days=7)


def midnight_before(day: date) -> datetime:
    return datetime.combine(day, time.min, timezone.get_default_timezone())


def midnight_after(day: date) -> datetime:
    return midnight_before(day + timedelta(days=1))


def earliest_due_that_counts() -> date:
    return timezone.localdate() - LATE_FOR


class HomeworkQuerySet(models.QuerySet["Homework"]):
    def still_counting(self) -> Self:
        return self.filter(due__gte=earliest_due_that_counts())


class Homework(models.Model):
    """A number of right answers that each pupil must give. Progress is counted from the answers, and never stored."""

    world = models.ForeignKey(World, models.CASCADE, related_name="homework")
    topics = models.JSONField(default=list)  # ids. With none, any topic counts
    target = models.PositiveIntegerField()
    due = models.DateField()
    set_at = models.DateTimeField(default=timezone.now)

    objects = HomeworkQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "homework"
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"{self.target} right by {self.due}"

    def topic_names(self) -> list[str]:
        return [topic.shown_name for topic in self.world.topics.filter(pk__in=self.topics)]

    @property
    def deadline(self) -> datetime:
        return midnight_after(self.due)

    @property
    def closes_at(self) -> datetime:
        return midnight_after(self.due + LATE_FOR)

    @property
    def is_overdue(self) -> bool:
        return timezone.now() >= self.deadline
