"""Gains and losses, such as "+3 Health"."""

from collections.abc import Mapping

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from game.i18n.formats import signed
from game.roles import Attributes
from game.rules.run import as_attributes

AMOUNTS = {
    "health": gettext_noop("{amount} Health"),
    "mana": gettext_noop("{amount} Mana"),
    "strength": gettext_noop("{amount} Strength"),
    "dexterity": gettext_noop("{amount} Dexterity"),
    "intellect": gettext_noop("{amount} Intellect"),
    "armour": gettext_noop("{amount} Armour"),
    "max_health": gettext_noop("{amount} max Health"),
    "max_mana": gettext_noop("{amount} max Mana"),
    "companion_hp": gettext_noop("{amount} companion HP"),
    "gold": gettext_noop("{amount} gold"),
    "experience": gettext_noop("{amount} experience"),
}
OF_GEAR = {"health": "max_health", "mana": "max_mana"}
# In a fixed order, because PostgreSQL does not keep the order of JSON keys.
FIGURES = ("health", "mana", "companion_hp", "score", "gold", "experience", "sparks", "potions")


def change(figure: str, amount: int) -> str:
    if figure == "score":
        text = ngettext("{amount} score", "{amount} score", abs(amount))  # other languages count points
    elif figure == "sparks":
        text = ngettext("{amount} spark", "{amount} sparks", abs(amount))
    elif figure == "potions":
        text = ngettext("{amount} pet potion", "{amount} pet potions", abs(amount))
    else:
        text = _(AMOUNTS[figure])
    return text.format(amount=signed(amount))


def effects(amounts: Attributes, is_gear: bool = True) -> list[tuple[str, bool]]:
    """Each effect in words, and whether it is a gain."""
    names = OF_GEAR if is_gear else {}
    return [(change(names.get(name, name), amount), amount > 0) for name, amount in amounts._asdict().items() if amount]


def gains(amounts: Mapping[str, int]) -> str:
    """Permanent attribute gains, in words."""
    return ", ".join(text for text, _good in effects(as_attributes(amounts)))
