"""Stacks emoji and shapes of our own into one drawing."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from game.art import emoji

SIDE = 32
COLOUR = re.compile(r"#[0-9a-f]{3,6}\b", re.IGNORECASE)


class Layer(NamedTuple):
    emoji: str = ""
    shapes: str = ""  # SVG, in place of an emoji
    x: float = 0  # of the top left corner
    y: float = 0
    size: float = SIDE
    turn: float = 0  # degrees clockwise, about its middle
    flip: bool = False
    opacity: float = 1
    colours: Mapping[str, str] = {}  # replacements, by the colour in lower case

    def drawn(self) -> str:
        shapes = self.shapes or emoji.shapes(self.emoji)
        shapes = COLOUR.sub(lambda found: self.colours.get(found[0].lower(), found[0]), shapes)
        middle, scale = SIDE / 2, self.size / SIDE
        moves = (
            f"translate({self.x + self.size / 2:g} {self.y + self.size / 2:g}) rotate({self.turn:g}) "
            f"scale({-scale if self.flip else scale:g} {scale:g}) translate({-middle:g} {-middle:g})"
        )
        return f'<g transform="{moves}" opacity="{self.opacity:g}">{shapes}</g>'


def stacked(layers: Iterable[Mapping[str, Any]]) -> str:
    """The first layer is at the back."""
    return "".join(Layer(**each).drawn() for each in layers)


def svg(shapes: str, width: int = SIDE, height: int = SIDE) -> str:
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}">{shapes}</svg>'
