"""Counts a pupil's right answers towards homework, and keeps its topics asked until they have finished it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from game.db.prepared import Prepared
from game.models import Answer, Homework, Membership, World
from game.questions.bank import Bank
from game.questions.memory import Memory
from game.turns.catalogues import StoredCatalogue
from game.turns.lessons import lesson_in

_RIGHT_BETWEEN = Prepared(
    lambda account_id, class_id, after, to: Answer.objects.filter(
        account_id=account_id, world__classroom=class_id, right=True, pk__gt=after, pk__lte=to
    ).values_list("pk", "topic_id", "given_at")
)


class Towards(NamedTuple):
    done: int
    target: int


def counts(account_id: int, catalogue: StoredCatalogue, through: int) -> list[list[Any]]:
    """For `Memory.homework`, the most pressing first. Homework that was done in time is left out once it is due."""
    class_id = catalogue.world.classroom_id
    if not (catalogue.homework and class_id and (homework := _set_for(account_id, class_id, catalogue))):
        return []
    answers = _RIGHT_BETWEEN.all(account_id, class_id, min(each.after_answer for each in homework), through)
    found = []
    for each in sorted(homework, key=lambda each: each.due < catalogue.day):
        times = [
            at for pk, topic, at in answers if pk > each.after_answer and (not each.topics or topic in each.topics)
        ]
        if each.due >= catalogue.day or sum(map(each.deadline.__gt__, times)) < each.target:
            found.append([each.pk, len(times), each.topics])
    return found


def _set_for(account_id: int, class_id: int, catalogue: StoredCatalogue) -> list[Homework]:
    """As on the pupil's home page, without any in a closed world, or that was due before they joined."""
    joined = Membership.objects.filter(account_id=account_id, classroom_id=class_id).values_list("joined_at", flat=True)
    joined_at = joined.first()
    open_worlds = set(World.objects.filter(classroom_id=class_id, visible=True).values_list("pk", flat=True))
    homework = [each for each in catalogue.homework.values() if each.world_id in open_worlds]
    return [each for each in homework if not (joined_at and each.is_overdue and joined_at >= each.deadline)]


def towards(catalogue: StoredCatalogue, counted: list[list[Any]]) -> Towards | None:
    """The progress to show after a right answer: in the first homework that is unfinished, if there is one."""
    homework = catalogue.homework
    progress = [Towards(right, homework[pk].target) for pk, right, _topics in counted if pk in homework]
    return min(progress, key=lambda each: each.done >= each.target, default=None)


def asked_in(catalogue: StoredCatalogue, is_today: bool) -> list[Homework]:
    """A world that asks no questions still asks homework's, if the homework or Today's world sends pupils to it."""
    world, homework = catalogue.world, catalogue.homework.values()
    if world.asks_questions or (is_today and world.classroom_id and lesson_in(world.classroom_id).today):
        return list(homework)
    return [each for each in homework if each.world_id == world.pk]


def added_to(bank: Bank, catalogue: StoredCatalogue, homework: Sequence[Homework], memory: Memory) -> Bank:
    right = {pk: count for pk, count, _topics in memory.homework}
    owed = [each for each in homework if right.get(each.pk, each.target) < each.target]
    if bank.topics:  # then homework on any topic needs nothing more
        owed = [each for each in owed if each.topics]
    if not owed:
        return bank
    bank = bank if all(each.topics for each in owed) else catalogue.plan
    topic_ids = {pk for each in owed for pk in each.topics or (() if bank.topics else each.spare_topics)}
    return bank.with_homework(catalogue.sources(topic_ids))
