"""The simulations behind the admin's previews. Each plays every version with the same seeds, until a deadline.

A study returns keys and numbers. Its process does not know the reader's language, so the admin writes the text.
"""

import time
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from math import ceil
from statistics import fmean, median
from typing import Any, TypeVar

from django.utils.translation import gettext_noop

from game.balance import duels, warnings
from game.balance.bots import USUAL_ACCURACY, Careful
from game.balance.notes import Note
from game.balance.simulator import Result, new_run, play_out
from game.dice import QuickDice
from game.models import Creature
from game.roles import ROLES
from game.rules import monsters
from game.rules.catalogue import Catalogue

T = TypeVar("T")
MOST_SAMPLES = 500
HOPELESS = 0.02  # a chance to win
TRIES_TO_BEAT = 10  # for each role, before a monster is called unbeatable
MOST_WARNINGS = 10  # of one sort
LEAST_SHARE = 1 / 3  # of a CPU core. With less than this, `clock` runs slow
SECONDS_A_TURN = 3
SECONDS_A_QUESTION = 10  # to read it and think, on top of its turn


_started = (0.0, 0.0)


def start_clock() -> None:
    global _started
    _started = (time.monotonic(), time.process_time())


def clock() -> float:
    """Seconds since the study began. The count slows on a busy machine, to leave time for some samples."""
    return min(time.monotonic() - _started[0], (time.process_time() - _started[1]) / LEAST_SHARE)


def until(deadline: float, things: Iterable[T]) -> Iterator[T]:
    for thing in things:
        if clock() > deadline:
            raise TimeoutError
        yield thing


def study_creature(
    versions: dict[str, tuple[Catalogue, Creature]], deadline: float, accuracy: int = USUAL_ACCURACY
) -> dict[str, Any]:
    """`versions` is keyed by "before" and "after". A new creature has no "before"."""
    if _is_never_met(*versions["after"]):
        return {"never_met": True, "warnings": [warnings.never_met_warning(*versions["after"])]}
    versions = {when: version for when, version in versions.items() if not _is_never_met(*version)}
    floors = {when: monsters.home_floor(*version) for when, version in versions.items()}
    cases = [(role, when) for role in ROLES for when in versions]
    samples: list[dict[tuple[str, str], duels.Duel]] = []
    notes: list[Note] = []
    with suppress(TimeoutError):
        characters = {
            (role, when): duels.typical_character(versions[when][0], role, floors[when])
            for role, when in until(deadline, cases)
        }
        for number in range(MOST_SAMPLES):
            fought = {
                c: duels.fight(characters[c], versions[c[1]][1], str(number), accuracy) for c in until(deadline, cases)
            }
            samples.append(fought)
    if not samples:
        return {"samples": 0, "warnings": notes}
    means = {case: [fmean(column) for column in zip(*(s[case] for s in samples), strict=True)] for case in cases}
    creature = versions["after"][1]
    if all(means[role, "after"][0] <= HOPELESS for role in ROLES):
        notes.append(_unbeatable(creature, floors["after"]))
    elif all(means[role, "after"][0] == 1 and means[role, "after"][1] < 1.5 for role in ROLES):
        sentence = gettext_noop("{creature} is a pushover: every role usually beats it in one round.")
        notes.append(Note(sentence, creature=creature))
    power = monsters.at_home(*versions["after"]).power
    figures = {role: characters[role, "after"].attributes for role in ROLES}
    if felled := [ROLES[role] for role, me in figures.items() if power - me.armour >= me.health]:
        sentence = gettext_noop("One ordinary strike takes all the Health of a well-equipped character: {roles}.")
        notes.append(Note(sentence, roles=felled))
    return {
        "samples": len(samples),
        "warnings": notes,
        "versions": [(when, floors[when], monsters.at_home(*version)) for when, version in versions.items()],
        "rows": [
            (
                ROLES[role],
                [(100 * won, rounds, lost) for won, rounds, lost in (means[role, w] for w in versions)],
            )
            for role in ROLES
        ],
    }


def study_world(versions: dict[str, Catalogue], deadline: float, accuracy: int = USUAL_ACCURACY) -> dict[str, Any]:
    catalogue = versions["after"]
    farming = list(warnings.farming_warnings(catalogue))
    notes = [*farming, *islice(warnings.shop_warnings(catalogue), MOST_WARNINGS)]
    notes += islice(warnings.unmet_warnings(catalogue), MOST_WARNINGS)
    notes += _unbeatable_monsters(catalogue, (clock() + deadline) / 2, accuracy)
    roles = list(ROLES) if catalogue.world.uses_role else [""]
    cases = [(role, when) for role in roles for when in versions]
    samples: list[dict[tuple[str, str], Result]] = []
    with suppress(TimeoutError):
        for number in range(MOST_SAMPLES):
            samples.append({case: _play(versions[case[1]], case[0], str(number), deadline, accuracy) for case in cases})
    if not samples:
        return {"samples": 0, "warnings": notes}
    after = [sample[role, "after"] for sample in samples for role in roles]
    endings = Counter(result.ending for result in after)
    if endings["turns"] > len(after) / 2 and not farming:
        sentence = gettext_noop(
            "Most runs stop only at the limit of 10,000 turns, so score can be farmed almost for ever."
        )
        notes.append(Note(sentence))
    turns, questions = median(result.turns for result in after), median(result.questions for result in after)
    return {
        "samples": len(samples),
        "warnings": notes,
        "versions": list(versions),
        "scores": {role: [sample[role, "after"].score for sample in samples] for role in roles},
        "means": {r: [fmean(sample[r, when].score for sample in samples) for when in versions] for r in roles},
        "steps": round(median(result.steps for result in after)),
        "turns": round(turns),
        "questions": ceil(questions),
        "seconds_a_question": SECONDS_A_QUESTION,
        "minutes": max(1, round((turns * SECONDS_A_TURN + questions * SECONDS_A_QUESTION) / 60)),
        "seconds_a_turn": SECONDS_A_TURN,
        "endings": [(ending, 100 * count / len(after)) for ending, count in endings.most_common()],
    }


def _is_never_met(catalogue: Catalogue, creature: Creature) -> bool:
    return any(each is creature for each in monsters.never_met(catalogue, catalogue.world.step_limit))


def _play(catalogue: Catalogue, role: str, seed: str, deadline: float, accuracy: int) -> Result:
    dice = QuickDice(seed)
    run = new_run(catalogue, role, dice)
    return play_out(run, until(deadline, Careful(run, dice, "")), dice, accuracy)


def _unbeatable_monsters(catalogue: Catalogue, deadline: float, accuracy: int) -> list[Note]:
    if not catalogue.world.has_dungeon:
        return []
    notes: list[Note] = []
    # Monsters whose HP, power or armour a teacher has set come first, in case time runs out.
    in_stories = (
        monsters.dwellers(catalogue, catalogue.world.step_limit, each.pk) for each in catalogue.playable_stories
    )
    dwellers = list({id(each): each for found in in_stories for each in found}.values())
    dwellers.sort(key=lambda each: (each.hp, each.power, each.armour) == (None,) * 3)
    try:
        for creature in dwellers:
            floor = monsters.home_floor(catalogue, creature)
            characters = (duels.typical_character(catalogue, role, floor) for role in until(deadline, ROLES))
            tries = ((character, seed) for character in characters for seed in range(TRIES_TO_BEAT))
            if not any(duels.fight(character, creature, str(seed), accuracy).won for character, seed in tries):
                notes.append(_unbeatable(creature, floor))
    except TimeoutError:
        return [
            *notes[:MOST_WARNINGS],
            Note(gettext_noop("There was not time to try every monster. Each has a Preview of its own.")),
        ]
    return notes[:MOST_WARNINGS]


def _unbeatable(creature: Creature, floor: int) -> Note:
    sentence = gettext_noop(
        "Nobody beats {creature}: every role loses to it on floor {floor}, even when played with care."
    )
    return Note(sentence, creature=creature, floor=floor)
