from django.db import models

from game.models.account import Account

NO_RUN = 0  # in place of a run's id, for a badge that no end page is to announce


class Achievements(models.Model):
    """What an account has earned, kept apart from its runs, which may be deleted. It names no world or class."""

    account = models.OneToOneField(Account, models.CASCADE, primary_key=True, related_name="achievements")
    # The key of each badge earned, with the id of the run whose end page announced it, or None if none has yet.
    badges = models.JSONField(default=dict)
    # Progress made in deleted runs, by the key of each unearned badge: a count, or a list of distinct things.
    progress = models.JSONField(default=dict)
    # Each creature that only deleted runs had found: its key, kind, name, picture and element.
    creatures = models.JSONField(default=list)

    class Meta:
        verbose_name_plural = "achievements"

    def __str__(self) -> str:
        return f"{len(self.badges)} badges of account {self.account_id}"
