"""Counts a goal from the class's answers whenever it is looked at, which costs a turn nothing.

The class's row holds only how many goals it has reached, and when the present one began.
"""

from typing import NamedTuple

from django.db import connection
from django.db.models import IntegerField, OuterRef, QuerySet, Subquery
from django.db.models.functions import TruncDate
from django.utils import timezone

from game.models import Answer, Classroom, World

POINTS_EACH = 60  # of the target, for each pupil: three or four lessons' worth
MOST_EACH = 100  # so it takes at least three fifths of the class
# Hops from each topic to the next in an index, where DISTINCT would read every answer.
TOPICS_ANSWERED = """
    WITH RECURSIVE hop (world, topic) AS (
        SELECT id, CAST(0 AS bigint) FROM game_world WHERE classroom_id = %s
        UNION ALL
        SELECT world, (SELECT MIN(topic_id) FROM game_answer WHERE world_id = world AND topic_id > hop.topic)
        FROM hop WHERE topic IS NOT NULL
    )
    SELECT DISTINCT topic FROM hop WHERE topic > 0
"""


class Filling(NamedTuple):
    parts: dict[int, int]  # points, by the pupil's account

    @property
    def done(self) -> int:
        return sum(self.parts.values())

    @property
    def target(self) -> int:
        return POINTS_EACH * max(1, len(self.parts))


class RowCount(Subquery):
    template = "(SELECT COUNT(*) FROM (%(subquery)s) AS counted)"
    output_field = IntegerField()
    empty_result_set_value = 0


def update_goal(classroom: Classroom) -> Filling:
    """How full the present goal is. If that one is full, it is stored as reached, here and on `classroom`."""
    filling = _count(classroom)
    if filling.done < filling.target:
        return filling
    # Of two requests that both find it full, only the first matches.
    as_loaded = Classroom.objects.filter(pk=classroom.pk, goals_reached=classroom.goals_reached)
    as_loaded.update(goals_reached=classroom.goals_reached + 1, goal_since=timezone.now())
    classroom.refresh_from_db(fields=["goals_reached", "goal_since"])
    return _count(classroom)


def keep_reached(classes: QuerySet[Classroom]) -> None:
    """Call this before their pupils or answers change, or a goal that is full but unseen could be lost."""
    for classroom in classes.distinct():
        update_goal(classroom)


def _count(classroom: Classroom) -> Filling:
    """A point for each different question or sum that a pupil got right on each day."""
    worlds = World.objects.filter(classroom=classroom.pk)
    with connection.cursor() as cursor:
        cursor.execute(TOPICS_ANSWERED, [classroom.pk])
        topics = [topic for (topic,) in cursor.fetchall()]
    # Naming each column of `answers_by_pupil` up to the date lets it skip the earlier goals' answers. SQLite does not
    # take `right=True` for such a condition.
    answers = Answer.objects.filter(
        world__in=worlds, account=OuterRef("account"), topic_id__in=topics, right__in=[True]
    )
    if classroom.goal_since:
        answers = answers.filter(given_at__gt=classroom.goal_since)
    day = TruncDate("given_at", tzinfo=timezone.get_default_timezone())
    # The database stops reading a pupil's answers when it reaches the cap.
    points = answers.values("topic_id", "question_id", "recipe", day=day).distinct()[:MOST_EACH]
    pupils = classroom.memberships.filter(removed=False, account__is_staff=False)
    return Filling(dict(pupils.values_list("account", RowCount(points))))
