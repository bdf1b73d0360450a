"""The pictures in the sprite, and who drew them."""

import re
from functools import cache
from pathlib import Path

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

SPRITE = Path(__file__).parent / "static" / "game" / "sprite.svg"


@cache
def artists() -> dict[str, str]:
    """Each picture's name and its artist, in the sprite's order."""
    return dict(re.findall(r'<symbol id="([^"]+)" data-artist="([^"]+)"', SPRITE.read_text(encoding="utf-8")))


def validate_picture(name: str) -> None:
    if name not in artists():
        raise ValidationError(_("There is no picture called “{name}”.").format(name=name))
