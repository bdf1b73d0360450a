"""Brings home what runs have earned: gold, creatures, and progress through the stories.

Nothing is written during a turn. The camp catches up whenever it is about to be shown or used, and before runs are
deleted, so runs from before there were camps count too.
"""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from copy import deepcopy
from typing import Any

from django.db import transaction

from game.achievements.career import FEWEST_STEPS
from game.models import Achievements, Camp, Catch, Creature, Player
from game.words.meeting import creature_key, event_key

POCKET_MONEY = 100  # of a run's starting gold, this much can be banked. The rest was only lent
MOST_BANKED = 5000  # from one run, since a teacher's monsters can carry any amount
_READ = ("ending", "steps", "gold", "rank", "met", "journey", "story__key", "world__start_gold")


def banked_by(gold: int, steps: int, start_gold: int) -> int:
    """What a run brings home. One that is quit at once brings nothing."""
    own = gold - max(0, start_gold - POCKET_MONEY)
    return max(0, min(MOST_BANKED, own)) if steps >= FEWEST_STEPS else 0


def camp_of(account_id: int) -> Camp:
    """Up to date. It takes the lock only if there is something to store, which is about once a run."""
    if camp := Camp.objects.filter(pk=account_id).first():
        before = deepcopy(vars(camp) | {"_state": None})
        if not _catch_up(camp) and vars(camp) | {"_state": None} == before:
            return camp
    with changing(account_id) as camp:
        return camp


@contextmanager
def changing(account_id: int, ending: Collection[int] = ()) -> Iterator[Camp]:
    """Gives the camp, up to date and locked, and then saves it. Runs in `ending` count as over."""
    with transaction.atomic():
        Camp.objects.bulk_create([Camp(account_id=account_id)], ignore_conflicts=True)
        camp = Camp.objects.select_for_update().get(pk=account_id)
        _add_kept_creatures(camp)
        Player.objects.filter(pk__in=_catch_up(camp, ending)).update(settled=True)
        yield camp
        camp.save()


def add_companion(camp: Camp, species: Creature) -> None:
    entry = {"name": species.name, "picture": species.stored_picture, "element": species.element}
    camp.companions[species.key] = camp.companions.get(species.key, {}) | entry


def _catch_up(camp: Camp, ending: Collection[int] = ()) -> list[int]:
    """Returns the ids of the runs that are now settled. Those in progress give only what they have met and caught."""
    runs = list(Player.objects.filter(account_id=camp.pk, settled=False).order_by("pk").values("pk", *_READ))
    if not runs:
        return []
    _add_finds(camp, runs)
    over = [run for run in runs if run["ending"] or run["pk"] in ending]
    for run in over:
        camp.gold += banked_by(run["gold"], run["steps"], run["world__start_gold"])
        if run["journey"]:
            _add_journey(camp, run)
    return [run["pk"] for run in over]


def _add_finds(camp: Camp, runs: list[dict[str, Any]]) -> None:
    catches = Catch.objects.filter(player__account_id=camp.pk, player__settled=False)
    for species in Creature.objects.filter(pk__in=catches.values("creature_id")):
        add_companion(camp, species)
    names = Creature.objects.filter(pk__in={pk for run in runs for pk in run["met"]}).values_list("name", flat=True)
    events = (key for run in runs for key in (run["journey"] or {}).get("events_met", ()))
    camp.met = sorted({*camp.met, *map(creature_key, names), *map(event_key, events)})


def _add_journey(camp: Camp, run: dict[str, Any]) -> None:
    for idea in run["journey"]["explained"]:
        camp.tips[idea] = camp.tips.get(idea, 0) + 1
    if run["ending"] == "won" or (run["ending"] and run["steps"] >= FEWEST_STEPS):
        story = camp.stories.setdefault(run["story__key"] or "", {"finished": 0, "ranks": 0})
        story["finished"] += 1
        if run["ending"] == "won":
            story["ranks"] = max(story["ranks"], run["rank"] + 1)


def _add_kept_creatures(camp: Camp) -> None:
    """Those found in runs that were deleted before there were camps."""
    for kept in Achievements.objects.filter(pk=camp.pk).values_list("creatures", flat=True):
        for species in (Creature(**each) for each in kept):
            if species.kind == "wild" and species.key not in camp.companions:
                add_companion(camp, species)
        camp.met = sorted({*camp.met, *(creature_key(each["name"]) for each in kept)})
