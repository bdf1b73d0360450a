import hmac
import secrets
from typing import Any

from django.db import transaction

from game.dice import SeededDice
from game.models import Account, Creature, Inventory, Player, Season, Turn, World
from game.rules.options import Reason, Refused
from game.rules.outset import set_out
from game.rules.run import Run
from game.turns import holds, standings
from game.turns.catalogues import catalogue_of


def start_obstacle(account: Account, world: World, season: Season) -> Reason | None:
    if hold := holds.hold_on(account, holds.classes_of(account), world.pk, world.classroom_id):
        return Reason(hold.reason)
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
    elif (memory := world.answers.filter(account=account).memory()).last_topic:
        fields["memory"] = vars(memory)
    run = Run.begin(
        catalogue_of(world), role, starter, account=account, world=world, season=season, name=name, **fields
    )
    player = run.player
    set_out(run, SeededDice(player.seed, player.roll_counts))
    player.recent = [{"events": run.events, "changes": {}}]
    player.save()
    for row in run.bag.values():
        row.player = player
    Inventory.objects.bulk_create(run.bag.values())
    Turn.objects.create(player=player, number=0, choice="start", events=run.events)
    standings.enter(player)
    return player
