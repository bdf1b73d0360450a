"""What a companion can do to help. A grander form offers more to choose from, and all are worth about the same.

Their words are in `game/words/tricks.py`. Runs and journals name them, so never drop one.
"""

from functools import partial

from game.models import World
from game.rules import blows, intents, perks
from game.rules.perks import CONDITIONS, Perk
from game.rules.run import Run

FIRST = "fetch"
LEARNT = {"fire": ("singe", "glow"), "water": ("splash", "bubble"), "leaf": ("forage", "prickle")}  # by forms 2 and 3
FETCHED_GOLD = 25  # for each chapter


def tricks_of(element: str, form: int) -> list[str]:
    """A companion with no element learns a leaf's."""
    return [FIRST, *LEARNT.get(element, LEARNT["leaf"])[: form - 1]]


def has_tricks(world: World) -> bool:
    return world.crossroads and world.offers_perks and world.has_wilds and world.has_dungeon


def _fetch(run: Run, trick: str) -> None:
    run.player.add_gold(gold := FETCHED_GOLD * run.chapter)
    run.tell("fetched", gold=gold)


def _singe(run: Run, damage: int) -> int:
    return damage + 5 if run.facing.boss and not run.facing.rounds else damage


TRICKS = {
    "fetch": Perk("fetched-bone", reacts={"win": _fetch}),
    "singe": Perk("emoji-fire", {"blow": _singe}),
    "glow": Perk("emoji-glowing-star", reacts={"campfire": partial(perks.restore, health=4)}),
    "splash": Perk("emoji-droplet", reacts={"win": partial(perks.restore, health=1)}),
    "bubble": Perk("emoji-bubbles", {"harm": lambda run, harm: harm - intents.is_multiplied(run.facing)}),
    "forage": Perk("emoji-chestnut", {"pedlar_price": lambda run, price: price * 9 // 10}),
    "prickle": Perk("emoji-cactus", reacts={"blocked": lambda run, trick: blows.jab(run, trick, 2)}),
}
CONDITIONS |= TRICKS
