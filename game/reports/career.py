"""What a player has done in all their runs. It is worked out from the runs themselves, so old ones count."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from itertools import pairwise
from typing import Any, NamedTuple

from django.db.models import Count, Q
from django.utils import timezone

from game.models import Answer, Catch, Player
from game.turns.prepared import Prepared

FEWEST_STEPS = 5  # for a run to count as one: starting and quitting at once is no feat

_COPIED = ("id", "world_id", "role", "ending", "score", "steps", "deeds", "met")
_RUNS: Prepared[Any] = Prepared(
    lambda account_id: (
        Player.objects.filter(account_id=account_id)
        .order_by("pk")
        .values_list(*_COPIED, "floor", "world__boss_every", "started_at", "growth")
    )
)
_CATCHES = Prepared(
    lambda account_id: Catch.objects.filter(player__account_id=account_id).values_list("player_id", "creature__key")
)
_ANSWERS_BY_RUN = Prepared(
    lambda account_id: (
        Answer.objects.filter(account_id=account_id)
        .values_list("player_id")
        .annotate(Count("pk"), known=Count("pk", filter=Q(right=True)))
    )
)


class Record(NamedTuple):
    """One run."""

    id: int
    world_id: int
    role: str
    ending: str
    score: int
    steps: int
    bosses: int
    day: date
    deeds: dict[str, int]
    perks: list[str]
    met: list[int]
    caught: list[str]  # species, by their keys, which copies of a world share
    asked: int
    right: int


class Career:
    def __init__(self, records: list[Record], in_raids: dict[str, int] | None = None) -> None:
        self.in_raids = in_raids or {}  # questions `asked`, and `right`
        self.records = records  # the oldest first
        self.finished = [each for each in records if each.ending and each.steps >= FEWEST_STEPS]
        self.wins = [each for each in records if each.ending == "won"]

    @classmethod
    def of(cls, account_id: int) -> "Career":
        counts = {row[0]: row[1:] for row in _ANSWERS_BY_RUN.all(account_id)}
        caught = defaultdict(list)
        for run_id, key in _CATCHES.all(account_id):
            caught[run_id].append(key)
        records = []
        for *copied, floor, boss_every, started_at, growth in _RUNS.all(account_id):
            run = dict(zip(_COPIED, copied, strict=True))
            asked, right = counts.get(run["id"], (0, 0))
            records.append(
                Record(
                    **run,
                    bosses=(floor - 1) // boss_every,  # nothing slips past a boss
                    day=timezone.localdate(started_at),
                    perks=growth["perks"] if growth else [],
                    caught=caught[run["id"]],
                    asked=asked,
                    right=right,
                )
            )
        return cls(records, dict(zip(("asked", "right"), counts.get(None, ()), strict=False)))

    def until(self, run_id: int) -> "Career":
        """Without that run and any later one."""
        return Career([each for each in self.records if each.id < run_id], self.in_raids)

    def total(self, figure: str) -> int:
        return sum(getattr(each, figure) for each in self.records) + self.in_raids.get(figure, 0)

    def deeds(self, deed: str) -> int:
        return sum(each.deeds.get(deed, 0) for each in self.records)

    def different(self, things: str) -> set:
        return {thing for each in self.records for thing in getattr(each, things)}

    def personal_bests(self) -> int:
        """How many finished runs beat every earlier one in their world."""
        return sum(run.score > max(each.score for each in earlier) for run, earlier in self._with_earlier() if earlier)

    def comebacks(self) -> int:
        return sum(
            run.ending == "won" and any(each.ending == "died" for each in earlier)
            for run, earlier in self._with_earlier()
        )

    def better_lessons(self, fewest_questions: int) -> int:
        """How many finished runs had a greater share of right answers than the one before."""
        shares = [each.right / each.asked for each in self.finished if each.asked >= fewest_questions]
        return sum(later > earlier for earlier, later in pairwise(shares))

    def _with_earlier(self) -> Iterator[tuple[Record, list[Record]]]:
        by_world: dict[int, list[Record]] = defaultdict(list)
        for run in self.finished:
            yield run, by_world[run.world_id]
            by_world[run.world_id].append(run)
