from datetime import datetime, timedelta
from typing import Any, Self

from django.db import models
from django.db.models import F, IntegerField, Q
from django.utils import timezone

from game.models.account import Account
from game.models.classroom import LAPSES_AFTER, Classroom
from game.models.world import World
from game.roles import ROLES, Role, role_choices

PRESENT_FOR = timedelta(minutes=2)  # a pupil counts as present for this long after joining or answering


class RaidQuerySet(models.QuerySet["Raid"]):
    def open(self) -> Self:
        return self.filter(ending="")

    def accepting_raiders(self, since: datetime) -> Self:
        """The open raids that pupils are invited to join. Pass `forgotten_before()` as `since`."""
        playable = Q(world__visible=True, world__classroom=F("classroom"), classroom__archived_at=None)
        return self.open().filter(playable, played_at__gt=since)

    def inviting(self, account_id: Any, since: datetime) -> Self:
        members = {"classroom__memberships__account_id": account_id, "classroom__memberships__removed": False}
        return self.accepting_raiders(since).filter(**members)


def forgotten_before() -> datetime:
    """A raid last played before this time counts as forgotten: it invites nobody until its teacher resumes it."""
    return timezone.now() - LAPSES_AFTER


class Raid(models.Model):
    """A class against one boss. Its state is not kept on `World`, because every write there invalidates caches."""

    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="raids")
    world = models.ForeignKey(World, models.CASCADE, related_name="raids")
    boss = models.CharField(max_length=20)
    size = IntegerField()  # the number of pupils that HP and Health are scaled for: all who joined, and at least one
    boss_max_hp = IntegerField()
    max_health = IntegerField()

    boss_hp = IntegerField()
    health = IntegerField()
    bruises = IntegerField(default=0)  # lost Health that can be mended
    blows = IntegerField(default=0)  # how many of the boss's blows have landed
    threat = models.CharField(max_length=20)  # the kind of the boss's next blow: a key of THREATS
    charge = IntegerField(default=0)  # answers counted towards the next blow
    guard = IntegerField(default=0)  # damage to be blocked from the next blow
    # Both list the names of the raiders who prepared them, once for each strike that will be helped.
    spells = models.JSONField(default=list)
    openings = models.JSONField(default=list)
    moves = IntegerField(default=0)
    feed = models.JSONField(default=list)  # the last few moves, the latest first
    last_blow = models.JSONField(null=True, blank=True)

    ending = models.CharField(max_length=10, blank=True)  # won, lost or closed
    put_away = models.BooleanField(default=False)  # the result has been taken off the projector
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
        """Whether an open raid is paused, forgotten, or in a world that has been closed or given to another class."""
        is_paused = class_is_paused or bool(self.paused_at) or self.played_at <= forgotten_before()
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
    given = models.JSONField(default=str, blank=True)  # the answer under review
    latest = models.JSONField(default=dict)  # what the last turn did

    # `round` is `Raid.blows` as of this raider's last answer. `tries` and `counted` start again in each round.
    round = IntegerField(default=0)
    tries = IntegerField(default=0)
    counted = models.JSONField(default=list)  # for each answer added to `Raid.charge`, whether it was right

    moves = IntegerField(default=0)
    dealt = IntegerField(default=0)
    aids = IntegerField(default=0)  # how many of the moves were special ones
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
