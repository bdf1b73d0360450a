"""Passwords for slips. They are never stored, and sending a form twice gives the same ones.

Passwords are derived from the form's random `ticket`, so a repeated post shows the same slips again. The form also
carries a fingerprint of each password to be replaced, so an old form cannot overwrite a newer password.
"""

from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from django.contrib.auth.hashers import check_password, make_password
from django.db import transaction
from django.utils.crypto import salted_hmac

from game.accounts import lockouts
from game.models import Account
from game.rosters import passwords


class Slip(NamedTuple):
    username: str
    password: str
    language: str  # the account's own choice, if it has one


class Batch(NamedTuple):
    slips: list[Slip]
    left_alone: list[str]  # accounts whose passwords were changed after the form was opened


def password_fingerprint(account: Account) -> str:
    return salted_hmac("password mark", account.password).hexdigest()[:16]


def slip_for(account: Account, ticket: str) -> Slip:
    seed = salted_hmac("slip", f"{ticket}/{account.key}", algorithm="sha256").digest()
    return Slip(account.username, passwords.from_seed(seed), account.language)


def hashes(accounts: list[Account], ticket: str) -> list[str]:
    with ThreadPoolExecutor(2) as pool:  # Argon2 lets other threads run
        return list(pool.map(make_password, (slip_for(account, ticket).password for account in accounts)))


def already_given(accounts: list[Account], ticket: str) -> Batch:
    """The slips made from this ticket whose passwords still work."""
    slips = [slip_for(account, ticket) for account in accounts]
    with ThreadPoolExecutor(2) as pool:
        works = list(pool.map(check_password, (s.password for s in slips), (a.password for a in accounts)))
    pairs = list(zip(slips, works, strict=True))
    return Batch([slip for slip, ok in pairs if ok], [slip.username for slip, ok in pairs if not ok])


def reset_passwords(accounts: list[Account], ticket: str, marks: Mapping[int, str]) -> Batch:
    """This also logs those accounts out everywhere."""
    due = [account for account in accounts if marks.get(account.pk) == password_fingerprint(account)]
    new_hashes, reset = hashes(due, ticket), set()
    with transaction.atomic():
        for account, new in zip(due, new_hashes, strict=True):
            if Account.objects.filter(pk=account.pk, password=account.password).update(password=new):
                reset.add(account.pk)
        lockouts.lift(account.username for account in due)
    others = Account.objects.filter(pk__in={account.pk for account in accounts} - reset)
    left_alone = already_given(list(others), ticket).left_alone
    return Batch([slip_for(each, ticket) for each in accounts if each.username not in left_alone], left_alone)
