"""Works out what a pupil remembers from their answers in every world, and keeps the result until those change."""

import secrets
from collections.abc import Iterable, Sequence
from contextlib import suppress
from importlib.metadata import version
from typing import Any

import msgspec
from django.conf import settings
from django.db import DatabaseError, transaction
from django.db.models import Count, F, Max, Min, Q, Sum

from game.db.prepared import Prepared
from game.models import Answer, Recollection
from game.models.answer import pasts
from game.questions.bank import Source
from game.questions.grasp import known_on
from game.questions.knowledge import Knowledge

METHOD = f"1 {version('fsrs')}"  # raise the number when `Knowledge` changes, and every pupil's is made again
PRIME = 1_000_003


class Kept(msgspec.Struct):
    knowledge: Knowledge = msgspec.field(default_factory=Knowledge)
    # By topic: the questions or levels that it had, and the share of it that was known on some past days.
    curves: dict[int, tuple[str, dict[int, float]]] = {}


_ROW = Prepared(lambda pk: Recollection.objects.filter(pk=pk))
_LATEST = Prepared(lambda pk: Answer.objects.filter(account_id=pk).order_by("-pk").values_list("pk")[:1])
_BETWEEN = Prepared(lambda pk, after, to: Answer.objects.filter(account_id=pk, pk__gt=after, pk__lte=to).for_memory())
_TOTALS: Prepared[Any] = Prepared(
    lambda pk, to: (
        Answer.objects.filter(account_id=pk, pk__lte=to)
        .values_list("account_id")
        .annotate(
            answers=Count("pk"),
            marks=Sum(F("pk") * F("pk") % PRIME, filter=Q(right=True)),  # squares, so that two changes seldom cancel
            questions=Sum("question_id"),
            first=Min("given_at"),
            last=Max("given_at"),
        )
    )
)


def _checksum(account_id: int, through: int) -> str:
    return " ".join(map(str, (METHOD, settings.TIME_ZONE, *(_TOTALS.first(account_id, through) or ()))))


class StoredKnowledge:
    """It includes every answer so far. `save` keeps whatever had to be worked out."""

    def __init__(self, account_id: int) -> None:
        (through,) = _LATEST.first(account_id) or (0,)
        # Before the answers are read, so that one that is changed meanwhile leaves a checksum that no longer fits.
        checksum = _checksum(account_id, through)
        row = _ROW.first(account_id)
        self.is_changed = not row or row.checksum != checksum
        if row and (
            not self.is_changed or (row.through < through and row.checksum == _checksum(account_id, row.through))
        ):
            self.kept = msgspec.msgpack.decode(row.data, type=Kept)
        else:
            row, self.kept = Recollection(account_id=account_id, through=0, token=secrets.token_hex(8)), Kept()
        if row.through < through and (news := pasts(_BETWEEN.all(account_id, row.through, through))):
            self.knowledge.add(news)
            self._forget_curves_from(min(each.day for each in news))
        row.through, row.checksum = through, checksum
        self.row: Recollection = row

    @property
    def knowledge(self) -> Knowledge:
        return self.kept.knowledge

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


def knowledge_of(account_id: int) -> Knowledge:
    stored = StoredKnowledge(account_id)
    stored.save()
    return stored.knowledge


def forget(account_ids: Iterable[Any]) -> None:
    """Call it after changing or deleting answers, so that runs notice at once, and nothing of deleted ones is left."""
    Recollection.objects.filter(pk__in=account_ids).delete()
