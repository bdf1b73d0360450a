from django.db import models


class DailyJob(models.Model):
    """The latest result of a daily job. It is in the database so that all servers share it."""

    BACKUP, SESSIONS, PRUNE, FILES = "backup", "sessions", "prune", "files"
    UNUSED, SECOND_BACKUP = "unused", "second"
    ERASE = "erase"  # for this job, `tried_at` is the latest deletion, and `done_at` is null until its data is wiped
    NO_ROOM, DAMAGED, NO_PROGRAMS, OTHER = "no_room", "damaged", "no_programs", "other"

    name = models.CharField(max_length=20, primary_key=True)
    tried_at = models.DateTimeField()
    fault = models.CharField(max_length=20, blank=True)  # why the latest try failed, if it did
    done_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"{self.name}: {self.fault or 'done'}"
