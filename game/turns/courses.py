"""A course is a story at a rank. Only runs of the same course are compared."""

from datetime import datetime
from typing import NamedTuple, Self

from django.utils import timezone

from game.models import Player, Season
from game.models.creature import WEEKS_IN_A_CYCLE


class Course(NamedTuple):
    story_id: int = 0  # 0 for the first story
    rank: int = 0

    @classmethod
    def of(cls, row: Player | Season) -> Self:
        return cls(row.story_id or 0, row.rank)

    def query(self) -> str:
        return f"story={self.story_id}&rank={self.rank}"


FIRST_COURSE = Course()


def week_of(moment: datetime | None = None) -> int:
    """The week of the cycle in which visitors come round, from 1. Weeks begin on Monday."""
    return (timezone.localdate(moment).toordinal() - 1) // 7 % WEEKS_IN_A_CYCLE + 1
