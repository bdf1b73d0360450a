"""A goal as pages show it. None of them gets any pupil's part but the viewer's own."""

from collections.abc import Iterable
from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from game.goals.filling import MOST_EACH, update_goal
from game.models import Account, Classroom
from game.rules.raid.bosses import PRIZES, prize_of
from game.words.raid_bosses import PORTRAYALS, picture_of

CELEBRATED_FOR = timedelta(days=8)  # so that a class with one lesson a week sees it
CHEERED_FOR = timedelta(seconds=20)  # a polled page starts its animations again each time


class Prize(NamedTuple):
    name: str
    picture: str
    is_rematch: bool


class Goal(NamedTuple):
    classroom: Classroom
    number: int
    done: int
    target: int
    prize: Prize
    won: Prize | None  # what the last goal opened, while that is news
    is_just_won: bool
    own: int | None
    most: int  # that one pupil can add


def goal_of(classroom: Classroom, viewer: Account | None = None) -> Goal:
    filling = update_goal(classroom)
    reached = classroom.goals_reached
    age = timezone.now() - classroom.goal_since if classroom.goal_since else timedelta.max
    return Goal(
        classroom,
        reached + 1,
        filling.done,
        filling.target,
        _prize(reached + 1),
        _prize(reached) if age < CELEBRATED_FOR and boss_waiting(classroom) else None,
        age < CHEERED_FOR,
        filling.parts.get(viewer.pk) if viewer else None,
        min(MOST_EACH, filling.target),
    )


def goals_of(pupil: Account, classes: Iterable[Classroom] | None = None) -> list[Goal]:
    """The `goals` that goals/card.html shows. Pass the pupil's classes if they are loaded already."""
    return [goal_of(each, pupil) for each in (Classroom.objects.attended_by(pupil) if classes is None else classes)]


def boss_waiting(classroom: Classroom) -> str:
    """The prize of the last goal, until the class has met it."""
    if not classroom.goals_reached:
        return ""
    boss = prize_of(classroom.goals_reached)
    return "" if classroom.raids.filter(boss=boss, started_at__gte=classroom.goal_since).exists() else boss


def _prize(goal: int) -> Prize:
    boss = prize_of(goal)
    return Prize(_(PORTRAYALS[boss].name), picture_of(boss, 0), goal > len(PRIZES))
