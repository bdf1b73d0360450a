from django.db import models


class DailyJob(models.Model):
    """How one of the daily jobs last went. It is in the database so that all servers share it."""

    BACKUP, SESSIONS, PRUNE = "backup", "sessions", "prune"
    ERASE = "erase"  # `tried_at` is when something was last deleted, and `done_at` is empty until that is wiped
    NO_ROOM, DAMAGED, NO_PROGRAMS, OTHER = "no_room", "damaged", "no_programs", "other"

    name = models.CharField(max_length=20, primary_key=True)
    tried_at = models.DateTimeField()
    fault = models.CharField(max_length=20, blank=True)  # of that try
    done_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"{self.name}: {self.fault or 'done'}"
