"""The one-colour icons in the sprite."""

import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

SPRITE = Path(__file__).parent.parent / "static" / "game" / "sprite.svg"


class Icon(NamedTuple):
    artist: str
    shapes: str  # on a square of 512


@cache
def icons() -> dict[str, Icon]:
    """By name, in the sprite's order."""
    found = re.findall(r'<symbol id="([^"]+)" data-artist="([^"]+)"[^>]*>(.*?)</symbol>', SPRITE.read_text("utf-8"))
    return {name: Icon(artist, shapes) for name, artist, shapes in found}
