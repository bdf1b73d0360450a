"""Accounts made from a list of names."""

from itertools import count
from typing import NamedTuple

from django.db import IntegrityError, transaction

from game.accounts import lockouts
from game.classes import NotAllowed, slips
from game.models import Account, Classroom, Membership
from game.text import fits_account_name, fold, tidy

MOST_NAMES = 300


class Newcomer(NamedTuple):
    name: str
    username: str
    already_here: bool  # the class has a pupil of this name, who may be the same child


def plan_accounts(classroom: Classroom, names: list[str]) -> list[Newcomer]:
    if len(names) > MOST_NAMES:
        raise NotAllowed(f"That is {len(names):,} names. Add at most {MOST_NAMES} at a time.")
    members = set(classroom.memberships.values_list("account__key", flat=True))
    taken = set(Account.objects.values_list("key", flat=True))
    newcomers = []
    for name in names:
        base = tidy("".join(each if fits_account_name(each) else " " for each in name))[:35].strip()
        if not any(map(str.isalnum, base)):
            raise NotAllowed(f"“{name[:40]}” has no letters, so it cannot be an account name.")
        numbered = (base if number == 1 else f"{base} {number}" for number in count(1))
        username = next(each for each in numbered if fold(each) not in taken)
        taken.add(fold(username))
        newcomers.append(Newcomer(name, username, fold(base) in members))
    return newcomers


def create_accounts(classroom: Classroom, usernames: list[str], ticket: str) -> slips.Batch:
    accounts = [Account(username=name, key=fold(name), managed_by=classroom) for name in usernames]
    for account, hashed in zip(accounts, slips.hashes(accounts, ticket), strict=True):
        account.password = hashed
    try:
        with transaction.atomic():
            Account.objects.bulk_create(accounts)
            Membership.objects.bulk_create(Membership(classroom=classroom, account=each) for each in accounts)
    except IntegrityError as error:
        made = classroom.managed_accounts.in_bulk([account.key for account in accounts], field_name="key")
        if len(made) == len(accounts):
            batch = slips.already_given([made[account.key] for account in accounts], ticket)
            if batch.slips:  # this same form made them
                return batch
        raise NotAllowed(
            "No accounts were made, because some of these names now exist. Add the list again to see which."
        ) from error
    lockouts.lift(usernames)
    return slips.Batch([slips.slip_for(account, ticket) for account in accounts], [])
