from collections import Counter
from collections.abc import Iterable
from statistics import fmean, pstdev
from typing import Any, NamedTuple

from game.balance.bots import POLICIES, USUAL_ACCURACY, despite_interruptions
from game.balance.route_choice import KIND_OF_AREA, preferring
from game.dice import Dice, QuickDice
from game.models import Creature
from game.rules import menus, tricks
from game.rules.beginning import set_out
from game.rules.catalogue import Catalogue
from game.rules.options import Move
from game.rules.run import Run

FIGHT_STARTS = {"ambushed", "descended", "returned", "found", "found_surely", "confronted", "confronted_elite"}
EARLY_FIGHTS = 3


class Result(NamedTuple):
    score: int
    steps: int
    turns: int
    floor: int
    ending: str
    died_early: bool
    questions: int


class Setup(NamedTuple):
    """What a pupil would choose on the start page."""

    story_id: int | None = None
    rank: int = 0
    trick: str = tricks.FIRST
    companion: Creature | None = None  # by default, any starter
    week: int = 0  # by default there are no visitors


USUAL = Setup()


def new_run(catalogue: Catalogue, role: str, dice: Dice, setup: Setup = USUAL) -> Run:
    starter = dice.pick("starter", catalogue.starters) if catalogue.starters else None
    companion = setup.companion or starter
    trick = setup.trick if companion and tricks.has_tricks(catalogue.world) else ""
    run = Run.begin(catalogue, role, companion, story_id=setup.story_id, rank=setup.rank, trick=trick, week=setup.week)
    set_out(run, dice)
    return run


def play_out(run: Run, moves: Iterable[Move], dice: Dice, accuracy: int = USUAL_ACCURACY, prefer: str = "") -> Result:
    player, fights = run.player, 0
    moves = despite_interruptions(run, dice, moves, accuracy)
    for move in preferring(run, moves, prefer) if prefer else moves:
        menus.play(run, move, dice)
        fights += run.events[0]["type"] in FIGHT_STARTS
        if player.ending:
            break
    died_early = player.ending in ("died", "fainted") and fights <= EARLY_FIGHTS
    return Result(player.score, player.steps, player.turn, player.floor, player.ending, died_early, run.memory.asked)


def play_one(
    catalogue: Catalogue,
    role: str,
    policy: str,
    seed: str,
    only: str = "",
    accuracy: int = USUAL_ACCURACY,
    prefer: str = "",
    setup: Setup = USUAL,
) -> Result:
    dice = QuickDice(seed)
    run = new_run(catalogue, role, dice, setup)
    if run.journey:  # with crossroads, a bot can only prefer an area, since the signposts may not offer it
        prefer = prefer or KIND_OF_AREA.get(only, "")
    return play_out(run, POLICIES[policy](run, dice, only), dice, accuracy, prefer)


def summarise(role: str, policy: str, results: list[Result]) -> dict[str, Any]:
    scores = [result.score for result in results]
    return {
        "role": role,
        "policy": policy,
        "runs": len(results),
        "mean_score": fmean(scores),
        "score_error": pstdev(scores) / len(scores) ** 0.5,
        "mean_steps": fmean(result.steps for result in results),
        "mean_turns": fmean(result.turns for result in results),
        "mean_floor": fmean(result.floor for result in results),
        "mean_questions": fmean(result.questions for result in results),
        "won": fmean(result.ending == "won" for result in results),
        "early_deaths": fmean(result.died_early for result in results),
        "endings": dict(Counter(result.ending for result in results).most_common()),
    }
