"""The grid of marks, a row for each pupil and a column for each topic, for `grid.html` and `download_rows.py`."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Count, Q
from django.utils.translation import gettext as _

from game.learning.marks import WEAK, Marks
from game.learning.scope import Scope
from game.library.listing import in_natural_order
from game.models import Account, PlanEntry, Topic
from game.text import fold

FIRST_TO_HELP = 3
CELLS_A_PAGE, FEWEST_COLUMNS, MOST_COLUMNS = 500, 4, 24
BY_NAME, OVERALL, BY_TOPIC = "name", "all", "topic:"


class Column(NamedTuple):
    """Topics of one name share a column."""

    name: str
    is_generated: bool

    @property
    def shown_name(self) -> str:
        return _(self.name) if self.is_generated else self.name

    @property
    def order(self) -> str:
        return BY_TOPIC + self.name


class Row(NamedTuple):
    pupil: Account
    cells: dict[Column, Marks]  # only those with answers
    total: Marks

    def cell(self, column: Column) -> Marks:
        return self.cells.get(column) or Marks()

    def weakest(self) -> tuple[Column | None, Marks]:
        """The pupil's weakest topic and its marks. The topic is None if their overall marks rank as weaker."""
        candidates: list[tuple[Column | None, Marks]] = [*self.cells.items(), (None, self.total)]
        return min(candidates, key=lambda each: (each[1].verdict != WEAK, each[1].worst_first))


class Grid:
    def __init__(self, scope: Scope) -> None:
        # Grouped by world first, to match the index.
        counts = scope.answers().values_list("world_id", "account_id", "topic_id", "right")
        counted = list(counts.annotate(Count("pk"), passed=Count("pk", filter=Q(given=""))))
        columns = _columns(scope, {(world_id, topic_id) for world_id, _account, topic_id, *_rest in counted})
        cells = defaultdict[int, dict[Column, Marks]](dict)
        for _world, account_id, topic_id, right, count, passed in counted:
            row, column, marks = cells[account_id], columns[topic_id], Marks.alike(right, count, passed)
            row[column] = Marks.total((row[column], marks)) if column in row else marks
        self.columns = sorted(set(columns.values()), key=lambda each: in_natural_order(each.shown_name))
        self.rows = [Row(pupil, cells[pupil.pk], Marks.total(cells[pupil.pk].values())) for pupil in scope.pupils]
        self.total = Marks.total(row.total for row in self.rows)

    @property
    def columns_a_page(self) -> int:
        return max(FEWEST_COLUMNS, min(MOST_COLUMNS, CELLS_A_PAGE // (len(self.rows) or 1)))

    def totals(self, columns: Iterable[Column]) -> list[Marks]:
        return [Marks.total(row.cell(column) for row in self.rows) for column in columns]

    def sorted_rows(self, order: str) -> list[Row]:
        """Weakest first, or last if `order` starts with "-". Pupils with too few answers are last either way."""
        by, sign = order.removeprefix("-"), -1 if order.startswith("-") else 1
        column = next((each for each in self.columns if each.order == by), None)
        if not column and by != OVERALL:
            return self.rows[::sign]

        def place(row: Row) -> tuple[bool, bool, float]:
            marks = row.cell(column) if column else row.total
            return not marks.is_enough, not marks.asked, sign * marks.right / (marks.asked or 1)

        return sorted(self.rows, key=place)

    def needing_help(self) -> list[tuple[Account, Column | None, Marks]]:
        """The most in need first."""
        weakest = [(row.pupil, *row.weakest()) for row in self.rows]
        return sorted((each for each in weakest if each[2].verdict == WEAK), key=lambda each: each[2].worst_first)


def _columns(scope: Scope, answered: set[tuple[int, int]]) -> dict[int, Column]:
    """Columns by topic id, for topics that are asked or were answered. A deleted topic keeps the name that it had."""
    ids = {topic_id for _world, topic_id in answered}
    asked = PlanEntry.objects.of(scope.class_id).asked().values("topic")
    is_asking = any(world.asks_questions for world in scope.worlds)
    topics = Topic.objects.filter(Q(pk__in=ids) | Q(pk__in=asked if is_asking else ()))
    columns = {topic.pk: Column(topic.name, bool(topic.generator)) for topic in topics}
    for world_id, topic_id in sorted(answered):
        if topic_id not in columns:
            names = scope.answers().filter(world_id=world_id, topic_id=topic_id).values_list("topic", flat=True)
            columns[topic_id] = Column("".join(names[:1]), False)
    # If a teacher's topic and a generated topic share a column, it takes the teacher's name, untranslated.
    by_name = {fold(each.name): each for each in reversed(columns.values()) if not each.is_generated}
    return {pk: by_name.setdefault(fold(column.name), column) for pk, column in columns.items()}
