"""Deletes classes, worlds and accounts while others play.

Each is closed first, and then emptied in short transactions, because SQLite has one write lock for the whole
school. If that is cut short, what is left stays closed and can be deleted again. Locks are taken in the order in
which play takes them, world and then run or raid, so PostgreSQL meets no deadlock.
"""

from django.db import transaction
from django.db.models import QuerySet

from game.accounts import lockouts
from game.models import Account, Answer, Change, Classroom, Membership, Player, Raid, Raider, Roll, Season, Turn, World
from game.upkeep.batches import RUNS_AT_ONCE, delete_rows, short_transaction
from game.upkeep.erasing import erase_deleted

ACCOUNTS_AT_ONCE = 50


def delete_class(classroom: Classroom) -> None:
    with transaction.atomic():
        Classroom.objects.filter(pk=classroom.pk).update(joining_open=False)
        classroom.worlds.update(visible=False)
    for world in classroom.worlds.all():
        _delete_world(world)
    _delete_accounts(accounts_that_go_with(classroom))
    with transaction.atomic():
        _lock(Classroom.objects.filter(pk=classroom.pk))
        _lock(Raid.objects.filter(classroom=classroom))  # in a world that has gone to another class
        _pass_on(classroom.managed_accounts.all(), classroom)
        Classroom.objects.filter(pk=classroom.pk).delete()
    erase_deleted()


def accounts_that_go_with(classroom: Classroom) -> QuerySet[Account]:
    """Those that the class made, except any that another class has, or could put back."""
    elsewhere = Classroom.objects.exclude(pk=classroom.pk)
    in_use = Account.objects.filter(memberships__classroom__in=elsewhere)
    return classroom.managed_accounts.filter(is_staff=False).exclude(pk__in=in_use)


def delete_world(world: World) -> None:
    _delete_world(world)
    erase_deleted()


def _delete_world(world: World) -> None:
    worlds = World.objects.filter(pk=world.pk)
    worlds.update(visible=False)
    _delete_runs(Player.objects.filter(world=world))
    _delete_raiders(Raider.objects.filter(raid__world=world))
    delete_rows(Change.objects.filter(change_set__world=world))
    with short_transaction():
        worlds.lock()
        _lock(Player.objects.filter(world=world))  # its teacher can still start one
        _lock(Raid.objects.filter(world=world))
        worlds.delete()


def delete_accounts(accounts: QuerySet[Account]) -> None:
    _delete_accounts(accounts)
    erase_deleted()


def _delete_accounts(accounts: QuerySet[Account]) -> None:
    names = dict(accounts.values_list("pk", "username"))
    for start in range(0, len(names), ACCOUNTS_AT_ONCE):
        ids = list(names)[start : start + ACCOUNTS_AT_ONCE]
        going = Account.objects.filter(pk__in=ids)
        going.update(is_active=False)
        _delete_runs(Player.objects.filter(account_id__in=ids))
        _delete_raiders(Raider.objects.filter(account_id__in=ids))
        with short_transaction():
            _lock(going)
            going.delete()
            lockouts.lift(names[pk] for pk in ids)


def delete_from_class(membership: Membership) -> None:
    """The membership, and the runs and raiding in this class's worlds. The account stays."""
    account, classroom = membership.account, membership.classroom
    memberships = Membership.objects.filter(pk=membership.pk)
    memberships.update(removed=True)
    _delete_runs(Player.objects.filter(account=account, world__classroom=classroom))
    _delete_raiders(Raider.objects.filter(account=account, raid__classroom=classroom))
    with transaction.atomic():
        account.contests.remove(*Season.objects.filter(world__classroom=classroom))
        memberships.delete()
        _pass_on(classroom.managed_accounts.filter(pk=account.pk), classroom)
    erase_deleted()


def _pass_on(accounts: QuerySet[Account], classroom: Classroom) -> None:
    """Accounts that the class made go to another class of its lead's that has them, or else to the site's owner."""
    others = classroom.teacher.classrooms.exclude(pk=classroom.pk)
    for heir in (*others.live(), *others.archived()):
        accounts.filter(memberships__classroom=heir).update(managed_by=heir)
    accounts.update(managed_by=None)


def _delete_runs(players: QuerySet[Player]) -> None:
    while worlds := dict(players.values_list("pk", "world_id")[:RUNS_AT_ONCE]):
        for journal in (Turn, Roll, Answer):
            delete_rows(journal.objects.filter(player_id__in=worlds.keys()))
        with short_transaction():
            World.objects.filter(pk__in=worlds.values()).lock()
            runs = Player.objects.filter(pk__in=worlds.keys())
            _lock(runs)
            runs.delete()


def _delete_raiders(raiders: QuerySet[Raider]) -> None:
    while raids := dict(raiders.values_list("pk", "raid_id")[:RUNS_AT_ONCE]):
        delete_rows(Answer.objects.filter(raider_id__in=raids.keys()))
        with short_transaction():
            _lock(Raid.objects.filter(pk__in=raids.values()))
            Raider.objects.filter(pk__in=raids.keys()).delete()


def _lock(rows: QuerySet[Account] | QuerySet[Classroom] | QuerySet[Player] | QuerySet[Raid]) -> None:
    """Waits for whatever is being added to them, and lets nothing more be."""
    list(rows.select_for_update().order_by("pk").values_list("pk"))
