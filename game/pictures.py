"""The pictures that a thing can have: the one-colour icons in the sprite, and the figures in `art/`."""

import re
from functools import cache

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from game.art import figures, recipes
from game.art.forms import SPRITE


@cache
def artists() -> dict[str, str]:
    """Each picture's name and its artist, in the sprite's order."""
    return dict(re.findall(r'<symbol id="([^"]+)" data-artist="([^"]+)"', SPRITE.read_text(encoding="utf-8")))


def validate_picture(name: str) -> None:
    if name not in artists() and not figures.exists(name):
        raise ValidationError(_("There is no picture called “{name}”.").format(name=name))


def shown(name: str, picture: str) -> str:
    """The picture to show for a stored one. A built-in thing that still has its first icon is shown in colour."""
    return recipes.replacements().get((name, picture), picture)
