"""Which story and rank a leaderboard shows."""

from collections.abc import Mapping
from typing import NamedTuple

from django.db.models import Count, F, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from game.models import Season, Standing, World
from game.models.classroom import LAPSES_AFTER
from game.rules.run import TOP_RANK
from game.text import is_id
from game.turns.catalogues import catalogue_of
from game.turns.courses import FIRST_COURSE, Course
from game.words.ranks import rank_name


class Pill(NamedTuple):
    name: str
    course: Course
    is_current: bool


def course_on_show(world: World, season: Season, asked: Mapping[str, str], viewer_id: int | None = None) -> Course:
    """The one asked for, or the viewer's latest, or the one that most of the class is playing."""
    if season.is_contest or not world.crossroads:
        return Course.of(season)
    story, rank = asked.get("story", ""), asked.get("rank", "0")
    if is_id(story) and is_id(rank) and int(rank) <= TOP_RANK and (int(story) or None) in catalogue_of(world).stories:
        return Course(int(story), int(rank))
    runs = season.players.values_list("story_id", "rank")
    found = runs.filter(account_id=viewer_id).order_by("-pk").first() if viewer_id else None
    if not found and world.classroom_id:
        lately = Count("account", distinct=True, filter=Q(played_at__gt=timezone.now() - LAPSES_AFTER))
        counted = runs.filter(account__is_staff=False).annotate(lately=lately, ever=Count("account", distinct=True))
        found = counted.order_by("-lately", "-ever", "rank", F("story_id").asc(nulls_first=True)).first()
    return Course(found[0] or 0, found[1]) if found else FIRST_COURSE


def course_name(world: World, course: Course) -> str:
    """Blank where there is nothing to tell it from."""
    if not world.crossroads:
        return ""
    stories = catalogue_of(world).stories
    parts = [stories[course.story_id or None].shown_name] if len(stories) > 1 else []
    return " · ".join([*parts, rank_name(course.rank)] if course.rank else parts)


def pills(world: World, season: Season, course: Course) -> list[tuple[str, list[Pill]]]:
    """A row of stories and a row of ranks, each only if more than one has been played."""
    if season.is_contest or not world.crossroads:
        return []
    standings = Standing.objects.filter(season=season, role=Standing.ALL_ROLES)
    played = sorted({course, *map(Course._make, standings.values_list("story_id", "rank").distinct())})
    stories, easiest = catalogue_of(world).stories, {each.story_id: each for each in reversed(played)}
    by_story = [Pill(stories[pk or None].shown_name, easiest[pk], pk == course.story_id) for pk in sorted(easiest)]
    by_rank = [Pill(rank_name(each.rank), each, each == course) for each in played if each.story_id == course.story_id]
    return [(label, row) for label, row in ((_("Story"), by_story), (_("Challenge rank"), by_rank)) if len(row) > 1]


def board_query(world: World, season: Season, course: Course) -> str:
    return f"season={season.number}&{course.query()}" if world.crossroads else f"season={season.number}"
