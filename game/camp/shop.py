"""What banked gold buys, at fixed prices. None of it changes how a run plays."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from game.art import heroes
from game.camp import hero_words, ledger, things
from game.models import Account, Camp

THING = "thing"
PRICES = {
    THING: {key: each.price for key, each in things.THINGS.items()},
    "hat": {
        **{"party": 300, "bobble": 600, "chef": 1000, "cone": 1500, "flowers": 2000, "cowboy": 2500},
        **{"pirate": 3000, "viking": 4000, "top": 5000, "scholar": 6000, "duck": 7500, "crown": 10_000},
    },
    "colour": {
        **dict.fromkeys(("red", "orange", "green", "teal", "blue", "purple", "pink", "black"), 800),
        "gold": 8000,
    },
}


class Ware(NamedTuple):
    kind: str  # `THING`, or a part of the hero
    key: str

    @property
    def code(self) -> str:
        """As `Camp.bought` holds it."""
        return f"{self.kind}:{self.key}"

    @property
    def price(self) -> int:
        return PRICES[self.kind][self.key]

    @property
    def name(self) -> str:
        return _(things.THINGS[self.key].name) if self.kind == THING else hero_words.name_of(self.kind, self.key)


WARES = {ware.code: ware for ware in (Ware(kind, key) for kind, prices in PRICES.items() for key in prices)}


class Offer(NamedTuple):
    ware: Ware
    picture: str
    joke: str
    is_owned: bool
    short: int


class TooDear(Exception):
    def __init__(self, short: int) -> None:
        self.short = short


def has(camp: Camp, kind: str, key: str) -> bool:
    """Whatever is not for sale is free."""
    return key not in PRICES.get(kind, ()) or Ware(kind, key).code in camp.bought


def offers(camp: Camp, account: Account, kind: str) -> list[Offer]:
    """Hats and colours are shown on the pupil's own hero."""
    found = []
    for ware in (Ware(kind, key) for key in PRICES[kind]):
        if kind == THING:
            picture, joke = things.picture_of(ware.key), _(things.THINGS[ware.key].joke)
        else:
            picture, joke = heroes.picture_of(account.look | {kind: ware.key}, ""), ""
        found.append(Offer(ware, picture, joke, has(camp, *ware), max(0, ware.price - camp.gold)))
    return found


def buy(account: Account, ware: Ware) -> None:
    """Each can be owned once, so a repeated post pays nothing. A hat or a colour is put on at once."""
    with ledger.changing(account.pk) as camp:
        if has(camp, *ware):
            return
        if ware.price > camp.gold:
            raise TooDear(ware.price - camp.gold)
        camp.gold -= ware.price
        camp.bought.append(ware.code)
    if ware.kind != THING:
        Account.objects.filter(pk=account.pk).update(look=account.look | {ware.kind: ware.key})
