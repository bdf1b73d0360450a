"""Writes a run's changes. Any change to play also raises the turn number, so that open forms go stale."""

from django.db.models import F, QuerySet
from django.utils import timezone

from game.db import writes
from game.models import Inventory, Player
from game.turns.loading import StoredRun


class StaleTurn(Exception):
    """The run has moved on since it was loaded."""


def store(run: StoredRun) -> None:
    """Saves the run's fields, its bag and any rows that the turn made. The caller must be in a transaction."""
    # An optimistic lock on the turn number, because select_for_update does nothing on SQLite.
    if not writes.update(Player, run.stored.changes(), id=run.player.pk, turn=run.stored.values["turn"]):
        raise StaleTurn
    for row in run.new_rows:
        writes.insert(row)
    _store_bag(run)


def _store_bag(run: StoredRun) -> None:
    if gone := run.stored_bag.keys() - run.bag.keys():
        Inventory.objects.filter(player_id=run.player.pk, item_id__in=gone).delete()
    for item_id, row in run.bag.items():
        if item_id not in run.stored_bag:
            writes.insert(row)
        elif run.stored_bag[item_id] != (row.quantity, row.worn):
            writes.update(
                Inventory, {"quantity": row.quantity, "worn": row.worn}, player_id=run.player.pk, item_id=item_id
            )


def end_runs(players: QuerySet[Player], ending: str) -> None:
    players.filter(ending="").update(ending=ending, stopped_at=timezone.now(), turn=F("turn") + 1)


def rename(player: Player, name: str) -> None:
    """Keeps the turn number: the pupil's open menu is still valid, and a turn never writes the name back."""
    Player.objects.filter(pk=player.pk).update(name=name)
