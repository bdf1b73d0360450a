"""The hero that a pupil makes. Accounts store these keys, so never drop one."""

from collections.abc import Mapping

from game.art import emoji
from game.art.layers import svg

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


def picture_of(look: Mapping[str, str], role: str) -> str:
    """`look` may lack any part. With no role, the hero is in everyday clothes."""
    parts = (look[part] if look.get(part) in keys else keys[0] for part, keys in CHOICES.items())
    return "-".join(["hero", role or "none", *parts])


def drawing(name: str) -> str | None:
    return svg(emoji.shapes("child")) if name.startswith("hero-") else None
