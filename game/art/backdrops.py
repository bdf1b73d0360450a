"""The places behind the stage. Each has a far layer, and a near one that stands in front of the figures.

Each is drawn in a file in `places/`, where a `<use>` may name one of the props in `props.toml`, or any figure.
"""

import re
import tomllib
from functools import cache
from pathlib import Path

from game.art import figures
from game.art.layers import svg

WIDTH, HEIGHT = 480, 300
PLACES = (
    *("fields", "corridor", "tower"),
    *("dinosaurs", "tomb", "gifts"),
    *("pool", "reef", "abyss"),
    *("launch", "moon", "mothership"),
    *("road", "town", "dungeon", "wilds", "camp", "home"),
)
LAYERS = ("far", "near")
NAME = re.compile(f"backdrop-({'|'.join(PLACES)})-({'|'.join(LAYERS)})")
FOLDER = Path(__file__).with_name("places")


def picture_of(place: str, layer: str) -> str:
    return f"backdrop-{place}-{layer}"


@cache
def read(file: str) -> dict[str, str]:
    return tomllib.loads((FOLDER / f"{file}.toml").read_text(encoding="utf-8"))


def drawing(name: str) -> str | None:
    if not (found := NAME.fullmatch(name)):
        return None
    shapes, props = read(found[1])[found[2]], read("props")
    borrowed = "".join(
        f'<g id="{each}">{props.get(each) or figures.shapes(each)}</g>'
        for each in sorted(set(re.findall(r'href="#([^"]+)"', shapes)))
        if f'id="{each}"' not in shapes
    )
    return svg(f'<g stroke-linecap="round" stroke-linejoin="round"><defs>{borrowed}</defs>{shapes}</g>', WIDTH, HEIGHT)
