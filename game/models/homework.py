from collections.abc import Collection
from datetime import date, datetime, time, timedelta
from typing import Any, ClassVar, Self

from django.db import models
from django.utils import timezone

from game.models.answer import Answer
from game.models.content import Cached, CachedQuerySet
from game.models.topic import Topic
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


class HomeworkQuerySet(CachedQuerySet["Homework"]):
    def still_counting(self) -> Self:
        return self.filter(due__gte=earliest_due_that_counts())

    def live(self) -> Self:
        return self.still_counting().filter(world__classroom__archived_at=None).select_related("world__classroom")

    def naming(self, topic_ids: Collection[int]) -> list["Homework"]:
        """The live ones that were set on any of these topics."""
        return [each for each in self.live() if any(pk in topic_ids for pk in each.topics)] if topic_ids else []


class Homework(Cached):
    """A number of right answers that each pupil must give. Progress is counted from the answers, and never stored."""

    CACHED_BY = "world_id"

    # Where pupils are sent to do it. Answers count in any of the class's worlds.
    world = models.ForeignKey(World, models.CASCADE, related_name="homework")
    topics = models.JSONField(default=list)  # ids. With none, any topic counts
    spare_topics = models.JSONField(default=list)  # what is asked if any topic counts, and the plan comes to have none
    lost_topics = models.JSONField(default=list)  # what it was set on, while those have no question to ask
    target = models.PositiveIntegerField()
    due = models.DateField()
    set_at = models.DateTimeField(default=timezone.now)
    # The site's latest answer when it was set. Later ones count, whatever the clock said when they were given.
    after_answer = models.BigIntegerField(editable=False)

    objects: ClassVar[Any] = HomeworkQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "homework"
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"{self.target} right by {self.due}"

    @classmethod
    def touch(cls, ids: Collection[Any]) -> None:
        classes = World.objects.filter(pk__in=ids).values_list("classroom_id", flat=True)
        World.objects.sharing_plans(set(classes)).touch_in_order()

    def normalise(self) -> None:
        if vars(self)["after_answer"] is None:
            self.after_answer = Answer.objects.latest_id()

    def topic_names(self) -> list[str]:
        return [topic.shown_name for topic in Topic.objects.filter(pk__in=self.topics)]

    @property
    def deadline(self) -> datetime:
        return midnight_after(self.due)

    @property
    def closes_at(self) -> datetime:
        return midnight_after(self.due + LATE_FOR)

    @property
    def is_overdue(self) -> bool:
        return timezone.now() >= self.deadline
