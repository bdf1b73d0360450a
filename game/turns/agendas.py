"""Puts what is due today on a run, a raider or a practice, so that the rules need no clock and no query."""

import zlib
from collections.abc import Sequence
from typing import Any

from django.db.models import Count, Subquery

from game.db.prepared import Prepared
from game.dice import QuickDice
from game.models import Answer, Homework, Recollection
from game.questions.agenda import LENGTH, agenda_for
from game.questions.bank import Bank
from game.questions.memory import Memory
from game.turns import homework
from game.turns.catalogues import StoredCatalogue
from game.turns.recollections import StoredKnowledge

_SINCE: Prepared[Any] = Prepared(
    lambda pk, after: (
        Recollection.objects.filter(pk=pk)
        .annotate(
            since=Subquery(
                Answer.objects.filter(account_id=pk, pk__gt=after)
                .values("account_id")
                .annotate(count=Count("pk"))
                .values("count")
            )
        )
        .values_list("token", "since")
    )
)


def catch_up(
    memory: Memory,
    account_id: int,
    catalogue: StoredCatalogue,
    bank: Bank,
    homework_to_ask: Sequence[Homework] = (),
    adapts: bool = True,
) -> Bank:
    """Makes the agenda again if it is out of date. Returns the bank, with any homework that is still to be done."""
    whole = homework.added_to(bank, catalogue, homework_to_ask, memory)
    if _still_holds(memory, account_id, _setting(catalogue, whole)):
        return whole
    stored = StoredKnowledge(account_id)
    stored.save()
    through, today = stored.row.through, catalogue.day.toordinal()
    memory.homework = homework.counts(account_id, catalogue, through)
    whole = homework.added_to(bank, catalogue, homework_to_ask, memory)
    if adapts:
        dice = QuickDice(f"{account_id} {today} {stored.knowledge.answers}")
        memory.take_up(agenda_for(stored.knowledge, whole, today, dice))
    memory.basis = [_setting(catalogue, whole), stored.row.token, through, memory.answered]
    return whole


def _setting(catalogue: StoredCatalogue, bank: Bank) -> int:
    """It changes with the day, the plan, the questions and the homework."""
    homework_topics = [each.id for each in bank.homework]
    return zlib.crc32(f"{catalogue.day} {catalogue.world.revision} {len(bank.topics)} {homework_topics}".encode())


def _still_holds(memory: Memory, account_id: int, setting: int) -> bool:
    """False too if the pupil has answered elsewhere since, or their answers have been marked again."""
    if not memory.basis:
        return False
    was, token, through, answered_then = memory.basis
    answered_here = memory.answered - answered_then
    if was != setting or answered_here >= LENGTH - 1:
        return False
    return _SINCE.first(account_id, through) == (token, answered_here or None)
