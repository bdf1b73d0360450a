from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy, pgettext_lazy

from game.models.account import Account
from game.models.classroom import Classroom
from game.models.summaries import tell
from game.models.world import World


class ChangeSet(models.Model):
    """One edit, bulk action or import: in a world, a teacher's library or a class's plan, or else in the site's."""

    world = models.ForeignKey(
        World, models.CASCADE, null=True, blank=True, related_name="change_sets", verbose_name=gettext_lazy("world")
    )
    library = models.ForeignKey(Account, models.CASCADE, null=True, blank=True, related_name="library_change_sets")
    classroom = models.ForeignKey(Classroom, models.CASCADE, null=True, blank=True, related_name="change_sets")
    author = models.ForeignKey(Account, models.SET_NULL, null=True, blank=True, verbose_name=gettext_lazy("who"))
    made_at = models.DateTimeField(gettext_lazy("when"), default=timezone.now)
    summary = models.CharField(gettext_lazy("what"), max_length=200)
    # The summary as a key and values, so that it can be translated. `summary` holds the English text.
    told = models.JSONField(null=True, blank=True, editable=False)
    undoes = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="undone_by")

    class Meta:
        verbose_name = pgettext_lazy("noun", "change")
        verbose_name_plural = gettext_lazy("changes and undo")
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.shown_summary

    @property
    def shown_summary(self) -> str:
        return tell(self.told or self.summary)


class Change(models.Model):
    """One row's values, by field. `before` is null for a new row, and `after` for a deleted one."""

    change_set = models.ForeignKey(ChangeSet, models.CASCADE, related_name="changes")
    model = models.CharField(max_length=20)
    row_id = models.BigIntegerField()
    # For a topic or a question, the topic. A plain id, since the topic may be deleted and come back.
    topic_id = models.BigIntegerField(null=True, blank=True, db_index=True)
    name = models.CharField(max_length=60)
    before = models.JSONField(null=True, blank=True)
    after = models.JSONField(null=True, blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.model} {self.name}"
