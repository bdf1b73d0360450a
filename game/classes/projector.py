"""Chooses the projector's default leaderboard. Only a teacher's action moves it to another world."""

from django.utils import timezone

from game.models import Classroom, Season, World
from game.play.leaderboard import Board, Row, season_on_show
from game.practice import starters
from game.raids.controls import ENDING_STAYS, put_raids_away
from game.turns.lessons import Lesson

PODIUM_PLACES = 3


def clear_screen(classroom: Classroom) -> None:
    """Clears any question, starter or finished raid from the projector, so that it shows what the teacher did next."""
    classroom.take_off_screen()
    put_raids_away(classroom)
    starters.put_away(classroom)


def world_to_show(lesson: Lesson, worlds: list[World]) -> World | None:
    """The world of a contest that just closed, if nothing followed it; else the lesson's current or last world."""
    classroom, contests = lesson.classroom, list(Season.objects.filter(world__in=worlds).contests())
    acts = [(each.ended_at or each.started_at, each.world_id, _is_on_the_podium(each)) for each in contests]
    if classroom.today_id and classroom.today_since:
        acts.append((classroom.today_since, classroom.today_id, False))
    _at, last_world_id, is_podium = max(acts, default=(None, None, False))
    world_id = last_world_id if is_podium else lesson.world_id or last_world_id
    return min(worlds, key=lambda world: world.pk != world_id, default=None)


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
    return bool(season.is_contest and season.ended_at and timezone.now() - season.ended_at < ENDING_STAYS)
