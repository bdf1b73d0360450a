"""Generated character names, which nudge children away from their real ones."""

import secrets
from collections.abc import Collection

FIRST = [
    "Amber",
    "Bold",
    "Brave",
    "Breezy",
    "Bright",
    "Clever",
    "Copper",
    "Cosmic",
    "Crafty",
    "Daring",
    "Dapper",
    "Dizzy",
    "Fearless",
    "Fizzy",
    "Frosty",
    "Gallant",
    "Gentle",
    "Golden",
    "Grand",
    "Hasty",
    "Honest",
    "Jolly",
    "Keen",
    "Lucky",
    "Merry",
    "Mighty",
    "Misty",
    "Nimble",
    "Noble",
    "Peppery",
    "Plucky",
    "Quiet",
    "Rusty",
    "Silver",
    "Sleepy",
    "Snappy",
    "Stormy",
    "Sunny",
    "Swift",
    "Wily",
]
SECOND = [
    "Acorn",
    "Badger",
    "Biscuit",
    "Bramble",
    "Button",
    "Candle",
    "Comet",
    "Conker",
    "Cricket",
    "Falcon",
    "Ferret",
    "Fiddle",
    "Gecko",
    "Heron",
    "Kettle",
    "Lantern",
    "Magpie",
    "Marble",
    "Meteor",
    "Newt",
    "Noodle",
    "Otter",
    "Owl",
    "Panda",
    "Parsnip",
    "Pebble",
    "Pickle",
    "Puffin",
    "Quill",
    "Radish",
    "Raven",
    "Rocket",
    "Sparrow",
    "Teapot",
    "Thimble",
    "Thistle",
    "Turnip",
    "Waffle",
    "Wombat",
    "Wren",
]


def generate() -> str:
    return f"{secrets.choice(FIRST)} {secrets.choice(SECOND)}"


def generate_unlike(taken: Collection[str]) -> str:
    free = [name for first in FIRST for second in SECOND if (name := f"{first} {second}") not in taken]
    return secrets.choice(free) if free else f"{generate()} {secrets.token_hex(2)}"


def is_generated(name: str) -> bool:
    first, _, second = name.partition(" ")
    return first in FIRST and second in SECOND
