from typing import Any, Self

from django.db import models

from game.models.player import Player


class JournalQuerySet(models.QuerySet[Any]):
    def of(self, player: Player) -> Self:
        """The run's rows, or none once pruning has begun, so that a half-pruned journal is never shown."""
        return self.none() if player.pruned_at else self.filter(player=player)


class Turn(models.Model):
    """What one turn did, as keys and figures. It holds no character name, so it survives a rename."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="turns", db_index=False)
    number = models.PositiveIntegerField()
    choice = models.CharField(max_length=20)
    events = models.JSONField()
    changes = models.JSONField(default=dict)

    objects = JournalQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "number"], name="one_turn_of_a_number")]

    def __str__(self) -> str:
        return f"Turn {self.number}: {self.choice}"


class Roll(models.Model):
    """One yes-or-no roll of a turn, with the odds it had at the time."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="rolls", db_index=False)
    turn = models.PositiveIntegerField()
    kind = models.CharField(max_length=12)
    encounter = models.PositiveIntegerField()
    odds = models.FloatField()  # per cent
    hit = models.BooleanField()
    shared = models.BigIntegerField(null=True, blank=True)  # identifies a roll that contest entrants have in common

    objects = JournalQuerySet.as_manager()

    class Meta:
        # A covering index for the dice report. A run's rolls are scattered through the table, but adjacent here.
        indexes = [models.Index(fields=["player", "kind", "id", "odds", "hit", "shared"], name="rolls_of_a_run")]

    def __str__(self) -> str:
        return f"{self.kind} at {self.odds:g}%: {'yes' if self.hit else 'no'}"
