"""The pictures of single things: a creature, an item or an event. All face left."""

from game.art import critters, emoji, recipes

EMOJI = "emoji-"


def exists(name: str) -> bool:
    is_emoji = name.startswith(EMOJI) and name.removeprefix(EMOJI) in emoji.names()
    return is_emoji or name in recipes.recipes() or critters.exists(name)


def shapes(name: str) -> str:
    if name in recipes.recipes():
        return recipes.shapes(name)
    return critters.shapes(name) if critters.exists(name) else emoji.shapes(name.removeprefix(EMOJI))
