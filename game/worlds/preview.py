"""Runs a balance study (bots playing a world) in a child process, with a time limit."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.utils import translation
from django.utils.translation import gettext as _

from game import languages
from game.balance import studies
from game.jobs import processes, progress
from game.text import fold
from game.worlds.dumps import Dump, InvalidWorld, load

SECONDS = 1.5  # by `studies.clock`, from when the process is ready
GRACE_SECONDS = 0.7  # extra time, after which the child process exits whatever it is doing


def run_study(versions: dict[str, Any], creatures: dict[str, str] | None, accuracy: int) -> dict[str, Any]:
    """`versions` maps "before" and "after" to dumps. To study one creature, `creatures` gives its name in each."""
    progress.show(_("The bots are playing…"))
    try:
        with translation.override(languages.ENGLISH):
            return processes.call(_study, versions, creatures, accuracy, SECONDS, GRACE_SECONDS)
    except processes.LimitExceeded:
        return {"samples": 0}


def _study(
    versions: dict[str, Any], creatures: dict[str, str] | None, accuracy: int, seconds: float, grace: float
) -> dict[str, Any]:
    prepared = prepare(versions, creatures, accuracy)
    studies.start_clock()
    processes.stop_when(lambda: studies.clock() > seconds + grace)
    return prepared(seconds)


def prepare(
    versions: dict[str, Dump], creatures: dict[str, str] | None, accuracy: int
) -> Callable[[float], dict[str, Any]]:
    """Loads the worlds before the study's clock starts. Returns a function that takes the deadline and runs it."""
    try:
        catalogues = {when: load(version).catalogue() for when, version in versions.items()}
    except InvalidWorld:
        return lambda deadline: {"invalid": True}
    if creatures is None:
        return partial(studies.study_world, catalogues, accuracy=accuracy)
    found = {
        when: (catalogue, next(each for each in catalogue.creatures.values() if each.key == fold(creatures[when])))
        for when, catalogue in catalogues.items()
    }
    return partial(studies.study_creature, found, accuracy=accuracy)
