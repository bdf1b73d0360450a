"""Which raid or leaderboard the projector shows by itself. Only what a teacher does moves it to another world."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.utils import timezone

from game.classes.raids import latest_battle
from game.models import Classroom, Season, World
from game.models.classroom import LAPSES_AFTER
from game.reports.leaderboard import Board, Row, season_on_show
from game.rules.raid.battle import Battle

PODIUM_PLACES = 3
PODIUM_STAYS = timedelta(minutes=15)  # even when pupils start new runs


class Lead(NamedTuple):
    """Something that a teacher did in a world."""

    in_force: bool
    at: datetime
    world_id: int


def raid_to_show(classroom: Classroom) -> Battle | None:
    """The open one, unless it has been forgotten, or else one that has just ended."""
    if not (battle := latest_battle(classroom)):
        return None
    raid = battle.raid
    stays = PODIUM_STAYS if raid.ending else LAPSES_AFTER
    return battle if not raid.put_away and timezone.now() - raid.played_at < stays else None


def put_raids_away(classroom: Classroom) -> None:
    classroom.raids.exclude(ending="").filter(put_away=False).update(put_away=True)


def world_to_show(classroom: Classroom, worlds: list[World]) -> World | None:
    """That of the latest contest or Today's world, or else the first."""
    leads = [
        Lead(not each.ended_at or _is_on_the_podium(each), each.ended_at or each.started_at, each.world_id)
        for each in Season.objects.filter(world__in=worlds).contests()
    ]
    if classroom.today_id and classroom.today_since:
        leads.append(Lead(bool(classroom.today_until), classroom.today_since, classroom.today_id))
    return min(worlds, key=lambda world: not leads or world.pk != max(leads).world_id, default=None)


def season_to_show(world: World, podium_seen: str) -> Season:
    """`podium_seen` is the id of a contest whose podium the teacher has put away."""
    newest = world.seasons.latest("number")
    if newest.ended_at and str(newest.pk) == podium_seen:
        return world.seasons.current()
    return newest if _is_on_the_podium(newest) else season_on_show(world, newest)


def podium(board: Board) -> list[tuple[int, list[Row]]]:
    """Each place, with everybody who shares it."""
    rows = board.rows(0, board.count())
    places = ((rank, [row for row in rows if row.rank == rank]) for rank in range(1, PODIUM_PLACES + 1))
    return [(rank, sharing) for rank, sharing in places if sharing]


def _is_on_the_podium(season: Season) -> bool:
    return bool(season.is_contest and season.ended_at and timezone.now() - season.ended_at < PODIUM_STAYS)
