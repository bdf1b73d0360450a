from datetime import datetime
from typing import Any, Self

from django.db import models
from django.db.models import Exists, IntegerField, OuterRef, Q
from django.utils import timezone

from game.models.account import Account
from game.models.world import World

USUAL_SIZE, MOST_SIZE = 10, 50  # questions


class StarterQuerySet(models.QuerySet["Starter"]):
    def running(self, since: datetime) -> Self:
        """Pass `forgotten_before()` as `since`."""
        return self.filter(stage=Starter.Stage.RUNNING, started_at__gt=since, world__visible=True)

    def inviting(self, account_id: Any, since: datetime) -> Self:
        """The running starters of a pupil's classes that the pupil has not finished."""
        pupil: Any = OuterRef(account_id) if isinstance(account_id, OuterRef) else account_id
        return self.running(since).filter(
            ~Exists(Practice.objects.filter(starter=OuterRef("pk"), account_id=pupil, menu="")),
            world__classroom__archived_at=None,
            world__classroom__memberships__account_id=account_id,
            world__classroom__memberships__removed=False,
        )


class Starter(models.Model):
    """A teacher's call for everyone in a class to do one short practice now."""

    class Stage(models.TextChoices):
        RUNNING = "running"
        GOING_THROUGH = "misses"  # nobody is invited any more, and the projector lists the most-missed questions
        PUT_AWAY = "put_away"

    world = models.ForeignKey(World, models.CASCADE, related_name="starters")
    size = IntegerField(default=USUAL_SIZE)
    stage = models.CharField(max_length=10, choices=Stage, default=Stage.RUNNING)
    started_at = models.DateTimeField(default=timezone.now)

    objects = StarterQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["world"], condition=Q(stage="running"), name="running_starters")]

    def __str__(self) -> str:
        return f"{self.size} questions in world {self.world_id}"

    def get_absolute_url(self) -> str:
        return f"/starters/{self.pk}/"


class Practice(models.Model):
    """One pupil's short fight of nothing but questions: for a starter, for homework, or by choice."""

    account = models.ForeignKey(Account, models.CASCADE, related_name="practices")
    world = models.ForeignKey(World, models.CASCADE, related_name="practices")  # where its answers are kept
    starter = models.ForeignKey(
        Starter, models.CASCADE, null=True, blank=True, related_name="practices", db_index=False
    )
    topics = models.JSONField(default=list)  # ids. With none, it asks the class's plan
    size = IntegerField()  # its questions, and the foe's HP
    seed = models.CharField(max_length=64)

    turn = IntegerField(default=0)
    menu = models.CharField(max_length=12, blank=True, default="question")  # or "review", or blank once it is won
    memory = models.JSONField(default=dict)
    asked = models.JSONField(default=dict)  # a copy, so that an edit cannot change what is marked
    given = models.JSONField(default=str, blank=True)  # the answer under review
    latest = models.CharField(max_length=12, blank=True)  # what the last turn did
    met = models.JSONField(default=list)  # the id of each question so far, or None for a generated one
    retries = models.JSONField(default=list)  # each miss that has a try left: [the count of answers when due, `asked`]
    is_retry = models.BooleanField(default=False)  # whether `asked` is on its second try
    blows = IntegerField(default=0)
    played_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["starter", "account"], name="one_practice_in_a_starter")]

    def __str__(self) -> str:
        return f"{self.size} questions for account {self.account_id}"

    def get_absolute_url(self) -> str:
        return f"/practice/{self.pk}/"

    @property
    def is_won(self) -> bool:
        return not self.menu

    @property
    def done(self) -> int:
        """The questions that have had a first try."""
        return self.size if self.is_won else len(self.met) - (self.menu == "question" and not self.is_retry)
