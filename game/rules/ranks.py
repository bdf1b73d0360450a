"""The twist that each harder rank adds to those below it. Their words are in `game/words/ranks.py`."""

from collections.abc import Callable

from game.models import World
from game.rules.perks import CONDITIONS, Figure, Perk
from game.rules.run import TWIST_KEYS, Run

Bend = Callable[[Run, int], int]


def has_ranks(world: World) -> bool:
    return bool(world.crossroads and world.has_dungeon and world.chapters)


def _percent(percent: int) -> Bend:
    return lambda run, value: value * percent // 100


def _last_boss(run: Run, hp: int) -> int:
    return hp * 120 // 100 if run.chapter == run.world.chapters else hp


TWISTS: list[tuple[Figure, Bend]] = [
    ("pedlar_price", _percent(125)),
    ("monster_hp", _percent(110)),
    ("rest", _percent(75)),
    ("boss_hp", _percent(110)),
    ("patience", lambda run, rounds: max(1, rounds - 1)),
    ("foe_gold", _percent(80)),
    ("most_sparks", lambda run, most: most - 1),
    ("chapter_rest", _percent(50)),
    ("foe_power", lambda run, power: power + 1),
    ("boss_hp", _last_boss),
]
CONDITIONS |= {key: Perk("", {figure: bend}) for key, (figure, bend) in zip(TWIST_KEYS, TWISTS, strict=True)}
