"""The state of each of a teacher's classes. The number of queries does not grow with the classes."""

from collections import Counter, defaultdict
from typing import NamedTuple

from django.utils import timezone

from game.learning.activity import PLAYING_FOR
from game.library.listing import in_natural_order, in_order
from game.models import Classroom, Homework, PlanEntry, Player, Practice, Raider, Topic
from game.models.plan import NOW
from game.turns.lessons import Lesson, lessons_in


class Overview(NamedTuple):
    classroom: Classroom
    lesson: Lesson
    playing: int
    topics_now: list[Topic]
    next_homework: Homework | None


def of(classes: list[Classroom]) -> list[Overview]:
    ids = [each.pk for each in classes]
    lessons = {each.classroom.pk: each for each in lessons_in(Classroom.objects.filter(pk__in=ids))}
    playing = Counter(class_id for class_id, _account in _playing_in(ids))
    topics = defaultdict(list)
    for entry in PlanEntry.objects.filter(classroom__in=ids).asked().select_related("topic"):
        if entry.state_today == NOW:
            topics[entry.classroom_id].append(entry.topic)
    due = Homework.objects.filter(world__classroom__in=ids, due__gte=timezone.localdate()).select_related("world")
    homework = {each.world.classroom_id: each for each in due.order_by("-due")}
    return [
        Overview(each, lessons[each.pk], playing.get(each.pk, 0), in_order(topics[each.pk]), homework.get(each.pk))
        for each in sorted(classes, key=lambda each: in_natural_order(each.name))
        if each.pk in lessons  # unless it has just been deleted
    ]


def _playing_in(class_ids: list[int]) -> set[tuple[int, int]]:
    """Each class and account, in a run, a practice or a raid."""
    lately = timezone.now() - PLAYING_FOR
    recent = {"world__classroom__in": class_ids, "played_at__gt": lately}
    raiders = Raider.objects.filter(raid__classroom__in=class_ids, raid__ending="", active_at__gt=lately)
    return {
        *Player.objects.filter(**recent, ending="").values_list("world__classroom", "account"),
        *Practice.objects.filter(**recent).exclude(menu="").values_list("world__classroom", "account"),
        *raiders.values_list("raid__classroom", "account"),
    }
