from django.db import models


class SiteOptions(models.Model):
    """What the owner has chosen for the whole site. There is one row, or none until they first choose."""

    open_to_strangers = models.BooleanField(default=False)

    class Meta:
        verbose_name_plural = "site options"

    def __str__(self) -> str:
        return "The site's options"
