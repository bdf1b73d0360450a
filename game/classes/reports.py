"""A class at a glance, and its results. The number of queries does not grow with the class."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import timedelta
from typing import Any, NamedTuple

from django.db.models import OuterRef, Subquery
from django.utils import timezone
from django.utils.translation import gettext as _

from game.accounts import lockouts
from game.models import Account, Classroom, Membership, Player, Season
from game.words.asking import is_aside
from game.words.main import ending_text
from game.words.narration import in_brief

PLAYING_FOR = timedelta(minutes=2)  # since the last turn


class PupilRow(NamedTuple):
    membership: Membership
    run: Player | None
    playing: bool
    last_event: str
    locked_out: bool

    @property
    def account(self) -> Account:
        return self.membership.account


def pupil_rows(classroom: Classroom) -> list[PupilRow]:
    latest = Player.objects.filter(account=OuterRef("account"), world__classroom=classroom).order_by("-played_at")
    memberships = classroom.memberships.annotate(run_id=Subquery(latest.values("pk")[:1]))
    runs = Player.objects.filter(pk__in=memberships.values("run_id")).select_related("world").in_bulk()
    locked, recently = lockouts.locked_keys(), timezone.now() - PLAYING_FOR
    rows = []
    for membership in memberships.select_related("account").order_by("removed", "account__key"):
        run = runs.get(membership.run_id)
        rows.append(
            PupilRow(
                membership,
                run,
                playing=bool(run and not run.ending and run.played_at > recently),
                last_event=_last_event(run) if run else "",
                locked_out=lockouts.key_for(membership.account.username) in locked,
            )
        )
    return rows


def _last_event(run: Player) -> str:
    if run.ending:
        return ending_text(run.ending)
    events = run.recent[0]["events"]
    return _("Answered a question.") if is_aside(events) else in_brief(events)  # the list may be on the projector


def results(classroom: Classroom, seasons: list[Season]) -> Iterator[list[Any]]:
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
