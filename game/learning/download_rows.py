"""The rows of the downloads. Iterate over them with English active, since a sum's wording is translated."""

import json
from collections.abc import Iterator
from functools import cache
from typing import Any

from django.db.models import TextField
from django.db.models.functions import Cast
from django.utils import timezone

from game.db.batches import ROWS_AT_ONCE
from game.learning.grid import Grid
from game.learning.scope import Scope
from game.models import Answer, Topic
from game.questions.attachments import with_pictures_described
from game.words.sums import wording


def every_answer(scope: Scope) -> Iterator[list[Any]]:
    yield ["account", "world", "topic", "level", "question", "given", "right", "did_not_know", "time", "time_zone"]
    pupils, worlds = {each.pk: each.username for each in scope.pupils}, {each.pk: each.name for each in scope.worlds}
    topics = dict(Topic.objects.filter(pk__in=scope.answers().values("topic_id")).values_list("pk", "name"))
    zone = timezone.get_default_timezone_name()
    # A class meets the same few thousand sums again and again, so each recipe is read and worded once.
    sum_in_words = cache(lambda recipe: wording(json.loads(recipe)))
    fields = ["account_id", "world_id", "topic_id", "topic", "level", "text", "given", "right", "given_at"]
    answers = _in_batches(scope, *fields, Cast("recipe", TextField()))
    for account_id, world_id, topic_id, topic, level, text, given, right, given_at, recipe in answers:
        yield [
            pupils[account_id],
            worlds[world_id],
            topics.get(topic_id, topic),
            level or None,
            sum_in_words(recipe) if recipe else with_pictures_described(text),
            with_pictures_described(given),
            "yes" if right else "no",
            "no" if given else "yes",
            given_at,
            zone,
        ]


def _in_batches(scope: Scope, *columns: Any) -> Iterator[Any]:
    """One long read would keep SQLite from emptying its log, which every turn makes longer."""
    ids = sorted(scope.answers().values_list("pk", flat=True))
    for start in range(0, len(ids), ROWS_AT_ONCE):
        yield from Answer.objects.filter(pk__in=ids[start : start + ROWS_AT_ONCE]).order_by("pk").values_list(*columns)


def every_pupil(scope: Scope) -> Iterator[list[Any]]:
    grid = Grid(scope)
    by_topic = [f"{figure}: {column.name}" for column in grid.columns for figure in ("asked", "right", "did_not_know")]
    yield ["account", "asked", "right", "wrong", "did_not_know", "percent_right", *by_topic]
    for row in grid.rows:
        total = row.total
        overall = [total.asked, total.right, total.wrong, total.passed, total.percent if total.is_enough else None]
        yield [row.pupil.username, *overall, *(figure for column in grid.columns for figure in row.cell(column))]
