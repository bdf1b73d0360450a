"""Starting a practice, reading it for its pupil, and storing its turns whole or not at all."""

import secrets
from collections.abc import Iterable, Sequence
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import Exists, F, OuterRef
from django.utils import timezone

from game.db import writes
from game.db.prepared import Prepared
from game.db.snapshots import Snapshot
from game.dice import SeededDice
from game.models import Account, Player, Practice, Starter, World
from game.models.classroom import Archived
from game.models.raid import forgotten_before
from game.questions.bank import Bank
from game.questions.memory import Memory
from game.rules import practice as rules
from game.rules.asking import check_move
from game.rules.options import Move, Reason, Refused
from game.turns import agendas, viewers
from game.turns.catalogues import StoredCatalogue, catalogue_at, catalogue_of
from game.turns.lessons import Invitations, invitation_columns, lesson_in
from game.turns.storing import StaleTurn

_PRACTICE: Prepared[Any] = Prepared(
    lambda pk, account_id, since: Practice.objects.filter(pk=pk, account_id=account_id).annotate(
        revision=F("world__revision"),
        class_id=F("world__classroom_id"),
        has_contest_question=Exists(
            Player.objects.filter(
                account_id=account_id, world__classroom=OuterRef("world__classroom_id"), ending="", menu="question"
            ).exclude(attempt=None)
        ),
        **viewers.class_columns("world__classroom", account_id),
        **invitation_columns(since),
    )
)


class StoredPractice:
    def __init__(self, practice_id: int, viewer: Account) -> None:
        if (
            practice := _PRACTICE.first(practice_id, viewer.pk, forgotten_before())
        ) is None or practice.class_id is None:
            raise Practice.DoesNotExist
        self.viewer_teaches = viewers.teaches(viewer, practice.class_id, practice.teacher_id)
        if not (practice.is_member or self.viewer_teaches):
            raise Practice.DoesNotExist
        if practice.archived_at:
            raise Archived(practice.class_id)
        self.practice: Practice = practice
        self.invited_to = Invitations.on(practice).but_for(practice.starter_id)
        self.would_give_contest_away: bool = practice.has_contest_question and not practice.starter_id
        self.class_id: int = practice.class_id
        self.class_language: str = practice.class_language
        self.is_silenced: bool = practice.class_silent and not self.viewer_teaches
        self.catalogue = catalogue_at(practice.world_id, practice.revision)
        # `class_paused` is usually false, which saves a query.
        is_held = (practice.class_paused and lesson_in(self.class_id).is_paused) or not self.catalogue.world.visible
        self.is_paused = is_held and not self.viewer_teaches and not practice.is_won


def world_for_practice(worlds: Iterable[World]) -> World | None:
    """Which of a class's worlds lends a practice its foe and keeps its answers. They all have the same plan."""
    return min(
        (each for each in worlds if each.visible), key=lambda each: (not each.asks_questions, each.pk), default=None
    )


def _catch_up(practice: Practice, memory: Memory, catalogue: StoredCatalogue) -> Bank:
    """A starter asks only the plan, as a raid does. Other practice of the plan takes in homework, as a run does."""
    bank = Bank.of(catalogue.sources(practice.topics), catalogue.world.odds) if practice.topics else catalogue.plan
    homework = [] if practice.topics or practice.starter_id else list(catalogue.homework.values())
    return agendas.catch_up(memory, practice.account_id, catalogue, bank, homework)


def start_practice(
    account: Account,
    world: World,
    size: int,
    topics: Sequence[int] = (),
    starter: Starter | None = None,
    repeats: bool = False,
) -> Practice:
    """Begins one, or returns the same one if it is in progress. A starter is done only once.

    With `repeats`, it keeps its size even if there are fewer questions than that.
    """
    if practice := _begun(account, world, topics, starter):
        return practice
    practice = Practice(account=account, world=world, starter=starter, topics=list(topics))
    practice.seed, memory = secrets.token_hex(16), Memory()
    bank = _catch_up(practice, memory, catalogue_of(world))  # before the lock, since a pupil may have years of answers
    if not bank.topics:
        raise Refused(Reason("no_questions"))
    practice.size = size if repeats else rules.size_for(size, bank)
    dice = SeededDice(practice.seed, {})
    dice.enter(rules.STREAM, 0)
    rules.go_on(practice, memory, bank, dice)
    practice.memory = vars(memory)
    with transaction.atomic():
        World.objects.locking().get(pk=world.pk)  # a double click must not make two
        if begun := _begun(account, world, topics, starter):
            return begun
        practice.save()
    return practice


def _begun(account: Account, world: World, topics: Sequence[int], starter: Starter | None) -> Practice | None:
    if starter:
        return account.practices.filter(starter=starter).first()
    unfinished = account.practices.filter(world=world, starter=None).exclude(menu="")
    return next((each for each in unfinished if each.topics == list(topics)), None)


def take_practice_turn(stored: StoredPractice, move: Move, turn_seen: int | None) -> None:
    """Plays and stores a move. After Refused or StaleTurn nothing has been stored."""
    practice = stored.practice
    if turn_seen != practice.turn or practice.is_won:
        raise StaleTurn
    if stored.is_paused:
        raise Refused(Reason("paused"))
    if stored.would_give_contest_away:
        raise Refused(Reason("contest_question"))
    check_move(rules.options(practice), practice.asked, move)
    was, memory = Snapshot(practice), Memory(**practice.memory)
    bank = _catch_up(practice, memory, stored.catalogue)
    answer = rules.play(practice, memory, bank, move, SeededDice(practice.seed, {}))
    practice.memory = {"spelling": memory.spelling} if practice.is_won else vars(memory)
    practice.played_at = timezone.now()
    try:
        with transaction.atomic():
            if not writes.update(Practice, was.changes(), id=practice.pk, turn=turn_seen):
                raise StaleTurn
            if answer:
                writes.insert(answer)
    except IntegrityError as error:  # the teacher deleted the pupil this very moment
        raise StaleTurn from error
