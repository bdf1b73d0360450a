from collections.abc import Iterable
from datetime import datetime
from typing import Any

from django.db import models
from django.db.models import Case, Max, Q, When
from django.utils import timezone

from game.models.account import Account
from game.models.player import Player
from game.models.practice import Practice
from game.models.raid import Raider
from game.models.world import World
from game.questions.asked import Asked, Given
from game.questions.kinds import kind_of, mark
from game.questions.knowledge import Past


class AnswerQuerySet(models.QuerySet["Answer"]):
    def for_memory(self) -> "models.QuerySet[Answer, Any]":
        """The rows that `pasts` takes, the oldest first."""
        # A contest picks levels at random, and a sum's second try comes after its answer has been shown.
        level = Case(When(player__attempt=None, is_retry=False, then="level"), default=0)
        return self.order_by("pk").values_list("topic_id", "question_id", level, "right", "given_at")

    def latest_id(self) -> int:
        return self.aggregate(pk=Max("pk", default=0))["pk"]


def pasts(rows: Iterable[tuple[int, int | None, int, bool, datetime]]) -> list[Past]:
    zone = timezone.get_default_timezone()
    return [
        Past(topic, question, level, right, at.astimezone(zone).toordinal())
        for topic, question, level, right, at in rows
    ]


class Answer(models.Model):
    """One answer, with a copy of the question. Plain ids let it outlast a deletion, and match again after an undo."""

    account = models.ForeignKey(Account, models.CASCADE, related_name="answers", db_index=False)
    world = models.ForeignKey(World, models.CASCADE, related_name="answers", db_index=False)
    # One of these three is set: an answer is given in a run, a raid or a practice.
    player = models.ForeignKey(Player, models.CASCADE, null=True, blank=True, related_name="answers")
    raider = models.ForeignKey(Raider, models.CASCADE, null=True, blank=True, related_name="answers", db_index=False)
    practice = models.ForeignKey(
        Practice, models.CASCADE, null=True, blank=True, related_name="answers", db_index=False
    )
    topic_id = models.BigIntegerField()
    topic = models.CharField(max_length=60)
    question_id = models.BigIntegerField(null=True, blank=True)
    text = models.TextField(blank=True)
    recipe = models.JSONField(null=True, blank=True)  # of a generated question, in place of its id and text
    level = models.IntegerField(default=0)
    given = models.TextField(blank=True)  # blank for "I don't know"
    parts = models.JSONField(null=True, blank=True)  # of an answer that has several. `given` then sums them up
    right = models.BooleanField()
    is_retry = models.BooleanField(default=False)  # the second try that a practice gives a miss
    given_at = models.DateTimeField(default=timezone.now)

    objects = AnswerQuerySet.as_manager()

    class Meta:
        indexes = [
            # It covers the checksum that tells whether a pupil's `Recollection` still holds.
            models.Index(fields=["account", "id", "right", "question_id"], name="answers_in_order"),
            models.Index(fields=["practice"], condition=Q(practice__isnull=False), name="answers_of_a_practice"),
            models.Index(fields=["raider"], condition=Q(raider__isnull=False), name="answers_of_a_raider"),
            # Covering indexes for the learning page, in the order of its GROUP BY, so that its queries need no sort.
            models.Index(
                fields=["world", "account", "topic_id", "right", "given_at", "given"], name="answers_by_pupil"
            ),
            models.Index(
                fields=["world", "topic_id", "question_id", "level", "right", "account", "given_at", "given"],
                name="answers_by_question",
            ),
        ]

    def __str__(self) -> str:
        return f"{'Right' if self.right else 'Wrong'} in {self.topic}"

    @classmethod
    def to(cls, asked: Asked, given: Given, **whose: int) -> "Answer":
        """A marked, unsaved answer to `asked`."""
        return cls(
            topic_id=asked.topic_id,
            topic=asked.topic,
            question_id=asked.id,
            text=asked.title,
            recipe=asked.recipe,
            level=asked.level,
            given=kind_of(asked).summary(asked, given) if given else "",
            parts=given if isinstance(given, list) else None,
            right=bool(mark(asked, given)),
            **whose,
        )

    @property
    def past(self) -> Past:
        return Past(self.topic_id, self.question_id, 0 if self.is_retry else self.level, self.right)
