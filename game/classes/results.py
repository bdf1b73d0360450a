"""The rows of the score downloads. Their headings and keys are the same in every language."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from game.models import Classroom, Player, Season, Story
from game.turns.courses import Course

CONTEST_LEADS_FOR = timedelta(days=6)  # a closed contest is listed first until next week's lesson
COURSE = ("story", "challenge_rank")  # the story is blank for the first


def seasons_of(classroom: Classroom) -> QuerySet[Season]:
    return Season.objects.filter(world__classroom=classroom).select_related("world").order_by("world", "number")


def latest(seasons: list[Season]) -> list[Season]:
    """The latest season of each world. A recently closed contest takes precedence, even if pupils have played since."""
    since = timezone.now() - CONTEST_LEADS_FOR
    newest = {
        each.world_id: each for each in seasons if not each.ended_at or (each.is_contest and each.ended_at > since)
    }
    return sorted(newest.values(), key=lambda each: -each.ended_at.timestamp() if each.ended_at else 0)


def by_pupil(classroom: Classroom, seasons: list[Season]) -> Iterator[list[Any]]:
    """A row for each pupil in each of these seasons. A pupil's best run is ranked among those of its story and rank."""
    yield [
        "pupil",
        "world",
        "season",
        "rank",
        "best_score",
        "character",
        "role",
        "steps",
        "runs",
        "finished_runs",
        *COURSE,
    ]
    accounts = classroom.pupils()
    runs = defaultdict(list)
    players = Player.objects.filter(season__in=seasons).defer("recent", "roll_counts", "foe", "waiting", "journey")
    stories = dict(Story.objects.filter(world__classroom=classroom).values_list("pk", "name"))
    for player in players.order_by("-score", "pk"):
        runs[player.season_id, player.account_id].append(player)
    for each in seasons:
        bests: dict[Course, dict[int, int]] = defaultdict(dict)
        for player in (player for account in accounts for player in runs[each.pk, account.pk]):
            bests[Course.of(player)].setdefault(player.account_id, player.score)
        for account in accounts:
            own = runs[each.pk, account.pk]
            best: list[Any] = [None] * 5
            course: list[Any] = [None] * len(COURSE)
            if own:
                rank = 1 + sum(score > own[0].score for score in bests[Course.of(own[0])].values())
                best = [rank, own[0].score, own[0].name, own[0].role, own[0].steps]
                course = [stories.get(own[0].story_id or 0), own[0].rank]
            finished = sum(bool(player.ending) for player in own)
            yield [account.username, each.world.name, str(each), *best, len(own), finished, *course]


def by_run(classroom: Classroom, seasons: list[Season]) -> Iterator[list[Any]]:
    yield [
        *("pupil", "world", "season", "attempt", "score", "character", "role", "steps", "ending"),
        *("started", "last_played", "time_zone", *COURSE),
    ]
    names, zone = {each.pk: each.username for each in classroom.pupils()}, timezone.get_default_timezone_name()
    figures = ("attempt", "score", "name", "role", "steps", "ending", "started_at", "played_at")
    for season in seasons:
        runs = season.players.filter(account_id__in=names).order_by("account__key", "pk")
        for account, *values, story, rank in runs.values_list("account_id", *figures, "story__name", "rank"):
            yield [names[account], season.world.name, str(season), *values, zone, story, rank]
