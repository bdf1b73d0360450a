"""The key of each foe, creature and event. It is the same in every language, and in every copy of a world."""

from django.utils.translation import gettext as _

from game.rules.rarities import Unusual
from game.text import fold


def creature_key(name: str) -> str:
    return f"creature:{fold(name)}"


def event_key(key: str) -> str:
    return f"event:{key}"


def rarity_of(thing: Unusual) -> str:
    return _("Rare!") if thing.rare else _("Visiting!") if thing.week else ""
