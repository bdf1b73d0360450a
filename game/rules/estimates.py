"""Rough estimates of a fight, for bots and for choosing gear. They use only `Role`'s methods, so suit any role."""

from typing import NamedTuple

from game.dice import MIDDLING
from game.roles import Attributes, Opponent, Role
from game.rules.foe import Foe

# What a well-stocked bag adds to one fight.
SPARE_HEALTH = 12
SPARE_MANA = 10


class Outlook(NamedTuple):
    attack: float  # mean damage
    special: float  # mean damage, counting each round of sleep as a free attack


def outlook(role: Role, me: Attributes, opponent: Opponent) -> Outlook:
    swing = me.strength + sum(role.attack_roll) / 2
    attack = max(1, swing * (1 + role.critical_odds(me) / 100) - opponent.armour)
    effect = role.use_special_move(me, opponent, MIDDLING)
    return Outlook(attack, effect.blow.damage if effect.blow else effect.sleep * attack)


def staying_power(role: Role, me: Attributes, foe: Foe, uses_special: bool = True) -> float:
    """The damage that this character can expect to deal before falling, as a share of the foe's HP."""
    attack, special = outlook(role, me, Opponent(foe.armour, foe.level, foe.boss))
    mending = me.intellect if role.mending(me, 0) else 0
    rounds = (me.health + SPARE_HEALTH + mending) / max(1, 0.7 * (foe.power + 1 - me.armour))
    specials = min(rounds, (me.mana + SPARE_MANA) / max(1, role.special_cost)) if uses_special else 0
    return (attack * rounds + specials * max(0, special - attack)) / foe.max_hp
