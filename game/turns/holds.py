"""What keeps a pupil out of a world for now: a class's Pause, or its Today's world."""

from collections.abc import Iterable
from typing import NamedTuple

from game.models import Account
from game.turns.lessons import Lesson, Today


class Hold(NamedTuple):
    instead: Today | None = None  # the world to play instead, or None for a pause

    @property
    def reason(self) -> str:
        return "not_today" if self.instead else "paused"


def hold_on(account: Account, lessons: Iterable[Lesson], world_id: int, owner_id: int | None) -> Hold | None:
    """A class's world obeys that class's lesson. A public world obeys that of the class that made the account."""
    in_charge = owner_id or (None if account.is_staff else account.managed_by_id)
    lesson = next((each for each in lessons if each.classroom.pk == in_charge), None)
    if lesson is None:
        return None
    if lesson.today and lesson.today.world_id != world_id:
        return Hold(lesson.today)
    return Hold() if lesson.is_paused else None
