"""Deletes classes, worlds and accounts while others play.

Each is closed first, and then emptied in short transactions, because SQLite has one write lock for the whole
school. If that is cut short, what is left stays closed and can be deleted again. Locks are taken in the order in
which play takes them, world and then run or raid, so PostgreSQL meets no deadlock.

An account that is not deleted keeps what it earned in the deleted runs, raids and practices: badges, gold and growth.
Its achievements and then its camp are locked last, and whoever holds those waits for no run.
"""

from collections.abc import Iterator

from django.db import transaction
from django.db.models import Count, QuerySet
from django.utils.translation import gettext as _

from game.accounts import lockouts
from game.achievements.awarding import carry_over
from game.camp import companions
from game.db.batches import ROWS_AT_ONCE, RUNS_AT_ONCE, delete_rows, lock_rows, short_transaction
from game.goals.filling import keep_reached, update_goal
from game.jobs import progress
from game.library.sharing import before_teachers_go
from game.models import (
    Account,
    Answer,
    AuditEntry,
    Camp,
    Change,
    Classroom,
    Homework,
    Membership,
    Player,
    Practice,
    Raid,
    Raider,
    Roll,
    Season,
    Turn,
    World,
)
from game.models.audit import COMMAND, Actor
from game.raids.controls import forget_name
from game.turns import recollections
from game.upkeep.erasing import erase_deleted

ACCOUNTS_AT_ONCE = 50


def delete_class(classroom: Classroom, actor: Actor = COMMAND) -> None:
    going = accounts_that_go_with(classroom).values_list("pk", flat=True)
    AuditEntry.objects.record(actor, AuditEntry.Action.DELETED_CLASS, going, classroom)
    with transaction.atomic():
        classroom.worlds.update(visible=False)  # before the class, which is the order in which a raid locks them
        Classroom.objects.filter(pk=classroom.pk).update(joining_open=False)
    for world in classroom.worlds.all():
        _delete_world(world)
    _delete_accounts(accounts_that_go_with(classroom))
    _delete_raiders(Raider.objects.filter(raid__classroom=classroom))
    with transaction.atomic():
        lock_rows(Classroom.objects.filter(pk=classroom.pk))
        lock_rows(Raid.objects.filter(classroom=classroom))  # their worlds may now belong to another class
        _pass_on(classroom.managed_accounts.all(), classroom)
        Classroom.objects.filter(pk=classroom.pk).delete()
    erase_deleted()


def accounts_that_go_with(classroom: Classroom) -> QuerySet[Account]:
    """Accounts that the class made, except those with a membership of another class, even a removed one."""
    elsewhere = Classroom.objects.exclude(pk=classroom.pk)
    in_use = Account.objects.filter(memberships__classroom__in=elsewhere)
    return classroom.managed_accounts.filter(is_staff=False).exclude(pk__in=in_use)


def delete_world(world: World) -> None:
    """Its homework, starters and practice belong to the class, so they move to another of its worlds, if any."""
    keep_reached(Classroom.objects.filter(worlds=world))
    others = World.objects.filter(classroom=world.classroom_id).exclude(pk=world.pk)
    if world.classroom_id and (heir := others.order_by("-visible", "-asks_questions", "pk").first()):
        with transaction.atomic():
            world.homework.update(world=heir)
            for rows in (world.starters.all(), world.practices.all(), world.answers.exclude(practice=None)):
                rows.update(world=heir)
    _delete_world(world)
    erase_deleted()


def _delete_world(world: World) -> None:
    worlds = World.objects.filter(pk=world.pk)
    worlds.update(visible=False)
    _delete_runs(Player.objects.filter(world=world))
    _delete_raiders(Raider.objects.filter(raid__world=world))
    _delete_practices(Practice.objects.filter(world=world))
    delete_rows(Change.objects.filter(change_set__world=world))
    with short_transaction():
        worlds.lock()
        lock_rows(Player.objects.filter(world=world))  # a teacher can start a run even in a closed world
        lock_rows(Raid.objects.filter(world=world))
        worlds.delete()


def delete_accounts(accounts: QuerySet[Account], actor: Actor = COMMAND, classroom: Classroom | None = None) -> None:
    AuditEntry.objects.record(actor, AuditEntry.Action.DELETED, accounts.values_list("pk", flat=True), classroom)
    _delete_accounts(accounts)
    erase_deleted()


def _delete_accounts(accounts: QuerySet[Account]) -> None:
    before_teachers_go(accounts)
    keep_reached(Classroom.objects.filter(memberships__account__in=accounts))
    names = dict(accounts.values_list("pk", "username"))
    for start in range(0, len(names), ACCOUNTS_AT_ONCE):
        ids = list(names)[start : start + ACCOUNTS_AT_ONCE]
        going = Account.objects.filter(pk__in=ids)
        going.update(is_active=False)
        _delete_runs(Player.objects.filter(account_id__in=ids), keep_earned=False)
        _delete_raiders(Raider.objects.filter(account_id__in=ids), keep_earned=False)
        _delete_practices(Practice.objects.filter(account_id__in=ids), keep_earned=False)
        with short_transaction():
            lock_rows(going)
            going.delete()
            lockouts.lift(names[pk] for pk in ids)


def delete_from_class(membership: Membership, actor: Actor = COMMAND) -> None:
    """Deletes the membership, and the pupil's runs, raiders and practices in this class. The account stays."""
    account, classroom = membership.account, membership.classroom
    AuditEntry.objects.record(actor, AuditEntry.Action.DELETED_FROM_CLASS, [account.pk], classroom)
    update_goal(classroom)
    memberships = Membership.objects.filter(pk=membership.pk)
    memberships.update(removed=True)
    _delete_runs(Player.objects.filter(account=account, world__classroom=classroom))
    _delete_raiders(Raider.objects.filter(account=account, raid__classroom=classroom))
    _delete_practices(Practice.objects.filter(account=account, world__classroom=classroom))
    with transaction.atomic():
        account.contests.remove(*Season.objects.filter(world__classroom=classroom))
        memberships.delete()
        _pass_on(classroom.managed_accounts.filter(pk=account.pk), classroom)
    erase_deleted()


def _pass_on(accounts: QuerySet[Account], classroom: Classroom) -> None:
    """Each account passes to another of its classes that has the same lead, or else to the site's owner."""
    others = classroom.teacher.classrooms.exclude(pk=classroom.pk)
    for heir in (*others.live(), *others.archived()):
        accounts.filter(memberships__classroom=heir).update(managed_by=heir)
    accounts.update(managed_by=None)


def _delete_runs(players: QuerySet[Player], keep_earned: bool = True) -> None:
    for account_id, ids in _batches(players, keep_earned):
        for journal in (Turn, Roll):
            delete_rows(journal.objects.filter(player_id__in=ids))
        runs = Player.objects.filter(pk__in=ids)
        with short_transaction():
            World.objects.filter(pk__in=runs.values("world_id")).lock()
            if lock_rows(runs) and keep_earned:
                carry_over(account_id, run_ids=ids)
                companions.bring_home(account_id, ending=ids)
            runs.delete()
            _after_answers_go(account_id)


def _delete_raiders(raiders: QuerySet[Raider], keep_earned: bool = True) -> None:
    for account_id, ids in _batches(raiders, keep_earned):
        going = Raider.objects.filter(pk__in=ids)
        with short_transaction():
            if lock_rows(Raid.objects.filter(pk__in=going.values("raid_id"))) and keep_earned:
                carry_over(account_id, raider_ids=ids)
                companions.bring_home(account_id)
            for raider in going.select_related("raid"):
                forget_name(raider.raid, raider.name)
            going.delete()
            _after_answers_go(account_id)


def _delete_practices(practices: QuerySet[Practice], keep_earned: bool = True) -> None:
    for account_id, ids in _batches(practices, keep_earned):
        going = Practice.objects.filter(pk__in=ids)
        with short_transaction():
            if lock_rows(going) and keep_earned:
                carry_over(account_id, practice_ids=ids)
                companions.bring_home(account_id)
            going.delete()
            _after_answers_go(account_id)


def _after_answers_go(account_id: int) -> None:
    recollections.forget([account_id])
    # A move to another database gives the highest ids out again, and the answers that get them must count.
    latest = Answer.objects.latest_id()
    Homework._base_manager.filter(after_answer__gt=latest).update(after_answer=latest)
    own = Answer.objects.filter(account_id=account_id).latest_id()
    Camp.objects.filter(pk=account_id, counted__gt=own).update(counted=own)


def _batches(
    rows: QuerySet[Player] | QuerySet[Raider] | QuerySet[Practice], keep_earned: bool
) -> Iterator[tuple[int, list[int]]]:
    """Yields an account's id and a batch of its row ids. The caller must delete each batch before taking the next.

    Answers count towards badges, so they go in one transaction with what they were given in. That limits a batch.
    """
    while account_ids := set(rows.values_list("account_id", flat=True)):
        for account_id in progress.counting(account_ids, _("Deleting…"), len(account_ids)):
            if keep_earned:
                companions.grown_camp(account_id)  # years of answers are read here, and not under the write lock
            own = rows.filter(account_id=account_id).order_by("pk").values_list("pk").annotate(Count("answers"))
            ids: list[int] = []
            answers = 0
            for pk, count in list(own):
                if ids and (len(ids) == RUNS_AT_ONCE or answers + count > ROWS_AT_ONCE):
                    yield account_id, ids
                    ids, answers = [], 0
                ids.append(pk)
                answers += count
            yield account_id, ids
