"""Starts runs, loads them and takes turns. Nothing else writes play state."""

import hmac
import secrets
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import Exists, F, OuterRef, QuerySet
from django.utils import timezone
from django.utils.functional import SimpleLazyObject

from game.catalogues import catalogue_at, catalogue_of
from game.dice import Chance, SeededDice
from game.models import (
    Account,
    Creature,
    Inventory,
    Membership,
    Player,
    Roll,
    Season,
    Standing,
    Turn,
    World,
)
from game.prepared import Prepared
from game.rules import menus
from game.rules.options import Move, Reason, Refused
from game.rules.run import Run

RECENT_TURNS = 5
TRACKED_FIGURES = ("health", "mana", "companion_hp", "score", "gold", "experience")
PLAYER_FIELDS = [field.attname for field in Player._meta.concrete_fields]

_PLAYER: Prepared[Any] = Prepared(
    lambda pk: Player.objects.filter(pk=pk).annotate(
        revision=F("world__revision"),
        class_paused=F("world__classroom__paused"),
        teacher_id=F("world__classroom__teacher_id"),
        is_member=Exists(
            Membership.objects.filter(
                account_id=OuterRef("account_id"), classroom_id=OuterRef("world__classroom_id"), removed=False
            )
        ),
    )
)
_BAG = Prepared(lambda pk: Inventory.objects.filter(player_id=pk))


class StaleTurn(Exception):
    """The run has moved on since it was loaded."""


class StoredRun(Run):
    """A run from the database, as one account sees it. It remembers what was stored, to save the rest."""

    def __init__(self, player_id: int, viewer: Account) -> None:
        if (player := _PLAYER.first(player_id)) is None:
            raise Player.DoesNotExist
        self.is_own = player.account_id == viewer.pk
        self.viewer_teaches = viewer.is_superuser or (viewer.is_staff and player.teacher_id == viewer.pk)
        is_public = player.teacher_id is None
        if not self.viewer_teaches and not (self.is_own and (is_public or player.is_member)):
            raise Player.DoesNotExist
        catalogue = catalogue_at(player.world_id, player.revision)
        rows = _BAG.all(player_id)
        if any(row.item_id not in catalogue.items for row in rows):  # bought, in another tab, just now
            catalogue = catalogue_of(World.objects.get(pk=player.world_id))
        self.stored_bag = {row.item_id: (row.quantity, row.worn) for row in rows}
        caught = SimpleLazyObject(lambda: set(player.catches.values_list("creature_id", flat=True)))
        super().__init__(player, catalogue, rows, caught)
        # Taken after today's maximums are applied, so that a mistyped one does no harm that outlasts its undo.
        self.stored_fields = {name: getattr(player, name) for name in PLAYER_FIELDS}
        held = player.class_paused or not self.world.visible
        self.paused = bool(held and not self.viewer_teaches and not player.ending)


def start_obstacle(account: Account, world: World, season: Season) -> Reason | None:
    if world.classroom and world.classroom.paused and not world.classroom.is_taught_by(account):
        return Reason("paused")
    if not world.visible and not (world.classroom.is_taught_by(account) if world.classroom else account.is_superuser):
        return Reason("world_closed")
    if season.attempts is None:
        return None
    if not season.entrants.filter(pk=account.pk).exists():
        return Reason("not_an_entrant")
    if season.players.filter(account=account).count() >= season.attempts:
        return Reason("no_attempts_left", season.attempts)
    return None


@transaction.atomic
def start_run(account: Account, world: World, name: str, role: str, starter: Creature | None) -> Player:
    """Begin a run, or return the one in progress: a double click must not make two."""
    if not (still_there := World.objects.filter(pk=world.pk).lock()):
        raise World.DoesNotExist
    (world,) = still_there
    if in_progress := world.players.filter(account=account, ending="").first():
        return in_progress
    season = world.seasons.current()
    if obstacle := start_obstacle(account, world, season):
        raise Refused(obstacle)
    fields: dict[str, Any] = {"seed": secrets.token_hex(16)}
    if season.is_contest:
        attempt = season.players.filter(account=account).count() + 1
        seed = hmac.new(season.seed.encode(), b"attempt %d" % attempt, "sha256").hexdigest()
        fields = {"seed": seed, "attempt": attempt, "step_limit": season.step_limit}
    run = Run.begin(
        catalogue_of(world), role, starter, account=account, world=world, season=season, name=name, **fields
    )
    player = run.player
    player.recent = [{"events": run.events, "changes": {}}]
    player.save()
    Turn.objects.create(player=player, number=0, choice="start", events=run.events)
    first_standing = {"player": player, "score": player.score, "reached_at": player.started_at}
    Standing.objects.bulk_create(
        [Standing(season=season, account=account, role=each, **first_standing) for each in _boards(player)],
        ignore_conflicts=True,
    )
    _raise_standing(player)
    return player


def take_turn(run: StoredRun, move: Move) -> None:
    """Play a move and store it. Raises Refused or StaleTurn, and then nothing has been stored."""
    if run.paused:
        raise Refused(Reason("paused"))
    player = run.player
    before = {name: getattr(player, name) for name in TRACKED_FIGURES}
    dice = SeededDice(player.seed, player.roll_counts)
    menus.play(run, move, dice)
    changes = {name: getattr(player, name) - was for name, was in before.items() if getattr(player, name) != was}
    player.foe = dict(vars(run.foe)) if run.foe else None
    player.recent = [{"events": run.events, "changes": changes}, *player.recent[: RECENT_TURNS - 1]]
    player.played_at = timezone.now()
    turn = Turn(player_id=player.pk, number=player.turn, choice=move.choice, events=run.events, changes=changes)
    try:
        _store(run, turn, dice.chances)
    except IntegrityError as error:  # a teacher deleted the item or creature this very moment
        raise StaleTurn from error


def _store(run: StoredRun, turn: Turn, chances: list[Chance]) -> None:
    player, stored = run.player, run.stored_fields
    changed = {name: getattr(player, name) for name in PLAYER_FIELDS if getattr(player, name) != stored[name]}
    rolls = [
        Roll(
            player_id=player.pk,
            turn=player.turn,
            kind=chance.kind,
            encounter=chance.encounter,
            odds=chance.odds,
            hit=chance.hit,
            shared=chance.identity if player.attempt else None,
        )
        for chance in chances
    ]
    # Claiming the turn is the lock: select_for_update does nothing on SQLite.
    claim = Player.objects.filter(pk=player.pk, turn=stored["turn"])
    with transaction.atomic():
        if not claim.update(roll_counts=player.roll_counts, **changed):
            raise StaleTurn
        turn.save(force_insert=True)
        for row in (*rolls, *run.catches):
            row.save(force_insert=True)
        _store_bag(run)
        if "score" in changed:
            _raise_standing(player)


def _store_bag(run: StoredRun) -> None:
    if gone := run.stored_bag.keys() - run.bag.keys():
        Inventory.objects.filter(player_id=run.player.pk, item_id__in=gone).delete()
    for item_id, row in run.bag.items():
        if run.stored_bag.get(item_id) != (row.quantity, row.worn):
            row.save()


def _boards(player: Player) -> list[str]:
    return [Standing.ALL_ROLES, player.role] if player.role else [Standing.ALL_ROLES]


def _raise_standing(player: Player) -> None:
    Standing.objects.filter(
        account_id=player.account_id,
        season_id=player.season_id,
        role__in=_boards(player),
        score__lt=player.score,
    ).update(player_id=player.pk, score=player.score, reached_at=player.played_at)


# Whatever else changes a run moves its turn number too, so that forms already open go stale.


def end_runs(players: QuerySet[Player], ending: str) -> None:
    players.filter(ending="").update(ending=ending, turn=F("turn") + 1)


def rename(player: Player, name: str) -> None:
    Player.objects.filter(pk=player.pk).update(name=name, turn=F("turn") + 1)
