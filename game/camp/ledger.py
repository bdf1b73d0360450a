"""Brings home what runs have earned: gold, creatures, and progress through the stories.

Nothing is written during a turn. The camp catches up whenever it is about to be shown or used, and before runs are
deleted, so runs from before there were camps count too.
"""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from copy import deepcopy
from typing import Any

from django.db import transaction
from django.db.models import Q

from game.achievements.career import FEWEST_STEPS
from game.models import Achievements, Camp, Catch, Creature, Player
from game.words.meeting import creature_key, event_key

POCKET_MONEY = 100  # starting gold up to this much is the pupil's own. More than that was only lent
LENT_A_STEP, MOST_LENT = 5, 500  # of what is left of a loan, this much is kept
# A teacher's monsters can carry any amount, and a world's starting gold may have been lowered since the run began.
MOST_A_STEP, MOST_BANKED = 500, 10_000
SHOWINGS_TO_KNOW = 2  # runs in which a tip is shown
_READ = ("ending", "steps", "gold", "rank", "met", "journey", "story__key", "world__start_gold")


def banked_by(gold: int, steps: int, start_gold: int) -> int:
    """What a run brings home. One that is quit at once brings nothing."""
    if steps < FEWEST_STEPS:
        return 0
    kept = start_gold if start_gold <= POCKET_MONEY else min(start_gold, LENT_A_STEP * steps, MOST_LENT)
    return min(gold, kept + max(0, gold - start_gold), MOST_A_STEP * steps, MOST_BANKED)


def camp_of(account_id: int) -> Camp:
    """Up to date, and only for reading. It writes only if there is something to store, which is about once a run."""
    camp = Camp.objects.filter(pk=account_id).first() or Camp(account_id=account_id)
    before = _contents(camp)
    if camp._state.adding:
        _add_earlier(camp)
    _add_finds(camp, runs := _unsettled(account_id))
    if _contents(camp) == before and not any(run["ending"] for run in runs):
        return camp
    with changing(account_id) as camp:
        return camp


@contextmanager
def changing(account_id: int, ending: Collection[int] = ()) -> Iterator[Camp]:
    """Gives the camp, up to date and locked, and then saves it. Runs in `ending` count as over."""
    with transaction.atomic():
        camp, is_new = Camp.objects.select_for_update().get_or_create(account_id=account_id)
        before = _contents(camp)
        if is_new:
            _add_earlier(camp)
        _settle(camp, ending)
        yield camp
        if _contents(camp) != before:
            camp.save()


def add_companion(camp: Camp, species: Creature) -> None:
    entry = {"name": species.name, "picture": species.stored_picture, "element": species.element}
    camp.companions[species.key] = camp.companions.get(species.key, {}) | entry


def known_tips(camp: Camp) -> list[str]:
    return [idea for idea, showings in camp.tips.items() if showings >= SHOWINGS_TO_KNOW]


def _contents(camp: Camp) -> list[Any]:
    return deepcopy([getattr(camp, field.attname) for field in Camp._meta.concrete_fields])


def _unsettled(account_id: int) -> list[dict[str, Any]]:
    return list(Player.objects.filter(account_id=account_id, settled=False).order_by("pk").values("pk", *_READ))


def _settle(camp: Camp, ending: Collection[int]) -> None:
    """A deletion locks runs and then the camp, so waiting for a run here could deadlock. A locked one is left to it."""
    due = Player.objects.filter(~Q(ending="") | Q(pk__in=ending), account_id=camp.pk, settled=False)
    over = set(due.select_for_update(skip_locked=True).values_list("pk", flat=True))
    _add_finds(camp, runs := _unsettled(camp.pk))
    for run in (each for each in runs if each["pk"] in over):
        camp.gold += banked_by(run["gold"], run["steps"], run["world__start_gold"])
        if run["journey"]:
            _add_journey(camp, run)
    Player.objects.filter(pk__in=over).update(settled=True)


def _add_finds(camp: Camp, runs: list[dict[str, Any]]) -> None:
    """Runs in progress give these too."""
    if not runs:
        return
    catches = Catch.objects.filter(player__account_id=camp.pk, player__settled=False)
    for species in Creature.objects.filter(pk__in=catches.values("creature_id")):
        if species.key not in camp.companions:  # or two worlds' copies of it would take turns
            add_companion(camp, species)
    names = Creature.objects.filter(pk__in={pk for run in runs for pk in run["met"]}).values_list("name", flat=True)
    events = (key for run in runs for key in (run["journey"] or {}).get("events_met", ()))
    camp.met = sorted({*camp.met, *map(creature_key, names), *map(event_key, events)})


def _add_journey(camp: Camp, run: dict[str, Any]) -> None:
    for idea in run["journey"].get("explained", ()):
        camp.tips[idea] = camp.tips.get(idea, 0) + 1
    if run["ending"] == "won" or (run["ending"] and run["steps"] >= FEWEST_STEPS):
        story = camp.stories.setdefault(run["story__key"] or "", {"finished": 0, "ranks": 0})
        story["finished"] += 1
        if run["ending"] == "won":
            story["ranks"] = max(story["ranks"], run["rank"] + 1)


def _add_earlier(camp: Camp) -> None:
    """What is known of runs that were deleted before there were camps: their creatures, and whether any was won."""
    for kept, badges in Achievements.objects.filter(pk=camp.pk).values_list("creatures", "badges"):
        for species in (Creature(**each) for each in kept if each["kind"] == "wild"):
            add_companion(camp, species)
        camp.met = sorted(creature_key(each["name"]) for each in kept)
        if "winner" in badges and not Player.objects.filter(account_id=camp.pk, ending="won").exists():
            camp.stories[""] = {"finished": 1, "ranks": 1}
