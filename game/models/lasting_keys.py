from django.db import models


class LastingKeys(models.Model):
    """The keys for one purpose that have been derived from the site's secret keys. See `game/accounts/digests.py`."""

    purpose = models.CharField(max_length=20, primary_key=True)
    keys = models.JSONField(default=list)  # in hexadecimal

    def __str__(self) -> str:
        return f"Keys for each {self.purpose}"
