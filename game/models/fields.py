"""Arguments that many fields share."""

from typing import Any

from django.core.validators import MaxValueValidator, MinValueValidator

MOST_GOLD = 1_000_000_000


def within(low: int, high: int, help_text: Any = "") -> dict[str, Any]:
    return {"validators": [MinValueValidator(low), MaxValueValidator(high)], "help_text": help_text}
