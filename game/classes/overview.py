"""The state of each of a teacher's classes. The number of queries does not grow with the classes."""

from collections import defaultdict
from typing import NamedTuple

from django.db.models import Count
from django.utils import timezone

from game.learning.activity import PLAYING_FOR
from game.library.listing import in_natural_order, in_order
from game.models import Classroom, Homework, PlanEntry, Player, Topic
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
    runs = Player.objects.filter(world__classroom__in=ids, ending="", played_at__gt=timezone.now() - PLAYING_FOR)
    playing = dict(runs.values_list("world__classroom").annotate(Count("account", distinct=True)))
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
