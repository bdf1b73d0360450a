"""Classes of bots that fight a raid by its real rules, each at its own pace."""

import heapq
import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import mean, median
from typing import Any, NamedTuple

from game.models import Raider
from game.models.raid import PRESENT_FOR
from game.roles import ROLES
from game.rules.raid import aids
from game.rules.raid.battle import Battle
from game.rules.raid.bosses import grow_to, summon

QUICKEST, SLOWEST = 6, 18  # a pupil's mean seconds for an answer
STEADINESS = 4  # the shape of the gamma distribution of those seconds
CHOOSING = 2  # seconds for a move
SCRIPT = 0.5  # seconds that a cheating script takes to answer. Under the rules, being quicker gains nothing
JOINING = 20  # seconds within which the whole class joins
MISSING_AT = 80  # seconds: when latecomers arrive or leavers go, about half way through a medium raid
POLICIES = ("heed", "strike", "special")
SCRIPTS = {"right": 100, "wrong": 0}
MISSING = ("absent", "late", "gone")


class Plan(NamedTuple):
    size: int
    accuracy: int  # per cent
    length: str = "medium"
    policy: str = "heed"
    role: str | None = None  # the role of every pupil. With None, each picks at random
    script: str | None = None  # a key of SCRIPTS, to replace one pupil with a script
    missing: str | None = None  # one of MISSING, which applies to a third of the class


class Outcome(NamedTuple):
    won: bool
    health_left: float  # from 0 to 1
    answers: float  # for each pupil who came, not counting a script
    moves: Counter[str]


@dataclass
class Pupil:
    raider: Raider
    pace: float
    accuracy: int
    arrives: float
    leaves: float = float("inf")
    answers: int = 0
    has_move: bool = False


def _class_of(plan: Plan, luck: random.Random) -> list[Pupil]:
    paces = [QUICKEST + (SLOWEST - QUICKEST) * number / max(1, plan.size - 1) for number in range(plan.size)]
    luck.shuffle(paces)
    pupils = [
        Pupil(Raider(name=str(number), role=plan.role or luck.choice(list(ROLES))), pace, plan.accuracy, 0)
        for number, pace in enumerate(paces)
    ]
    for pupil in pupils:
        pupil.arrives = luck.uniform(0, JOINING)
    if plan.script:
        pupils[-1].pace, pupils[-1].accuracy = SCRIPT, SCRIPTS[plan.script]
    third = round(plan.size / 3) if plan.missing else 0
    for pupil in pupils[:third]:
        if plan.missing == "late":
            pupil.arrives += MISSING_AT
        else:
            pupil.leaves = MISSING_AT
    return pupils[third:] if plan.missing == "absent" else pupils


def play_raid(boss: str, plan: Plan, seed: str) -> Outcome:
    luck = random.Random(seed)
    raid, pupils, moves = summon(boss, 1, plan.length), _class_of(plan, luck), Counter[str]()
    waiting = sorted((pupil.arrives, number) for number, pupil in enumerate(pupils))
    active_at: dict[int, float] = {}
    while not raid.ending:
        now, number = heapq.heappop(waiting)
        pupil, has_joined = pupils[number], number in active_at
        if now > pupil.leaves:
            continue
        if not pupil.has_move:
            active_at[number] = now
            grow_to(raid, len(active_at))
        since = now - PRESENT_FOR.total_seconds()
        battle = Battle(raid, sum(at > since for at in active_at.values()))
        if pupil.has_move:
            moves[_move(battle, pupil.raider, plan.policy)] += 1
            pupil.has_move = False
        elif has_joined:
            pupil.answers += 1
            pupil.has_move = battle.count(pupil.raider, luck.random() * 100 < pupil.accuracy)
        seconds = (
            min(CHOOSING, pupil.pace) if pupil.has_move else luck.gammavariate(STEADINESS, pupil.pace / STEADINESS)
        )
        heapq.heappush(waiting, (now + seconds, number))
    answers = mean([pupil.answers for pupil in pupils if pupil.pace != SCRIPT] or [0])
    return Outcome(raid.ending == "won", raid.health / raid.max_health, answers, moves)


def _move(battle: Battle, raider: Raider, policy: str) -> str:
    helps = policy == "special" or (policy == "heed" and aids.AIDS[raider.strategy.aid].is_needed(battle))
    return (aids.special(battle, raider) if helps else battle.strike(raider))["type"]


def summarise(boss: str, outcomes: Sequence[Outcome]) -> dict[str, Any]:
    moves = sum((each.moves for each in outcomes), Counter[str]())
    wins = [each.health_left for each in outcomes if each.won]
    return {
        "boss": boss,
        "raids": len(outcomes),
        "won": len(wins) / len(outcomes),
        "health_left": median(wins or [0]),
        "mean_answers": mean(each.answers for each in outcomes),
        "moves": {kind: moves[kind] / max(1, moves.total()) for kind in ("strike", *aids.AIDS)},
    }
