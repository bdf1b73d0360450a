"""Drops the turns and rolls of runs that ended long ago. Whatever is counted or ranked is stored elsewhere."""

from collections import Counter
from collections.abc import Iterator
from datetime import timedelta

from django.db.models import Exists, OuterRef, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone

from game.db.batches import RUNS_AT_ONCE, delete_rows, short_transaction
from game.models import DailyJob, Player, Roll, Turn

REST = 4  # pruning is not urgent, so it leaves the write lock to turns for four fifths of the time


def prune(days: int) -> Iterator[Counter[str]]:
    """Yields the counts of runs, turns and rolls for each batch. It is safe to interrupt and run again."""
    runs, last = _runs_to_prune(days).order_by("pk"), 0
    while ids := list(runs.filter(pk__gt=last).values_list("pk", flat=True)[:RUNS_AT_ONCE]):
        if not last:  # so that today's backup is not replaced by one that lacks these journals
            DailyJob.objects.update_or_create(name=DailyJob.PRUNE, defaults={"tried_at": timezone.now()})
        _mark(ids)  # first, so that no page shows half of a journal as the whole
        turns, rolls = (delete_rows(rows.objects.filter(player_id__in=ids), REST) for rows in (Turn, Roll))
        yield Counter(runs=len(ids), turns=turns, rolls=rolls)
        last = ids[-1]


def would_prune(days: int) -> Counter[str]:
    runs = _runs_to_prune(days)
    turns, rolls = (rows.objects.filter(player__in=runs).count() for rows in (Turn, Roll))
    return Counter(runs=runs.count(), turns=turns, rolls=rolls)


def _runs_to_prune(days: int) -> QuerySet[Player]:
    """Finds runs by their remaining rows and not by `pruned_at`, so that an interrupted pruning gets finished."""
    ended = Player.objects.exclude(ending="").alias(ended_at=Coalesce("stopped_at", "played_at"))
    has_turns, has_rolls = (Exists(rows.objects.filter(player=OuterRef("pk"))) for rows in (Turn, Roll))
    return ended.filter(has_turns | has_rolls, ended_at__lte=timezone.now() - timedelta(days=days))


def _mark(ids: list[int]) -> None:
    """Sets `pruned_at`, and cuts each run's copy of its recent turns to the last, which the end page needs."""
    with short_transaction(REST):
        runs = Player.objects.filter(pk__in=ids, pruned_at=None).select_for_update().order_by("pk")
        for pk, recent in list(runs.values_list("pk", "recent")):
            Player.objects.filter(pk=pk).update(pruned_at=timezone.now(), recent=recent[:1])
