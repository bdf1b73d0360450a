"""The rows of the score downloads. Their headings and keys are the same in every language."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import timedelta
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from game.models import Classroom, Player, Season

CONTEST_LEADS_FOR = timedelta(days=6)  # a closed contest is listed first until next week's lesson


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
    """A row for each pupil in each of these seasons."""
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
    ]
    accounts = classroom.pupils()
    runs = defaultdict(list)
    players = Player.objects.filter(season__in=seasons).defer("recent", "roll_counts", "foe", "waiting")
    for player in players.order_by("-score", "pk"):
        runs[player.season_id, player.account_id].append(player)
    for each in seasons:
        bests = [own[0].score for account in accounts if (own := runs[each.pk, account.pk])]
        for account in accounts:
            own = runs[each.pk, account.pk]
            best: list[Any] = [None] * 5
            if own:
                rank = 1 + sum(score > own[0].score for score in bests)
                best = [rank, own[0].score, own[0].name, own[0].role, own[0].steps]
            finished = sum(bool(player.ending) for player in own)
            yield [account.username, each.world.name, str(each), *best, len(own), finished]


def by_run(classroom: Classroom, seasons: list[Season]) -> Iterator[list[Any]]:
    yield [
        *("pupil", "world", "season", "attempt", "score", "character", "role", "steps", "ending"),
        *("started", "last_played", "time_zone"),
    ]
    names, zone = {each.pk: each.username for each in classroom.pupils()}, timezone.get_default_timezone_name()
    figures = ("attempt", "score", "name", "role", "steps", "ending", "started_at", "played_at")
    for season in seasons:
        runs = season.players.filter(account_id__in=names).order_by("account__key", "pk")
        for account, *values in runs.values_list("account_id", *figures):
            yield [names[account], season.world.name, str(season), *values, zone]
