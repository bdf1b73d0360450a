"""Works out what a pupil remembers from their answers in every world, and keeps the result until those change."""

import secrets
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import datetime
from functools import cached_property
from importlib.metadata import version
from operator import add
from typing import Any

import msgspec
from django.conf import settings
from django.db import DatabaseError, transaction
from django.db.models import Count, F, Q, Sum

from game.db.prepared import Prepared
from game.models import Answer, Recollection
from game.models.answer import pasts
from game.questions.bank import Source
from game.questions.grasp import known_on
from game.questions.knowledge import Knowledge

METHOD = f"1 {version('fsrs')}"  # raise the number when `Knowledge` changes, and every pupil's is made again
PRIME, LAST_ID = 1_000_003, 2**63 - 1


# By topic: the questions or levels that it had, and the share of it that was known on some days.
Curves = dict[int, tuple[str, dict[int, float]]]


class Kept(msgspec.Struct):
    knowledge: msgspec.Raw  # left encoded, since a teacher's page often needs only the curves
    curves: Curves


_ROW = Prepared(lambda pk: Recollection.objects.filter(pk=pk))
_LAST = Prepared(
    lambda pk, to: Answer.objects.filter(account_id=pk, pk__lte=to).order_by("-pk").values_list("pk", "given_at")[:1]
)
_BETWEEN = Prepared(lambda pk, after, to: Answer.objects.filter(account_id=pk, pk__gt=after, pk__lte=to).for_memory())
_TOTALS: Prepared[Any] = Prepared(
    lambda pk, after, to: (
        Answer.objects.filter(account_id=pk, pk__gt=after, pk__lte=to)
        .values_list("account_id")
        .annotate(
            answers=Count("pk"),
            marks=Sum(F("pk") * F("pk") % PRIME, filter=Q(right=True)),  # squares, so that two changes seldom cancel
            questions=Sum("question_id"),
        )
    )
)


def _totals(account_id: int, after: int, to: int) -> list[int]:
    row = _TOTALS.first(account_id, after, to) if after < to else None
    return [int(each or 0) for each in row[1:]] if row else [0, 0, 0]


def _checksum(totals: Iterable[int], last: tuple[int, datetime] | None) -> str:
    """It changes if any of the answers is deleted, marked again or renumbered."""
    return " ".join(map(str, (METHOD, settings.TIME_ZONE, *totals, *(last or ()))))


class StoredKnowledge:
    """It includes every answer so far. `save` keeps whatever had to be worked out."""

    def __init__(self, account_id: int) -> None:
        row = _ROW.first(account_id)
        last = _LAST.first(account_id, LAST_ID)
        through = last[0] if last else 0
        known_to = min(row.through, through) if row else 0
        # Before the answers are read, so that one that is changed meanwhile leaves a checksum that no longer fits.
        before, since = _totals(account_id, 0, known_to), _totals(account_id, known_to, through)
        self.is_changed = known_to < through
        if row and row.checksum == _checksum(before, _LAST.first(account_id, known_to) if self.is_changed else last):
            self.kept = msgspec.msgpack.decode(row.data, type=Kept)
        else:
            row, known_to = Recollection(account_id=account_id, token=secrets.token_hex(8)), 0
            self.kept, self.is_changed = Kept(_encoded(Knowledge()), {}), True
        if self.is_changed and (news := pasts(_BETWEEN.all(account_id, known_to, through))):
            self.knowledge.add(news)
            self.kept.knowledge = _encoded(self.knowledge)
            self._forget_curves_from(min(each.day for each in news))
        row.through, row.checksum = through, _checksum(map(add, before, since), last)
        self.row: Recollection = row

    @cached_property
    def knowledge(self) -> Knowledge:
        return msgspec.msgpack.decode(self.kept.knowledge, type=Knowledge)

    def _forget_curves_from(self, first_day: int) -> None:
        for _contents, known in self.kept.curves.values():
            for day in [day for day in known if day >= first_day]:
                del known[day]

    def curve(self, topic: Source, days: Sequence[int]) -> list[float]:
        """The share of a topic that was known on each of these days."""
        contents = f"{topic.deck.mark} {topic.levels}"
        was, known = self.kept.curves.get(topic.id, ("", {}))
        if missing := [day for day in days if was != contents or day not in known]:
            known = known | dict(zip(missing, known_on(self.knowledge, topic, missing), strict=True))
            self.kept.curves[topic.id] = contents, {day: known[day] for day in days}
            self.is_changed = True
        return [known[day] for day in days]

    def save(self) -> None:
        """A failure costs only time, so it stops nothing. The account may just have been deleted."""
        if self.is_changed:
            self.row.data = msgspec.msgpack.encode(self.kept)
            with suppress(DatabaseError), transaction.atomic():
                fields = ["through", "checksum", "token", "data"]
                Recollection.objects.bulk_create(
                    [self.row], update_conflicts=True, update_fields=fields, unique_fields=["account"]
                )


def _encoded(knowledge: Knowledge) -> msgspec.Raw:
    return msgspec.Raw(msgspec.msgpack.encode(knowledge))


def knowledge_of(account_id: int) -> Knowledge:
    stored = StoredKnowledge(account_id)
    stored.save()
    return stored.knowledge


def forget(account_ids: Iterable[Any]) -> None:
    """Call it after changing or deleting answers, so that runs notice at once, and nothing of deleted ones is left."""
    Recollection.objects.filter(pk__in=account_ids).delete()
