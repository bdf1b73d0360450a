"""A raid as one account sees it, and a raider's turn: checked, played under the raid's lock, and stored whole."""

import secrets
from datetime import datetime
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import Count, F, OuterRef, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from game.content.character_names import generate_unlike
from game.db import writes
from game.db.prepared import Prepared
from game.db.snapshots import Snapshot
from game.dice import SeededDice
from game.models import Account, Raid, Raider
from game.models.classroom import Archived
from game.models.raid import PRESENT_FOR
from game.questions.memory import Memory
from game.rules.options import Move, Reason, Refused
from game.rules.raid import bosses, raider_turn
from game.rules.raid.battle import Battle
from game.turns import agendas, viewers
from game.turns.catalogues import catalogue_at
from game.turns.lessons import lesson_in
from game.turns.storing import StaleTurn


def raiders_since(since: datetime) -> Coalesce:
    """For annotating raids."""
    active = Raider.objects.filter(raid=OuterRef("pk"), active_at__gt=since)
    return Coalesce(Subquery(active.values("raid").annotate(count=Count("pk")).values("count")), 0)


_RAID: Prepared[Any] = Prepared(
    lambda pk, account_id, since: Raid.objects.filter(pk=pk).annotate(
        active=raiders_since(since),
        revision=F("world__revision"),
        **viewers.class_columns("classroom", account_id),
    )
)
_LOCKED: Prepared[Any] = Prepared(
    lambda pk, since: Raid.objects.filter(pk=pk).annotate(active=raiders_since(since)).select_for_update(no_key=True)
)
_RAIDER = Prepared(lambda pk, account_id: Raider.objects.filter(raid_id=pk, account_id=account_id))


class StoredRaid:
    def __init__(self, raid_id: int, viewer: Account) -> None:
        raid = _RAID.first(raid_id, viewer.pk, timezone.now() - PRESENT_FOR)
        if raid is None:
            raise Raid.DoesNotExist
        self.viewer_teaches = viewers.teaches(viewer, raid.classroom_id, raid.teacher_id)
        if not (raid.is_member or self.viewer_teaches):
            raise Raid.DoesNotExist
        if raid.archived_at:
            raise Archived(raid.classroom_id)
        self.viewer = viewer
        self.class_language: str = raid.class_language
        self.battle = Battle(raid, raid.active)
        self.raider = _RAIDER.first(raid_id, viewer.pk) or Raider(raid_id=raid_id, account_id=viewer.pk)
        self.catalogue = catalogue_at(raid.world_id, raid.revision)
        # `class_paused` is usually false, which saves a query.
        self.class_is_paused = raid.class_paused and lesson_in(raid.classroom_id).is_paused
        self.is_paused = raid.is_held(self.catalogue.world, self.class_is_paused)

    @property
    def raid(self) -> Raid:
        return self.battle.raid


def take_raid_turn(stored: StoredRaid, move: Move, turn_seen: int | None) -> None:
    """Plays and stores a move. After Refused or StaleTurn nothing has been stored, and `stored` must be reloaded."""
    raider = stored.raider
    if turn_seen != raider.turn or not _can_be_played(stored.raid, raider):
        raise StaleTurn
    if stored.is_paused:
        raise Refused(Reason("raid_paused"))
    raider_turn.check(raider, stored.catalogue.plan, move)
    raider.seed = raider.seed or secrets.token_hex(16)
    memory = Memory(**raider.memory)  # before taking the lock, because a pupil may have years of answers
    agendas.catch_up(memory, raider.account_id, stored.catalogue, stored.catalogue.plan)
    raider.memory = vars(memory)
    try:
        with transaction.atomic():
            _play_under_lock(stored, move)
    except IntegrityError as error:  # another tab joined first, or the teacher deleted the pupil this very moment
        raise StaleTurn from error


def _can_be_played(raid: Raid, raider: Raider) -> bool:
    """An answer that was on its way when the raid ended still counts for the pupil, though not against the boss."""
    return not raid.ending or raider.menu == "question"


def _play_under_lock(stored: StoredRaid, move: Move) -> None:
    """Rereads the raid under its lock, so that each turn sees the previous one's result and only one can end it."""
    raider, now = stored.raider, timezone.now()
    raid = _LOCKED.first(stored.raid.pk, now - PRESENT_FOR)
    if raid is None or not _can_be_played(raid, raider) or (raid.paused_at and not raid.ending):
        raise StaleTurn
    raid_was, raider_was = Snapshot(raid), Snapshot(raider)
    was_on = not raid.ending
    if raider.menu in ("role", "question"):
        raid.active += not raider.pk or raider.active_at <= now - PRESENT_FOR
        raider.active_at = now
    if not raider.pk:
        names = set(raid.raiders.values_list("name", flat=True))
        raider.name = generate_unlike(names)
        bosses.grow_to(raid, len(names) + 1)
    stored.battle = Battle(raid, raid.active)
    answer = raider_turn.play(stored.battle, raider, stored.catalogue.plan, move, SeededDice(raider.seed, {}))
    if not raider.pk:
        raider.save()
    elif not writes.update(Raider, raider_was.changes(), id=raider.pk, turn=raider_was.values["turn"]):
        raise StaleTurn
    if was_on:
        writes.update(Raid, raid_was.changes() | {"played_at": now}, id=raid.pk)
    if answer:
        writes.insert(answer)
