import hmac
import secrets
from collections.abc import Collection
from typing import Any, NamedTuple

from django.db import transaction

from game.db import writes
from game.db.prepared import Prepared
from game.dice import SeededDice
from game.models import Account, Creature, Player, Season, Turn, World
from game.rules import tricks
from game.rules.beginning import set_out
from game.rules.options import Reason, Refused
from game.rules.pets import Pet
from game.rules.run import Run
from game.turns import lessons, standings
from game.turns.catalogues import catalogue_of
from game.turns.courses import FIRST_COURSE, Course, week_of
from game.turns.lessons import lessons_of

_LOCKED = Prepared(lambda world_id: World.objects.filter(pk=world_id).locking())
_IN_PROGRESS = Prepared(
    lambda account_id, world_id: Player.objects.filter(account_id=account_id, world_id=world_id, ending="")
)
_OPEN_SEASONS = Prepared(lambda world_id: Season.objects.filter(world_id=world_id).open())


class Departure(NamedTuple):
    """What a pupil sets out with, besides a name, a role and a species of companion."""

    course: Course = FIRST_COURSE
    pet: Pet | None = None
    trick: str = ""
    known_tips: Collection[str] = ()


PLAIN = Departure()


def run_in_progress(account: Account, world: World) -> Player | None:
    return _IN_PROGRESS.first(account.pk, world.pk)


def current_season(world: World) -> Season:
    """The same as `world.seasons.current()`, but with a prepared query."""
    if season := _OPEN_SEASONS.first(world.pk):
        return season
    raise Season.DoesNotExist


def start_obstacle(account: Account, world: World, season: Season) -> Reason | None:
    if hold := lessons.hold_on(account, lessons_of(account), world.pk, world.classroom_id):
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
def start_run(
    account: Account, world: World, name: str, role: str, starter: Creature | None, departure: Departure = PLAIN
) -> Player:
    """Begin a run, or return the one in progress: a double click must not make two."""
    if not (still_there := _LOCKED.first(world.pk)):
        raise World.DoesNotExist
    world = still_there
    if in_progress := run_in_progress(account, world):
        return in_progress
    season = current_season(world)
    if obstacle := start_obstacle(account, world, season):
        raise Refused(obstacle)
    fields: dict[str, Any] = {"seed": secrets.token_hex(16), "week": week_of()}
    course, trick, catalogue = departure.course, departure.trick, catalogue_of(world)
    if season.is_contest:
        attempt = season.players.filter(account=account).count() + 1
        seed = hmac.new(season.seed.encode(), b"attempt %d" % attempt, "sha256").hexdigest()
        fields = {"seed": seed, "attempt": attempt, "step_limit": season.step_limit, "week": week_of(season.started_at)}
        course, trick = Course.of(season), trick and tricks.FIRST  # nothing from the camp gives an edge
    elif not world.crossroads:
        course = FIRST_COURSE
    if (course.story_id or None) not in catalogue.stories:
        raise Refused(Reason("story_gone"))
    fields |= {"story_id": course.story_id or None, "rank": course.rank, "trick": trick}
    fields |= {"pet": departure.pet and departure.pet._asdict()}
    run = Run.begin(catalogue, role, starter, account=account, world=world, season=season, name=name, **fields)
    if run.journey:
        run.journey.explained += departure.known_tips
    player = run.player
    set_out(run, SeededDice(player.seed, player.roll_counts))
    player.recent = [{"events": run.events, "changes": {}}]
    player.save()
    for row in run.bag.values():
        row.player_id = player.pk
        writes.insert(row)
    writes.insert(Turn(player_id=player.pk, number=0, choice="start", events=run.events))
    standings.enter(player)
    return player
