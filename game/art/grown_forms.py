"""A companion's grander forms, made from any figure or one-colour icon."""

import re
import tomllib
from functools import cache
from pathlib import Path
from string import Template
from typing import Any

from game.art import figures
from game.art.icons import icons
from game.art.layers import Layer, svg

SIDE = 128
NAME = re.compile(r"form([23])-(fire|water|leaf|none)-(.+)")
ADORNMENTS = ("mane", "wing", "crest", "tuft")


def picture_of(picture: str, element: str, form: int) -> str:
    return f"form{form}-{element or 'none'}-{picture}" if form > 1 and can_grow(picture) else picture


def form_of(picture: str) -> int:
    found = NAME.fullmatch(picture)
    return int(found[1]) if found else 1


def can_grow(picture: str) -> bool:
    return figures.exists(picture) or picture in icons()


@cache
def parts() -> dict[str, dict[str, Any]]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def drawing(name: str) -> str | None:
    found = NAME.fullmatch(name)
    if not found or not can_grow(found[3]):
        return None
    form, element, picture = parts()["form"][found[1]], parts()["element"][found[2]], found[3]
    icon = icons().get(picture)
    figure = parts()["icon"]["shapes"].format(icon.shapes) if icon else figures.shapes(picture)
    used = (each for each in ADORNMENTS if f'"#{each}"' in form["behind"] + form["front"])
    adornments = element.get("shared", "") + "".join(f'<g id="{each}">{element[each]}</g>' for each in used)
    creature = Layer(shapes=parts()["creature"]["shapes"], **form["figure"]).drawn()
    shapes = f'<defs><g id="figure">{figure}</g>{adornments}</defs>{form["behind"]}{creature}{form["front"]}'
    return svg(Template(shapes).safe_substitute(element["colours"]), SIDE, SIDE)
