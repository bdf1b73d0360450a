"""The rows of the downloads. Iterate over them with English active, since a sum's wording is translated."""

from collections.abc import Iterator
from typing import Any

from django.utils import timezone

from game.learning.grid import Grid
from game.learning.scope import Scope
from game.models import Topic
from game.questions.attachments import with_pictures_described
from game.words.sums import wording


def every_answer(scope: Scope) -> Iterator[list[Any]]:
    yield ["account", "world", "topic", "level", "question", "given", "right", "did_not_know", "time", "time_zone"]
    pupils, worlds = {each.pk: each.username for each in scope.pupils}, {each.pk: each.name for each in scope.worlds}
    topics = dict(Topic.objects.filter(pk__in=scope.answers().values("topic_id")).values_list("pk", "name"))
    zone = timezone.get_default_timezone_name()
    fields = ["account_id", "world_id", "topic_id", "topic", "level", "text", "recipe", "given", "right", "given_at"]
    for answer in scope.answers().order_by("pk").values_list(*fields, named=True).iterator():
        yield [
            pupils[answer.account_id],
            worlds[answer.world_id],
            topics.get(answer.topic_id, answer.topic),
            answer.level or None,
            wording(answer.recipe) if answer.recipe else with_pictures_described(answer.text),
            with_pictures_described(answer.given),
            "yes" if answer.right else "no",
            "no" if answer.given else "yes",
            answer.given_at,
            zone,
        ]


def every_pupil(scope: Scope) -> Iterator[list[Any]]:
    grid = Grid(scope)
    by_topic = [f"{figure}: {column.name}" for column in grid.columns for figure in ("asked", "right", "did_not_know")]
    yield ["account", "asked", "right", "wrong", "did_not_know", "percent_right", *by_topic]
    for row in grid.rows:
        total = row.total
        overall = [total.asked, total.right, total.wrong, total.passed, total.percent if total.is_enough else None]
        yield [row.pupil.username, *overall, *(figure for column in grid.columns for figure in row.cell(column))]
