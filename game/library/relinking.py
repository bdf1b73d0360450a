"""Points all that a class has done with a topic at a copy of it, so that its pupils notice no change."""

from collections.abc import Collection
from itertools import islice
from typing import Any

from django.db.models import Case, When

from game.models import Answer, Homework, Player, Practice, Raider, World
from game.questions.memory import Memory

CASES_AT_ONCE = 200
HOMEWORKS_LISTS = ("topics", "spare_topics", "lost_topics")


def relink(class_ids: Collection[int | None], topics: dict[int, int], questions: dict[int, int]) -> None:
    """Both maps give new ids by old ones."""
    worlds = list(World.objects.sharing_plans(class_ids).values_list("pk", flat=True))
    answers = Answer.objects.filter(world__in=worlds)
    answered = iter(questions.keys() & answers.values_list("question_id", flat=True).distinct())
    while ids := list(islice(answered, CASES_AT_ONCE)):
        new_id = Case(*(When(question_id=pk, then=questions[pk]) for pk in ids))
        answers.filter(question_id__in=ids).update(question_id=new_id)
    for old, new in topics.items():
        answers.filter(topic_id=old).update(topic_id=new)
    for homework in Homework.objects.filter(world__in=worlds):
        lists = {name: [topics.get(pk, pk) for pk in getattr(homework, name)] for name in HOMEWORKS_LISTS}
        Homework.objects.filter(pk=homework.pk).update(**lists)

    def in_hand(asked: dict[str, Any]) -> dict[str, Any]:
        ids = {"id": questions, "topic_id": topics}
        return asked | {name: new.get(asked[name], asked[name]) for name, new in ids.items() if name in asked}

    def remembered(memory: dict[str, Any]) -> dict[str, Any]:
        return vars(Memory(**memory).renumbered(topics, questions))

    # Each update names the turn that was read, so that it cannot undo one that a pupil has just taken.
    for player in Player.objects.filter(world__in=worlds, ending="", memory__isnull=False):
        for notes in (each["notes"] for each in player.interruptions if "asked" in each["notes"]):
            notes["asked"] = in_hand(notes["asked"])
        values = {"memory": remembered(player.memory or {}), "interruptions": player.interruptions}
        Player.objects.filter(pk=player.pk, turn=player.turn).update(**values)
    for raider in Raider.objects.filter(raid__world__in=worlds, raid__ending=""):
        values = {"memory": remembered(raider.memory), "asked": in_hand(raider.asked)}
        Raider.objects.filter(pk=raider.pk, turn=raider.turn).update(**values)
    for practice in Practice.objects.filter(world__in=worlds).exclude(menu=""):
        Practice.objects.filter(pk=practice.pk, turn=practice.turn).update(
            memory=remembered(practice.memory),
            asked=in_hand(practice.asked),
            topics=[topics.get(pk, pk) for pk in practice.topics],
            met=[questions.get(pk, pk) for pk in practice.met],
            retries=[[due, in_hand(asked)] for due, asked in practice.retries],
        )
