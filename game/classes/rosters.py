"""Accounts made from a list of names, with passwords that are shown once and never stored."""

from concurrent.futures import ThreadPoolExecutor
from itertools import count
from typing import NamedTuple

from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction

from game.accounts import lockouts, passwords
from game.classes import NotAllowed
from game.models import Account, Classroom, Membership
from game.text import fits_account_name, fold, tidy

MOST_NAMES = 300


class Newcomer(NamedTuple):
    name: str
    username: str
    already_here: bool  # the class has a pupil of this name, who may be the same child


class Slip(NamedTuple):
    username: str
    password: str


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


def create_accounts(classroom: Classroom, usernames: list[str]) -> list[Slip]:
    accounts = [Account(username=name, key=fold(name), managed_by=classroom) for name in usernames]
    slips = _give_passwords(accounts)
    try:
        with transaction.atomic():
            Account.objects.bulk_create(accounts)
            Membership.objects.bulk_create(Membership(classroom=classroom, account=each) for each in accounts)
    except IntegrityError as error:
        raise NotAllowed(
            "No accounts were made, because some of these names now exist. If this form was sent twice, "
            "the pupils are in the class already, and “New password slips” can give them new passwords."
        ) from error
    lockouts.lift(usernames)
    return slips


def reset_passwords(accounts: list[Account]) -> list[Slip]:
    """This also logs those accounts out everywhere."""
    slips = _give_passwords(accounts)
    Account.objects.bulk_update(accounts, ["password"])
    lockouts.lift(account.username for account in accounts)
    return slips


def _give_passwords(accounts: list[Account]) -> list[Slip]:
    slips = [Slip(account.username, passwords.generate()) for account in accounts]
    with ThreadPoolExecutor(2) as pool:  # Argon2 lets other threads run
        for account, hashed in zip(accounts, pool.map(make_password, (s.password for s in slips)), strict=True):
            account.password = hashed
    return slips
