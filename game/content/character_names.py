"""Generated character names, which nudge children away from their real ones."""

import secrets
from collections.abc import Collection
from functools import cache

from django.utils.translation import pgettext

from game import languages


def _words() -> tuple[str, str, str]:
    # Translators: any 30 or more cheerful words, of one word each, that suit every noun whatever its gender.
    qualities = pgettext(
        "made-up names",
        "Amber, Bold, Brave, Breezy, Bright, Clever, Copper, Cosmic, Crafty, Daring, Dapper, Dizzy, Fearless, "
        "Fizzy, Frosty, Gallant, Gentle, Golden, Grand, Hasty, Honest, Jolly, Keen, Lucky, Merry, Mighty, Misty, "
        "Nimble, Noble, Peppery, Plucky, Quiet, Rusty, Silver, Sleepy, Snappy, Stormy, Sunny, Swift, Wily",
    )
    # Translators: any 30 or more harmless nouns. With no quality may one be rude, unkind or a real name.
    things = pgettext(
        "made-up names",
        "Acorn, Badger, Biscuit, Bramble, Button, Candle, Comet, Conker, Cricket, Falcon, Ferret, Fiddle, Gecko, "
        "Heron, Kettle, Lantern, Magpie, Marble, Meteor, Newt, Noodle, Otter, Owl, Panda, Parsnip, Pebble, "
        "Pickle, Puffin, Quill, Radish, Raven, Rocket, Sparrow, Teapot, Thimble, Thistle, Turnip, Waffle, Wombat, "
        "Wren",
    )
    return qualities, things, pgettext("made-up names", "{quality} {thing}")


@cache
def _names(qualities: str, things: str, pattern: str) -> tuple[str, ...]:
    return tuple(
        pattern.format(quality=quality.strip(), thing=thing.strip())
        for quality in qualities.split(",")
        for thing in things.split(",")
    )


def every_name() -> tuple[str, ...]:
    """In the active language."""
    return _names(*_words())


def generate() -> str:
    return secrets.choice(every_name())


def numbered(number: int) -> str:
    """The same number always gives the same name."""
    return every_name()[number % len(every_name())]


def generate_unlike(taken: Collection[str]) -> str:
    free = [name for name in every_name() if name not in taken]
    return secrets.choice(free) if free else f"{generate()} {secrets.token_hex(2)}"


def is_generated(name: str) -> bool:
    """Checks every language, since the form may have been opened in a different one."""
    return name in every_name() or any(name in names for names in languages.in_every_language(every_name))
