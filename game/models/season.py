from typing import Self

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from game.models.account import Account
from game.models.story import Story
from game.models.world import World


class SeasonQuerySet(models.QuerySet["Season"]):
    def open(self) -> Self:
        return self.filter(ended_at=None)

    def contests(self) -> Self:
        return self.exclude(attempts=None)

    def current(self) -> "Season":
        """The season that new runs join. If a contest is open too, it is always the newer, and takes priority."""
        return self.open().latest("number")


class Season(models.Model):
    """One leaderboard's worth of runs. A contest is a season with a seed and limits."""

    world = models.ForeignKey(World, models.CASCADE, related_name="seasons")
    number = models.PositiveIntegerField()
    ordinal = models.PositiveIntegerField(default=1)  # the number shown: seasons and contests are counted apart
    started_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True, blank=True)
    seed = models.CharField(max_length=64, blank=True)
    step_limit = models.PositiveIntegerField(null=True, blank=True)
    attempts = models.PositiveIntegerField(null=True, blank=True)
    # The story and rank that everybody in a contest plays.
    story = models.ForeignKey(Story, models.RESTRICT, null=True, blank=True, related_name="contests")
    rank = models.IntegerField(default=0)
    entrants = models.ManyToManyField(Account, blank=True, related_name="contests")

    objects = SeasonQuerySet.as_manager()

    class Meta:
        ordering = ["-number"]
        constraints = [
            models.UniqueConstraint(fields=["world", "number"], name="one_season_of_a_number"),
            models.UniqueConstraint(
                fields=["world"], condition=Q(ended_at=None, attempts=None), name="one_open_season"
            ),
            models.UniqueConstraint(
                fields=["world"], condition=Q(ended_at=None) & ~Q(attempts=None), name="one_open_contest"
            ),
        ]

    def __str__(self) -> str:
        return (_("Contest {number}") if self.is_contest else _("Season {number}")).format(number=self.ordinal)

    @property
    def is_contest(self) -> bool:
        return self.attempts is not None


class Standing(models.Model):
    """An account's best run of one story and rank in a season: a row for each role played, and one over all roles."""

    ALL_ROLES = "all"

    season = models.ForeignKey(Season, models.CASCADE, related_name="standings", db_index=False)
    account = models.ForeignKey(Account, models.CASCADE, related_name="standings", db_index=False)
    story_id = models.IntegerField(default=0)  # 0 for the first story, since nulls would escape the constraint
    rank = models.IntegerField(default=0)
    role = models.CharField(max_length=20)
    player = models.ForeignKey("Player", models.CASCADE, related_name="standings")
    score = models.IntegerField()
    reached_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["account", "season", "role", "story_id", "rank"], name="one_standing")
        ]
        indexes = [
            models.Index(
                fields=["season", "role", "story_id", "rank", "-score", "reached_at", "id"], name="board_order"
            )
        ]

    def __str__(self) -> str:
        return f"{self.score} as {self.role}"
