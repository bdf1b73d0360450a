"""The names of the parts that a hero is made of."""

from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy

from game.art.heroes import CHOICES

PARTS = {
    "face": pgettext_lazy("hero", "Face"),
    "skin": pgettext_lazy("hero", "Skin"),
    "hair": pgettext_lazy("hero", "Hair"),
    "dye": pgettext_lazy("hero", "Hair colour"),
    "hat": pgettext_lazy("hero", "Hat"),
    "colour": pgettext_lazy("hero", "Clothes"),
}
NAMES = {
    "face": {
        "smile": pgettext_lazy("face", "Smile"),
        "grin": pgettext_lazy("face", "Big grin"),
        "wink": pgettext_lazy("face", "Wink"),
        "fierce": pgettext_lazy("face", "Determined"),
        "calm": pgettext_lazy("face", "Calm"),
        "glasses": pgettext_lazy("face", "Glasses"),
        "freckles": pgettext_lazy("face", "Freckles"),
        "cheeky": pgettext_lazy("face", "Cheeky"),
    },
    "hair": {
        "short": pgettext_lazy("hair", "Short"),
        "long": pgettext_lazy("hair", "Long"),
        "curly": pgettext_lazy("hair", "Curly"),
        "afro": pgettext_lazy("hair", "Afro"),
        "bunches": pgettext_lazy("hair", "Bunches"),
        "braids": pgettext_lazy("hair", "Braids"),
        "spiky": pgettext_lazy("hair", "Spiky"),
        "bob": pgettext_lazy("hair", "Bob"),
        "scarf": pgettext_lazy("hair", "Headscarf"),
        "none": pgettext_lazy("hair", "No hair"),
    },
    "dye": {
        "brown": pgettext_lazy("hair colour", "Brown"),
        "black": pgettext_lazy("hair colour", "Black"),
        "blond": pgettext_lazy("hair colour", "Blond"),
        "ginger": pgettext_lazy("hair colour", "Copper"),
        "grey": pgettext_lazy("hair colour", "Silver"),
        "blue": pgettext_lazy("hair colour", "Blue"),
        "pink": pgettext_lazy("hair colour", "Pink"),
    },
    "hat": {
        "own": pgettext_lazy("hat", "My role’s hat"),
        "none": pgettext_lazy("hat", "No hat"),
        "party": pgettext_lazy("hat", "Party hat"),
        "bobble": pgettext_lazy("hat", "Bobble hat"),
        "chef": pgettext_lazy("hat", "Chef’s hat"),
        "cone": pgettext_lazy("hat", "Traffic cone"),
        "pirate": pgettext_lazy("hat", "Pirate hat"),
        "viking": pgettext_lazy("hat", "Viking helmet"),
        "flowers": pgettext_lazy("hat", "Flower crown"),
        "cowboy": pgettext_lazy("hat", "Cowboy hat"),
        "top": pgettext_lazy("hat", "Top hat"),
        "duck": pgettext_lazy("hat", "A duck"),
        "scholar": pgettext_lazy("hat", "Scholar’s cap"),
        "crown": pgettext_lazy("hat", "Crown"),
    },
    "colour": {
        "own": pgettext_lazy("clothes", "My role’s colour"),
        "red": pgettext_lazy("clothes", "Ketchup red"),
        "orange": pgettext_lazy("clothes", "Carrot orange"),
        "green": pgettext_lazy("clothes", "Pea green"),
        "teal": pgettext_lazy("clothes", "Toothpaste teal"),
        "blue": pgettext_lazy("clothes", "Ink blue"),
        "purple": pgettext_lazy("clothes", "Jam purple"),
        "pink": pgettext_lazy("clothes", "Bubblegum pink"),
        "black": pgettext_lazy("clothes", "Blackboard black"),
        "gold": pgettext_lazy("clothes", "Gold-star gold"),
    },
}


def name_of(part: str, key: str) -> str:
    if part == "skin":
        return _("Tone {number}").format(number=CHOICES[part].index(key) + 1)
    return str(NAMES[part][key])
