"""The pictures in the sprite, and who drew them."""

import re
from functools import cache
from pathlib import Path

from django.core.exceptions import ValidationError

SPRITE = Path(__file__).parent / "static" / "game" / "sprite.svg"


@cache
def artists() -> dict[str, str]:
    """Each picture's name and its artist, in the sprite's order."""
    return dict(re.findall(r'<symbol id="([^"]+)" data-artist="([^"]+)"', SPRITE.read_text(encoding="utf-8")))


def validate_picture(name: str) -> None:
    if name not in artists():
        raise ValidationError("There is no picture called “%(name)s”.", params={"name": name})
