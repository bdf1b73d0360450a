"""Ranks each account's best run in a season."""

from typing import NamedTuple

from django.contrib.auth.models import AnonymousUser
from django.db.models import Q

from game.models import Account, Classroom, Membership, Player, Season, Standing, World

PAGE_SIZE = 50
TOP = 5
NEIGHBOURS = 1


class Row(NamedTuple):
    rank: int
    score: int
    name: str
    role: str
    in_progress: bool
    account_id: int


def season_on_show(world: World) -> Season:
    """The current season, except that a closed contest stays up until somebody starts a new run."""
    newest = world.seasons.latest("number")
    if newest.ended_at and not world.players.filter(started_at__gt=newest.ended_at).exists():
        return newest
    return world.seasons.current() if newest.ended_at else newest


def board_mode(world: World, viewer: Account | AnonymousUser) -> str:
    classroom = world.classroom
    if classroom is None or (isinstance(viewer, Account) and classroom.is_taught_by(viewer)):
        return Classroom.Board.FULL
    return classroom.board


class Board:
    def __init__(self, world: World, season_id: int, role: str = "") -> None:
        standings = Standing.objects.filter(season_id=season_id, role=role or Standing.ALL_ROLES)
        if world.classroom_id:
            pupils = Membership.objects.filter(classroom_id=world.classroom_id, removed=False, account__is_staff=False)
            standings = standings.filter(account_id__in=pupils.values("account_id"))
        self.standings = standings.order_by("-score", "reached_at", "pk")

    def count(self) -> int:
        return self.standings.count()

    def rank_of(self, score: int) -> int:
        return 1 + self.standings.filter(score__gt=score).count()

    def rank_of_run(self, player: Player) -> int | None:
        """Where this run stands against everyone else's best. None for someone who is not ranked."""
        own = self.standings.filter(account_id=player.account_id).first()
        return None if own is None else self.rank_of(player.score) - (own.score > player.score)

    def rows(self, start: int, stop: int) -> list[Row]:
        # Keys first: they come from the index alone, however far down the page is.
        keys = list(self.standings.values_list("pk", flat=True)[start:stop])
        rows: list[Row] = []
        for position, row in enumerate(self._details(Q(pk__in=keys)), start + 1):
            if not rows:
                rank = self.rank_of(row.score) if start else 1
            elif row.score != rows[-1].score:
                rank = position
            rows.append(row._replace(rank=rank))
        return rows

    def row_of(self, account_id: int) -> Row | None:
        own = self._details(Q(pk__in=self.standings.filter(account_id=account_id).order_by().values("pk")))
        return own[0]._replace(rank=self.rank_of(own[0].score)) if own else None

    def with_own_row(self, rows: list[Row], account_id: int | None) -> tuple[list[Row], list[Row]]:
        """The rows, and apart from them the viewer's own if it is elsewhere."""
        if account_id is None or any(row.account_id == account_id for row in rows):
            return rows, []
        own = self.row_of(account_id)
        return rows, [own] if own else []

    def top_and_neighbours(self, account_id: int | None) -> tuple[list[Row], list[Row]]:
        """For class boards, which are short enough to read whole."""
        rows = self.rows(0, self.count())
        at = next((index for index, row in enumerate(rows) if row.account_id == account_id), None)
        return rows[:TOP], [] if at is None else rows[max(TOP, at - NEIGHBOURS) : at + NEIGHBOURS + 1]

    @staticmethod
    def _details(which: Q) -> list[Row]:
        found = (
            Standing.objects.filter(which)
            .order_by("-score", "reached_at", "pk")
            .values_list("score", "player__name", "player__role", "player__ending", "account_id")
        )
        return [Row(0, score, name, role, not ending, account) for score, name, role, ending, account in found]
