from django.db import models

from game.models.account import Account

NO_RUN = 0  # in place of a run's id, for a badge that no end page is to announce


class Achievements(models.Model):
    """What an account has earned, as far as its runs may no longer show it. It names no world or class."""

    account = models.OneToOneField(Account, models.CASCADE, primary_key=True, related_name="achievements")
    # The key of each badge earned, with the id of the run whose end page announced it, or None if none has yet.
    badges = models.JSONField(default=dict)
    # By the key of a badge not yet earned, what deleted runs add to it: a number, or a list of different things.
    progress = models.JSONField(default=dict)
    # Each creature that only deleted runs had found: its key, kind, name, picture and element.
    creatures = models.JSONField(default=list)

    class Meta:
        verbose_name_plural = "achievements"

    def __str__(self) -> str:
        return f"{len(self.badges)} badges of account {self.account_id}"
