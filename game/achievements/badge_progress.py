"""How far a career has got towards each badge."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from game.achievements.badges import BADGES, Badge
from game.achievements.career import Career
from game.models import Achievements


class Progress(NamedTuple):
    key: str
    badge: Badge
    so_far: int

    @property
    def earned(self) -> bool:
        return self.so_far == self.badge.target


def progress(career: Career, stored: Achievements) -> list[Progress]:
    return [
        Progress(key, badge, badge.target if key in stored.badges else _so_far(key, career, stored.progress))
        for key, badge in BADGES.items()
    ]


def reached(career: Career, carried: Mapping[str, Any]) -> set[str]:
    """The badges whose targets are met by the career, with what was `carried` over from deleted runs."""
    return {key for key, badge in BADGES.items() if _so_far(key, career, carried) == badge.target}


def lost(key: str, career: Career, rest: Career, carried: Mapping[str, Any]) -> int | list[str]:
    """The progress to store so that a badge's count stays the same when only the `rest` of a career is left."""
    missing = _with_carried(key, career, carried) - BADGES[key].tally(rest)
    return sorted(missing) if isinstance(missing, set) else missing


def _so_far(key: str, career: Career, carried: Mapping[str, Any]) -> int:
    count = _with_carried(key, career, carried)
    return min(BADGES[key].target, len(count) if isinstance(count, set) else count)


def _with_carried(key: str, career: Career, carried: Mapping[str, Any]) -> Any:
    count = BADGES[key].tally(career)
    return count.union(carried.get(key, ())) if isinstance(count, set) else count + carried.get(key, 0)
