from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy

from game.models.account import Account
from game.models.classroom import Classroom

KEPT_FOR = timedelta(days=2 * 365)
COMMAND, RULE = "command", "rule"
Actor = Account | str  # an account, COMMAND or RULE


class AuditManager(models.Manager["AuditEntry"]):
    def record(self, actor: Actor, action: str, pupils: Iterable[int] = (), classroom: Classroom | None = None) -> None:
        """Record a deletion before it is made, while its rows exist."""
        account, source = (actor, "") if isinstance(actor, Account) else (None, actor)
        common: dict[str, Any] = {
            "at": timezone.now(),
            "actor": account,
            "source": source,
            "action": action,
            "classroom": classroom,
        }
        common["class_number"] = classroom.pk if classroom else None
        ids: list[int | None] = [*pupils] or [None]
        self.bulk_create(AuditEntry(pupil_id=pk, pupil_number=pk, **common) for pk in ids)

    def delete_old(self) -> None:
        self.filter(at__lt=timezone.now() - KEPT_FOR).delete()


class AuditEntry(models.Model):
    """A line of the owner's log. It holds no name, so what is deleted leaves only its number here."""

    class Action(models.TextChoices):
        ENROLLED = "enrolled", gettext_lazy("Made accounts, with passwords and cards")
        PASSWORD = "password", gettext_lazy("Reset a password")
        SLIP = "slip", gettext_lazy("Reset a password and made a card")
        CARD = "card", gettext_lazy("Made a card")
        PICTURES = "pictures", gettext_lazy("Gave new login pictures")
        MERGED = "merged", gettext_lazy("Merged two accounts")
        PUPIL_DATA = "pupil_data", gettext_lazy("Downloaded an account’s data")
        ANSWERS = "answers", gettext_lazy("Downloaded a class’s answers")
        RESULTS = "results", gettext_lazy("Downloaded a class’s results")
        BACKUP = "backup", gettext_lazy("Downloaded a backup")
        DELETED = "deleted", gettext_lazy("Deleted an account")
        DELETED_FROM_CLASS = "deleted_from_class", gettext_lazy("Deleted a pupil’s data in a class")
        DELETED_WORLD = "deleted_world", gettext_lazy("Deleted a world, with its runs and answers")
        DELETED_CLASS = "deleted_class", gettext_lazy("Deleted a class, with the accounts that it made")

    at = models.DateTimeField(db_index=True)  # the same for every pupil of one action
    actor = models.ForeignKey(Account, models.SET_NULL, null=True, related_name="audited_actions")
    source = models.CharField(max_length=10, blank=True)  # COMMAND or RULE, if no account did it
    action = models.CharField(max_length=20, choices=Action)
    pupil = models.ForeignKey(Account, models.SET_NULL, null=True, related_name="audit_entries")
    pupil_number = models.BigIntegerField(null=True)
    classroom = models.ForeignKey(Classroom, models.SET_NULL, null=True, related_name="audit_entries")
    class_number = models.BigIntegerField(null=True)

    objects = AuditManager()

    class Meta:
        verbose_name_plural = "audit entries"

    def __str__(self) -> str:
        return f"{self.action} at {self.at}"
