"""The rule that sets each story apart. Their words are in `game/words/story_rules.py`."""

from game.rules.perks import CONDITIONS, Perk
from game.rules.run import Run

PERCENT_A_STAMP = 10
TIDES = (40, 130, 130)  # per cent of a blow, in the rounds of a fight
PERCENT_A_ROUND, MOST_MOMENTUM = 20, 4


def stamp_percent(run: Run) -> int:
    return 100 + PERCENT_A_STAMP * len(run.journey.stamps if run.journey else ())


def tide_percent(run: Run) -> int:
    return TIDES[run.facing.rounds % len(TIDES)]


def momentum_percent(run: Run) -> int:
    return 100 + PERCENT_A_ROUND * run.facing.momentum


def stamp_for(kind: str) -> str:
    return "monster" if kind == "elite" else kind


def earns_stamp(run: Run, kind: str) -> bool:
    return run.story.rule == "stamps" and stamp_for(kind) not in run.travels.stamps


def _scaled(damage: int, percent: int) -> int:
    return max(1, (damage * percent + 50) // 100)


def _gather_speed(run: Run, key: str) -> None:
    foe = run.facing
    foe.momentum = 0 if foe.last_move == "defend" else min(MOST_MOMENTUM, foe.momentum + 1)


CONDITIONS |= {
    "stamps": Perk(
        "emoji-clipboard",
        {"blow": lambda run, damage: _scaled(damage, stamp_percent(run)) if run.facing.boss else damage},
        {"chapter": lambda run, key: run.travels.stamps.clear()},
    ),
    "tides": Perk("emoji-water-wave", {"blow": lambda run, damage: _scaled(damage, tide_percent(run))}),
    "momentum": Perk(
        "emoji-comet",
        {"blow": lambda run, damage: _scaled(damage, momentum_percent(run))},
        {"round_over": _gather_speed},
    ),
}
