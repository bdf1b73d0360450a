"""The pictures that a thing can have: the one-colour icons in the sprite, and the figures in `art/`."""

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from game.art import figures, recipes
from game.art.icons import icons


def validate_picture(name: str) -> None:
    if name not in icons() and not figures.exists(name):
        raise ValidationError(_("There is no picture called “{name}”.").format(name=name))


def shown(name: str, picture: str) -> str:
    """The picture to show for a stored one. A built-in thing that still has its first icon is shown in colour."""
    return recipes.replacements().get((name, picture), picture)
