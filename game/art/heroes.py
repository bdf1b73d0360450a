"""The hero that a pupil makes. Accounts store these keys, so never drop one."""

import re
import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from string import Template
from typing import Any

from game.art.layers import svg

SIDE = 128
# The first of each is the default. The hat and the colour "own" are those of the role.
CHOICES = {
    "face": ("smile", "grin", "wink", "fierce", "calm", "glasses", "freckles", "cheeky"),
    "skin": ("sunny", "pale", "fair", "tan", "olive", "brown", "deep"),
    "hair": ("short", "long", "curly", "afro", "bunches", "braids", "spiky", "bob", "scarf", "none"),
    "dye": ("brown", "black", "blond", "ginger", "grey", "blue", "pink"),
    "hat": (
        *("own", "none", "party", "bobble", "chef", "cone", "pirate", "viking"),
        *("flowers", "cowboy", "top", "duck", "scholar", "crown"),
    ),
    "colour": ("own", "red", "orange", "green", "teal", "blue", "purple", "pink", "black", "gold"),
}
SHADOW = dict.fromkeys(("hair", "roots", "light"), "$shade")
NAME = re.compile("hero-(?P<role>.+)" + "".join(f"-(?P<{part}>{'|'.join(keys)})" for part, keys in CHOICES.items()))


def picture_of(look: Mapping[str, str], role: str) -> str:
    """`look` may lack any part. With no role, the hero is in everyday clothes."""
    parts = (look[part] if look.get(part) in keys else keys[0] for part, keys in CHOICES.items())
    return "-".join(["hero", role or "none", *parts])


@cache
def wardrobe() -> dict[str, dict[str, Any]]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def drawing(name: str) -> str | None:
    if not (look := NAME.fullmatch(name)):
        return None
    parts = wardrobe()
    role = parts["role"].get(look["role"].lower(), parts["role"]["none"])
    hat = role["hat"] if look["hat"] == "own" else parts["hat"][look["hat"]]
    colours = {
        **parts["skin"][look["skin"]],
        **parts["dye"][look["dye"]],
        **parts["colour"][role["colour"] if look["colour"] == "own" else look["colour"]],
        "boot": role["boot"],
    }
    shapes = dressed(role, parts["face"][look["face"]], parts["hair"][look["hair"]], hat)
    return svg(Template(shapes).substitute(colours), SIDE, SIDE)


def dressed(role: Mapping[str, Any], face: str, hair: Mapping[str, Any], hat: Mapping[str, Any]) -> str:
    body = wardrobe()["body"]
    fringe = hair.get("front", "")
    back_to_front = (
        role.get("behind", ""),
        hair.get("back", ""),
        "" if hat.get("covers") else hair.get("top", ""),
        body["legs"],
        body["arms"],
        role["outfit"],
        body["head"],
        # The fringe's shadow parts hair from skin of nearly the same colour.
        f'<g clip-path="url(#face)"><g transform="translate(0 2)">{Template(fringe).substitute(SHADOW)}</g></g>',
        body["eye"],
        fringe,
        body["shine"] if fringe and not hat.get("covers") else "",
        "" if hair.get("hides_ear") else body["ear"],
        face,
        hair.get("over", ""),
        hat.get("shapes", ""),
        role.get("weapon", ""),
        body["hands"],
        role.get("shield", ""),
    )
    return "".join(back_to_front)
