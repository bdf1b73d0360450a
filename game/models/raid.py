from datetime import datetime, timedelta
from typing import Any, Self

from django.db import models
from django.db.models import F, IntegerField, Q
from django.utils import timezone

from game.models.account import Account
from game.models.classroom import LAPSES_AFTER, Classroom
from game.models.world import World
from game.roles import ROLES, Role, role_choices

RAIDER_FOR = timedelta(minutes=2)  # since joining or answering


class RaidQuerySet(models.QuerySet["Raid"]):
    def open(self) -> Self:
        return self.filter(ending="")

    def calling(self, since: datetime) -> Self:
        """Those that invite their class. `since` is `earliest_play_that_counts()`."""
        playable = Q(world__visible=True, world__classroom=F("classroom"), classroom__archived_at=None)
        return self.open().filter(playable, played_at__gt=since)

    def inviting(self, account_id: Any, since: datetime) -> Self:
        members = {"classroom__memberships__account_id": account_id, "classroom__memberships__removed": False}
        return self.calling(since).filter(**members)


def earliest_play_that_counts() -> datetime:
    """A raid that was forgotten waits for its teacher, and invites nobody."""
    return timezone.now() - LAPSES_AFTER


class Raid(models.Model):
    """A class against one boss. Its figures are kept off `World`, whose every write empties the caches."""

    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="raids")
    world = models.ForeignKey(World, models.CASCADE, related_name="raids")
    boss = models.CharField(max_length=20)
    size = IntegerField()  # how many its figures are for: those who have joined, and at least one
    boss_max_hp = IntegerField()
    max_health = IntegerField()

    boss_hp = IntegerField()
    health = IntegerField()
    bruises = IntegerField(default=0)  # lost Health that can be mended
    blows = IntegerField(default=0)  # that have landed
    threat = models.CharField(max_length=20)  # the next one
    charge = IntegerField(default=0)  # answers that have counted towards it
    guard = IntegerField(default=0)  # against it
    # Each has the name of whoever prepared it, once for every strike that it will help.
    spells = models.JSONField(default=list)
    openings = models.JSONField(default=list)
    moves = IntegerField(default=0)
    feed = models.JSONField(default=list)  # the last few moves, the latest first
    last_blow = models.JSONField(null=True, blank=True)

    ending = models.CharField(max_length=10, blank=True)  # won, lost or closed
    put_away = models.BooleanField(default=False)  # its ending has been taken off the projector
    started_at = models.DateTimeField(default=timezone.now)
    played_at = models.DateTimeField(default=timezone.now)
    paused_at = models.DateTimeField(null=True, blank=True)

    objects = RaidQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["classroom"], condition=Q(ending=""), name="one_open_raid")]

    def __str__(self) -> str:
        return f"Class {self.classroom_id} against the {self.boss}"

    def get_absolute_url(self) -> str:
        return f"/raids/{self.pk}/"

    def is_held(self, world: World, class_is_paused: bool) -> bool:
        """Paused, forgotten, or in a world that the owner has closed or given to another class."""
        is_paused = class_is_paused or bool(self.paused_at) or self.played_at <= earliest_play_that_counts()
        return not self.ending and (is_paused or not world.visible or world.classroom_id != self.classroom_id)


class Raider(models.Model):
    """One pupil's part in a raid."""

    raid = models.ForeignKey(Raid, models.CASCADE, related_name="raiders", db_index=False)
    account = models.ForeignKey(Account, models.CASCADE, related_name="raiders")
    name = models.CharField("character name", max_length=40)
    role = models.CharField(max_length=20, choices=role_choices)
    seed = models.CharField(max_length=64)

    turn = IntegerField(default=0)
    menu = models.CharField(max_length=12, default="role")
    memory = models.JSONField(default=dict)
    asked = models.JSONField(default=dict)  # a copy, so that an edit cannot change what is marked
    given = models.TextField(blank=True)  # the answer under review
    latest = models.JSONField(default=dict)  # what the last turn did

    # How many blows had landed at the last answer, and what the answers since that blow have used up.
    round = IntegerField(default=0)
    tries = IntegerField(default=0)
    counted = models.JSONField(default=list)  # whether each was right

    moves = IntegerField(default=0)
    dealt = IntegerField(default=0)
    active_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["raid", "account"], name="one_raider_an_account"),
            models.UniqueConstraint(fields=["raid", "name"], name="one_raider_of_a_name"),
        ]

    def __str__(self) -> str:
        return f"{self.name} in raid {self.raid_id}"

    @property
    def strategy(self) -> Role:
        return ROLES.get(self.role) or next(iter(ROLES.values()))
