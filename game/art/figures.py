"""The pictures of single things: a creature, an item or an event. All face left."""

from game.art import emoji, recipes

EMOJI = "emoji-"


def exists(name: str) -> bool:
    return name in recipes.recipes() or (name.startswith(EMOJI) and name.removeprefix(EMOJI) in emoji.names())


def shapes(name: str) -> str:
    return recipes.shapes(name) if name in recipes.recipes() else emoji.shapes(name.removeprefix(EMOJI))
