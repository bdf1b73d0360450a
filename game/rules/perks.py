"""The perk type and its hooks. The rules call `adjusted` to let perks change a value, and `trigger` on an event."""

from collections.abc import Callable, Mapping
from typing import Literal, NamedTuple

from game.rules.run import Run

Figure = Literal[
    "blow",  # the player's, before a spark
    "harm",  # a monster's blow, before defending
    "armour_faced",
    "special_cost",
    "sneak_percent",
    "rounds_for_an_item",
    "most_sparks",
    "pedlar_price",
    "gamble_odds",
    "rest",  # the Health that a campfire restores
    "chapter_rest",  # the Health that beating a boss restores
    "patience",
    "monster_hp",
    "boss_hp",
    "foe_power",
    "foe_gold",
]
Moment = Literal[
    "boss_met",
    "round",  # after the player's move, and before the monster's
    "sparked_blow",
    "special",
    "theft",
    "blocked",
    "hurt",
    "fall",
    "win",
    "right_answer",
    "catch",
    "road",
    "campfire",
    "round_over",
    "chapter",
]


class Perk(NamedTuple):
    picture: str
    bends: Mapping[Figure, Callable[[Run, int], int]] = {}  # also used for hints, so must have no side effects
    reacts: Mapping[Moment, Callable[[Run, str], None]] = {}  # each is given the perk's own key
    role: str = ""
    needs: tuple[str, ...] = ()  # areas, "crossroads", "sparks" or "questions", without which it would do nothing


PERKS: dict[str, Perk] = {}
CONDITIONS: dict[str, Perk] = {}  # a companion's tricks, stories' rules and ranks' twists, which work as perks do


def in_force(run: Run) -> list[tuple[str, Perk]]:
    return [(key, PERKS[key]) for key in run.perks] + [(key, CONDITIONS[key]) for key in run.conditions]


def adjusted(run: Run, figure: Figure, value: int) -> int:
    """The figure, once each of the run's perks and conditions has changed it."""
    for _key, perk in in_force(run):
        if bend := perk.bends.get(figure):
            value = bend(run, value)
    return value


def trigger(run: Run, moment: Moment) -> None:
    for key, perk in in_force(run):
        if reaction := perk.reacts.get(moment):
            reaction(run, key)


def restore(run: Run, perk: str, health: int = 0, mana: int = 0) -> None:
    health, mana = run.heal(health), run.restore_mana(mana)
    if health or mana:
        run.tell("perk_restored", perk=perk, health=health, mana=mana)
