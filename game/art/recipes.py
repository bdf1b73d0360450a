"""The pictures of the built-in creatures, items and events. Each is a list of layers, in a file in `recipe_book/`."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from game.art.layers import stacked

FOLDER = Path(__file__).with_name("recipe_book")


@cache
def recipes() -> dict[str, dict[str, Any]]:
    files = (tomllib.loads(path.read_text(encoding="utf-8")) for path in sorted(FOLDER.glob("*.toml")))
    return {name: recipe for file in files for name, recipe in file.items()}


@cache
def replacements() -> dict[tuple[str, str], str]:
    """The picture that a built-in thing has now, by its name and the one-colour icon that is stored with it."""
    pairs = ((name, each["replaces"]) for name, each in recipes().items() if "replaces" in each)
    return {(old["name"], old["icon"]): name for name, old in pairs}


def shapes(name: str) -> str:
    return stacked(map(_expanded, recipes()[name]["layers"]))


def _expanded(layer: dict[str, Any]) -> dict[str, Any]:
    """A layer can name another `recipe`, in place of an emoji."""
    rest = dict(layer)
    return {"shapes": shapes(rest.pop("recipe")), **rest} if "recipe" in rest else rest
