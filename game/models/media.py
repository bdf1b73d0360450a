from django.db import models
from django.utils import timezone

from game.models.account import Account


class MediaFile(models.Model):
    """A question's picture or sound. It is a row, so that a backup holds it and every server has it."""

    name = models.CharField(max_length=60, primary_key=True)  # made from its content, so one file is stored once
    size = models.IntegerField()  # bytes
    data = models.BinaryField()

    def __str__(self) -> str:
        return self.name


class Upload(models.Model):
    """Keeps a file for a day, and lets its teacher see it, before any question has been saved with it."""

    file = models.ForeignKey(MediaFile, models.CASCADE, related_name="uploads")
    teacher = models.ForeignKey(Account, models.CASCADE, null=True, blank=True, related_name="uploads")
    made_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Upload of {self.file_id}"
