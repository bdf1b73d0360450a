"""New seasons and contests. Each change locks its world, so that no run can start in the middle of the change."""

import secrets
from collections.abc import Iterable
from typing import Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from game.errors import NotAllowed
from game.models import Account, Classroom, Season, Story, World
from game.turns import storing
from game.turns.lessons import lesson_in


@transaction.atomic
def start_season(classroom: Classroom) -> None:
    for world in classroom.worlds.lock():
        storing.end_runs(world.players.all(), "season")
        world.seasons.open().update(ended_at=timezone.now())
        _add_season(world)


@transaction.atomic
def start_contest(
    classroom: Classroom, world: World, steps: int, attempts: int, story: Story | None = None, rank: int = 0
) -> Season:
    World.objects.filter(pk=world.pk).lock()
    if world.seasons.open().contests().exists():
        raise NotAllowed(_("A contest is already open in {world}. Close it first.").format(world=world.shown_name))
    storing.end_runs(world.players.all(), "contest_began")
    if (today := lesson_in(classroom.pk).today) and today.world_id != world.pk:  # Today's world would block the contest
        classroom.send_to(world.pk)
    contest = _add_season(
        world, seed=secrets.token_hex(16), step_limit=steps, attempts=attempts, story=story, rank=rank
    )
    contest.entrants.set(classroom.memberships.filter(removed=False).values_list("account_id", flat=True))
    return contest


def admit(contest: Season, accounts: Iterable[Account]) -> None:
    contest.entrants.add(*accounts)


@transaction.atomic
def close_contest(contest: Season) -> None:
    """The season that the contest interrupted carries on."""
    World.objects.filter(pk=contest.world_id).lock()
    storing.end_runs(contest.players.all(), "contest_closed")
    Season.objects.open().filter(pk=contest.pk).update(ended_at=timezone.now())


def _add_season(world: World, **contest: Any) -> Season:
    ordinal = world.seasons.filter(attempts__isnull=not contest).count() + 1
    return world.seasons.create(number=world.seasons.latest("number").number + 1, ordinal=ordinal, **contest)
