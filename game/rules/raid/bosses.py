"""The bosses' figures. Their names and pictures are in `game/words/raid_bosses.py`.

A class meets them in the order of `BOSSES`. Raids store these keys, and a class stores only how many goals it has
reached, so never remove one, and add new ones at the end.
"""

from typing import NamedTuple

from game.models import Raid

LENGTHS = {"short": 9, "medium": 15, "long": 24}  # roughly how many answers each pupil gives
STAGES = 3
SPARE_PUPILS = 0.5  # extra pupils' worth of Health, since a small class has more bad luck and often lacks a role


class Threat(NamedTuple):
    """A blow that the boss prepares, and the boss's armour until it lands."""

    force: int  # for each raider
    armour: int
    bruising: int = 20  # the per cent of its harm that can be mended


THREATS = {
    "swipe": Threat(force=5, armour=2),
    "crush": Threat(force=14, armour=2, bruising=10),
    "sting": Threat(force=8, armour=2, bruising=100),
    "shell": Threat(force=5, armour=6),
    "stumble": Threat(force=5, armour=0),
    "charge": Threat(force=12, armour=0, bruising=10),
    "spines": Threat(force=7, armour=6, bruising=100),
}


class Boss(NamedTuple):
    # `hp` (the boss's) and `health` (the class's) are for each pupil, in a raid of medium length.
    hp: int
    health: int
    threats: tuple[str, ...]  # in the order in which they come round


BOSSES = {
    "golem": Boss(76, 121, ("swipe", "crush", "crush", "shell", "crush", "sting", "crush")),
    "hydra": Boss(78, 92, ("swipe", "sting", "sting", "shell", "sting", "crush", "sting")),
    "invigilator": Boss(74, 89, ("swipe", "shell", "shell", "crush", "shell", "sting", "shell")),
    "ghost": Boss(106, 82, ("swipe", "stumble", "stumble", "crush", "stumble", "shell", "stumble", "stumble")),
    "kraken": Boss(78, 100, ("swipe", "sting", "crush", "sting", "crush", "shell", "sting")),
    "hamster": Boss(88, 117, ("swipe", "charge", "shell", "charge", "crush", "shell", "charge")),
    "copier": Boss(77, 113, ("swipe", "shell", "crush", "shell", "crush", "shell", "crush")),
    "cloud": Boss(86, 84, ("swipe", "sting", "stumble", "sting", "stumble", "crush", "spines")),
    "bee": Boss(71, 94, ("swipe", "spines", "sting", "spines", "crush", "spines", "sting")),
    "custard": Boss(90, 98, ("swipe", "shell", "stumble", "crush", "crush", "sting", "stumble")),
    "lunch": Boss(79, 99, ("swipe", "shell", "crush", "spines", "stumble", "shell", "crush")),
    "glitter": Boss(94, 93, ("swipe", "stumble", "charge", "sting", "stumble", "charge", "spines")),
    "thesaurus": Boss(80, 115, ("swipe", "crush", "charge", "spines", "crush", "charge", "shell")),
    "dragon": Boss(80, 91, ("swipe", "spines", "charge", "sting", "shell", "crush", "stumble")),
}
OPEN_TO_ALL = 4  # the first bosses. Each of the others is opened by one of a class's goals
PRIZES = tuple(BOSSES)[OPEN_TO_ALL:]


def open_after(goals: int) -> list[str]:
    """The bosses of a class that has reached this many goals."""
    return list(BOSSES)[: OPEN_TO_ALL + goals]


def prize_of(goal: int) -> str:
    """Goals count from 1. Once every boss is open, they come round again as rematches."""
    return PRIZES[(goal - 1) % len(PRIZES)]


def summon(key: str, size: int, length: str) -> Raid:
    boss, scale = BOSSES[key], LENGTHS[length] / LENGTHS["medium"]
    hp, health = round(boss.hp * size * scale), round(boss.health * (size + SPARE_PUPILS) * scale)
    return Raid(
        boss=key, size=size, boss_hp=hp, boss_max_hp=hp, health=health, max_health=health, threat=boss.threats[0]
    )


def grow_to(raid: Raid, size: int) -> None:
    """Each pupil who joins, however late, adds a whole share to the boss's HP and to the class's Health."""
    if size > raid.size:
        hp = round(raid.boss_max_hp * (size - raid.size) / raid.size)
        health = round(raid.max_health * (size - raid.size) / (raid.size + SPARE_PUPILS))
        raid.size = size
        raid.boss_hp, raid.boss_max_hp = raid.boss_hp + hp, raid.boss_max_hp + hp
        raid.health, raid.max_health = raid.health + health, raid.max_health + health


def stage_of(raid: Raid) -> int:
    """From 0 while the boss is fresh, to STAGES when it is beaten."""
    return (raid.boss_max_hp - raid.boss_hp) * STAGES // raid.boss_max_hp
