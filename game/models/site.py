from typing import Any

from django.db import models


class SiteOptions(models.Model):
    """What the owner has chosen for the whole site. There is one row, or none until they first choose."""

    LONGEST_CONTACT = 300

    open_to_strangers = models.BooleanField(default=False)
    contact = models.CharField(max_length=LONGEST_CONTACT, blank=True)  # who to ask about data, for /privacy/
    deletes_unused = models.BooleanField(default=False)
    unused_warned_on = models.DateField(null=True, blank=True)  # when the notice of the next deletion began

    class Meta:
        verbose_name_plural = "site options"

    def __str__(self) -> str:
        return "The site's options"

    @classmethod
    def current(cls) -> "SiteOptions":
        return cls.objects.first() or cls()

    @classmethod
    def choose(cls, **options: Any) -> None:
        cls.objects.update_or_create(pk=1, defaults=options)
