"""What keeps a pupil out of a world for now: a class's Pause, or its Today's world."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django.db.models import Case, F, OuterRef, Subquery, When

from game.models import Account, Classroom, Raid
from game.models.raid import earliest_play_that_counts
from game.turns.prepared import Prepared

_CLASSES: Prepared[Any] = Prepared(
    lambda pk, since: (
        Classroom.objects.attended_by(Account(pk=pk))
        .annotate(today_slug=Case(When(today__visible=True, today__classroom=F("pk"), then="today__slug")))
        .annotate(raid_id=Subquery(Raid.objects.calling(since).filter(classroom=OuterRef("pk")).values("pk")))
        .order_by()
    )
)


class Today(NamedTuple):
    world_id: int
    slug: str
    stamp: float  # tells one press of the button from the next


class Hold(NamedTuple):
    instead: Today | None = None  # where to go, unless it is a pause

    @property
    def reason(self) -> str:
        return "not_today" if self.instead else "paused"


def classes_of(account: Account) -> list[Classroom]:
    """Those that can hold this account."""
    return [each for each in _CLASSES.all(account.pk, earliest_play_that_counts()) if not each.is_taught_by(account)]


def today_in(classroom: Classroom) -> Today | None:
    """For a class from `classes_of`. A world that the owner has closed or moved is nobody's Today's world."""
    slug = vars(classroom)["today_slug"]
    if slug and classroom.today_id and (until := classroom.today_until):
        return Today(classroom.today_id, slug, until.timestamp())
    return None


def raids_in(classes: Iterable[Classroom]) -> list[int]:
    """For classes from `classes_of`: the raids that they invite their pupils to, the latest first."""
    return sorted(filter(None, (vars(each)["raid_id"] for each in classes)), reverse=True)


def hold_on(account: Account, classes: Iterable[Classroom], world_id: int, owner_id: int | None) -> Hold | None:
    """A world answers to the class that owns it, and a public one to the class that made the account."""
    in_charge = owner_id or (None if account.is_staff else account.managed_by_id)
    classroom = next((each for each in classes if each.pk == in_charge), None)
    if classroom is None:
        return None
    if (today := today_in(classroom)) and today.world_id != world_id:
        return Hold(today)
    return Hold() if (classroom.paused if owner_id else classroom.wide_pause_until) else None
