"""A companion's grander forms."""

import re

from game.art import figures
from game.art.layers import svg

NAME = re.compile(r"form([23])-(fire|water|leaf|none)-(.+)")


def picture_of(picture: str, element: str, form: int) -> str:
    return f"form{form}-{element or 'none'}-{picture}" if form > 1 and figures.exists(picture) else picture


def drawing(name: str) -> str | None:
    found = NAME.fullmatch(name)
    return svg(figures.shapes(found[3])) if found and figures.exists(found[3]) else None
