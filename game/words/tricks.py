from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from game.rules.tricks import TRICKS

# Each trick's name and rule.
TRICK_WORDS = {
    "fetch": (
        gettext_noop("Fetch"),
        gettext_noop("Beat a monster, and it brings you 25 gold for each chapter reached."),
    ),
    "singe": (gettext_noop("Singe"), gettext_noop("In the first round against a boss, your blow is 5 stronger.")),
    "glow": (gettext_noop("Warm Glow"), gettext_noop("At a campfire, you regain 4 Health whatever you do.")),
    "splash": (gettext_noop("Splash"), gettext_noop("Beat a monster, and you regain 1 Health.")),
    "bubble": (gettext_noop("Bubble Wrap"), gettext_noop("A heavy blow does you 1 less damage.")),
    "forage": (gettext_noop("Puppy Eyes"), gettext_noop("Pedlars charge you 10% less.")),
    "prickle": (gettext_noop("Prickle"), gettext_noop("When you block a blow, it hits back for 2.")),
}


class Trick(NamedTuple):
    key: str
    picture: str
    name: str
    rule: str


def trick(key: str) -> Trick:
    name, rule = TRICK_WORDS[key]
    return Trick(key, TRICKS[key].picture, _(name), _(rule))
