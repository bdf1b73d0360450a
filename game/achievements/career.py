"""What a player has done in the runs, raids and practices that are still stored."""

from collections import defaultdict
from collections.abc import Collection
from datetime import date, datetime
from itertools import pairwise
from typing import Any, NamedTuple

from django.db.models import Count, Max, Q
from django.utils import timezone

from game.models import Answer, Catch, Player, Raider

FEWEST_STEPS = 5  # for a run to count as finished, so that quitting at once earns nothing

_COPIED = ("id", "world_id", "story_id", "rank", "role", "ending", "score", "steps", "deeds", "met")
_TIMES = ("started_at", "played_at", "stopped_at")


class Record(NamedTuple):
    """One run."""

    id: int
    world_id: int
    story_id: int | None
    rank: int
    role: str
    ending: str
    score: int
    steps: int
    day: date
    last_at: datetime  # when it ended, or was last played
    deeds: dict[str, int]
    perks: list[str]
    met: list[int]
    caught: list[str]  # species, by their keys, which copies of a world share
    asked: int
    right: int


class Bout(NamedTuple):
    """The answers given in one raid or one practice."""

    raider_id: int | None
    practice_id: int | None
    asked: int
    right: int
    last_at: datetime
    boss: str  # this and the rest are blank for a practice
    ending: str
    aids: int


class Career:
    def __init__(self, records: list[Record], bouts: Collection[Bout] = ()) -> None:
        self.records, self.bouts = records, bouts  # the oldest run first
        self.finished = [each for each in records if each.ending and each.steps >= FEWEST_STEPS]
        self.wins = [each for each in records if each.ending == "won"]
        self.raids = [each for each in bouts if each.raider_id]
        self.raids_won = [each for each in self.raids if each.ending == "won"]

    @classmethod
    def of(cls, account_id: int) -> "Career":
        answers = list(
            Answer.objects.filter(account_id=account_id)
            .values_list("player_id", "raider_id", "practice_id")
            .annotate(asked=Count("pk"), known=Count("pk", filter=Q(right=True)), last=Max("given_at"))
        )
        catches = Catch.objects.filter(player__account_id=account_id).values_list("player_id", "creature__key")
        runs = Player.objects.filter(account_id=account_id).order_by("pk")
        counts = {run_id: (asked, right) for run_id, _, _, asked, right, _ in answers if run_id}
        caught = defaultdict(list)
        for run_id, key in catches:
            caught[run_id].append(key)
        records = []
        for *copied, growth, started_at, played_at, stopped_at in runs.values_list(*_COPIED, "growth", *_TIMES):
            run = dict(zip(_COPIED, copied, strict=True))
            asked, right = counts.get(run["id"], (0, 0))
            records.append(
                Record(
                    **run,
                    day=timezone.localdate(started_at),
                    last_at=stopped_at or played_at,
                    perks=growth["perks"] if growth else [],
                    caught=caught[run["id"]],
                    asked=asked,
                    right=right,
                )
            )
        raiders = Raider.objects.filter(account_id=account_id).values_list("pk", "raid__boss", "raid__ending", "aids")
        raids: dict[int, list[Any]] = {pk: figures for pk, *figures in raiders}
        bouts = [
            Bout._make([pk, *figures, *raids.get(pk, ("", "", 0))]) for run_id, pk, *figures in answers if not run_id
        ]
        return cls(records, bouts)

    def without(
        self, run_ids: Collection[int], raider_ids: Collection[int] = (), practice_ids: Collection[int] = ()
    ) -> "Career":
        bouts = [
            each for each in self.bouts if each.raider_id not in raider_ids and each.practice_id not in practice_ids
        ]
        return Career([each for each in self.records if each.id not in run_ids], bouts)

    def around_end_of(self, run_id: int) -> tuple["Career", "Career"]:
        """Two careers: everything that finished before this run did, and the same with this run added."""
        end = next((each.last_at for each in self.records if each.id == run_id), None)
        if end is None:  # the run has just been deleted
            return self, self
        after = self._until(end, run_id)
        return after.without([run_id]), after

    def around_raid(self, raider_id: int) -> tuple["Career", "Career"]:
        """The same for a raid, which finishes for a raider with their last answer."""
        end = next((each.last_at for each in self.raids if each.raider_id == raider_id), None)
        if end is None:
            return self, self
        after = self._until(end, 0)
        return after.without([], [raider_id]), after

    def _until(self, end: datetime, run_id: int) -> "Career":
        records = [each for each in self.records if each.ending and (each.last_at, each.id) <= (end, run_id)]
        return Career(records, [each for each in self.bouts if each.last_at <= end])

    def total(self, figure: str) -> int:
        return sum(getattr(each, figure, 0) for each in (*self.records, *self.bouts))

    def deeds(self, deed: str) -> int:
        return sum(each.deeds.get(deed, 0) for each in self.records)

    def different(self, things: str) -> set:
        return {thing for each in self.records for thing in getattr(each, things)}

    def personal_bests(self) -> int:
        """How many finished runs beat every earlier one in their world, story and rank."""
        best: dict[tuple[int, int | None, int], int] = {}
        count = 0
        for run in self.finished:
            board = run.world_id, run.story_id, run.rank
            to_beat = best.get(board, run.score)
            count += run.score > to_beat
            best[board] = max(to_beat, run.score)
        return count

    def comebacks(self) -> int:
        """How many wins came after a death in the same world."""
        first_fall = {run.world_id: run.id for run in reversed(self.finished) if run.ending == "died"}
        return sum(run.ending == "won" and run.id > first_fall.get(run.world_id, run.id) for run in self.finished)

    def better_lessons(self, fewest_questions: int) -> int:
        """How many finished runs had a greater share of right answers than the one before."""
        shares = [each.right / each.asked for each in self.finished if each.asked >= fewest_questions]
        return sum(later > earlier for earlier, later in pairwise(shares))
