"""Ranks each account's best run in a season."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from django.contrib.auth.models import AnonymousUser
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from game.achievements.badges import portrait_of, title_of
from game.art import heroes
from game.content import character_names
from game.models import Account, Classroom, Membership, Season, Standing, World
from game.roles import ROLES
from game.text import legible
from game.turns.courses import FIRST_COURSE, Course

PAGE_SIZE = 50
TOP = 5
NEIGHBOURS = 1
ORDER = ("-score", "reached_at", "pk")


def role_picture(role: str) -> str:
    """Always with the default look, since a pupil's own is private."""
    return heroes.picture_of({}, role)


class Row(NamedTuple):
    rank: int
    score: int
    name: str
    role: str
    in_progress: bool
    account_id: int
    title: str = ""  # `title` and `portrait` are badge keys
    portrait: str = ""
    is_own: bool = False

    def shown_title(self) -> str:
        return title_of(self.title)

    def picture(self) -> str:
        return portrait_of(self.portrait) or role_picture(self.role)

    def remarks(self) -> Iterator[str]:
        if self.role in ROLES:
            yield _(ROLES[self.role].title)
        if self.in_progress:
            yield _("still playing")
        if self.is_own:
            # Translators: it marks the reader's own row on a leaderboard.
            yield _("you")


def season_on_show(world: World, newest: Season | None = None) -> Season:
    """The current season, except that a closed contest stays up until somebody starts a new run."""
    newest = newest or world.seasons.latest("number")
    if newest.ended_at and not world.players.filter(started_at__gt=newest.ended_at).exists():
        return newest
    return world.seasons.current() if newest.ended_at else newest


def board_mode(world: World, viewer: Account | AnonymousUser) -> str:
    """How much of the board the viewer may see. A public board follows the strictest of the viewer's classes."""
    if not isinstance(viewer, Account):
        return world.classroom.board if world.classroom else Classroom.Board.FULL
    if world.classroom:
        return Classroom.Board.FULL if world.classroom.is_taught_by(viewer) else world.classroom.board
    modes = set(Classroom.objects.governing(viewer).values_list("board", flat=True))
    return next((mode for mode in (Classroom.Board.HIDDEN, Classroom.Board.TOP) if mode in modes), Classroom.Board.FULL)


class Board:
    """One season's board for one course. Counting is the slow part of a long board, so rows are counted only once."""

    def __init__(
        self, world: World, season_id: int, role: str = "", viewer_id: int | None = None, course: Course = FIRST_COURSE
    ) -> None:
        standings = Standing.objects.filter(season_id=season_id, role=role or Standing.ALL_ROLES, **course._asdict())
        if world.classroom_id:
            pupils = Membership.objects.filter(classroom_id=world.classroom_id, removed=False, account__is_staff=False)
            standings = standings.filter(account_id__in=pupils.values("account_id"))
        elif (hiding := Classroom.objects.filter(board=Classroom.Board.HIDDEN)).exists():
            standings = standings.exclude(account__in=hiding.governed_accounts())
        self.is_public = not world.classroom_id
        self.standings = standings.order_by(*ORDER)
        self.season_id, self.course = season_id, course
        self.viewer_id = viewer_id

    @cached_property
    def top_size(self) -> int:
        """How many a limited board names. The few on one course may be the weakest of their class, so only half are."""
        upper_half = (self.standings[: 2 * TOP].count() + 1) // 2
        on_other_courses = Standing.objects.filter(season_id=self.season_id).exclude(**self.course._asdict())
        return upper_half if upper_half < TOP and on_other_courses.exists() else TOP

    @cached_property
    def own(self) -> Row | None:
        if self.viewer_id is None:
            return None
        # The ordering is cleared, because with it SQLite would scan the board's whole index for this one row.
        key = self.standings.filter(account_id=self.viewer_id).order_by().values("pk")
        found = self._details(Standing.objects.filter(pk__in=key))
        found = self._with_class_privacy(found)
        return found[0]._replace(rank=self.rank_of(found[0].score)) if found else None

    def count(self) -> int:
        if self.own is None:
            return self.standings.count()
        return self.own.rank - 1 + self.standings.filter(score__lte=self.own.score).count()

    def rank_of(self, score: int) -> int:
        return 1 + self.standings.filter(score__gt=score).count()

    def rank_of_own_run(self, score: int) -> int | None:
        """The rank of one of the viewer's runs among everyone else's best. None if the viewer is not ranked."""
        if self.own is None:
            return None
        return self.own.rank if score == self.own.score else self.rank_of(score) - 1

    def rows(self, start: int, stop: int) -> list[Row]:
        # Fetch the primary keys first: that query needs only the index, however large the offset.
        keys = list(self.standings.values_list("pk", flat=True)[start:stop])
        rows: list[Row] = []
        for position, row in enumerate(self._details(Standing.objects.filter(pk__in=keys)), start + 1):
            if not rows:
                tied = list(self.standings.filter(score=row.score).values_list("pk", flat=True)) if start else keys
                rank = position - (tied.index(keys[0]) if keys[0] in tied else 0)
            elif row.score != rows[-1].score:
                rank = position
            rows.append(row._replace(rank=rank))
        return self._with_class_privacy(rows)

    def _with_class_privacy(self, rows: list[Row]) -> list[Row]:
        """On a public board, makes up a pupil's name, or hides it below the top five, if their class asks for that."""
        if not (self.is_public and rows):
            return rows

        def governed(**setting: object) -> set[int]:
            accounts = Classroom.objects.filter(**setting).governed_accounts()
            return set(accounts.filter(pk__in=[row.account_id for row in rows]).values_list("pk", flat=True))

        made_up, top_only = governed(generated_names=True), governed(board=Classroom.Board.TOP)
        shown = []
        for row in rows:
            if row.account_id in top_only and row.rank > self.top_size and row.account_id != self.viewer_id:
                row = row._replace(name=_("Somebody"), title="", portrait="")
            elif row.account_id in made_up and not character_names.is_generated(row.name):
                row = row._replace(name=character_names.numbered(row.account_id))
            shown.append(row)
        return shown

    def with_own_row(self, rows: list[Row]) -> tuple[list[Row], list[Row]]:
        """Returns `rows`, and a second list with the viewer's own row if it is not among them."""
        is_listed = any(row.account_id == self.viewer_id for row in rows)
        return rows, [self.own] if not is_listed and self.own else []

    def top_and_neighbours(self) -> tuple[list[Row], list[Row]]:
        order, top = list(self.standings.values_list("account_id", flat=True)), self.top_size
        if self.viewer_id not in order:
            return self.rows(0, top), []
        at = order.index(self.viewer_id)
        return self.rows(0, top), self.rows(max(top, at - NEIGHBOURS), max(top, at + NEIGHBOURS + 1))

    @staticmethod
    def _details(standings: QuerySet[Standing]) -> list[Row]:
        columns = (
            "score",
            "player__name",
            "player__role",
            "player__ending",
            "account_id",
            "account__title",
            "account__portrait",
        )
        found = standings.order_by(*ORDER).values_list(*columns)
        return [Row(0, score, _shown(name), role, not ending, *rest) for score, name, role, ending, *rest in found]


def _shown(name: str) -> str:
    """Forms reject illegible names, but an older database may still hold some."""
    return name if name.isascii() else legible(name) or "?"
