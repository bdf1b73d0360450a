"""What a slip holds: a password, and a card to scan. Only their hashes are stored.

Both are derived from the form's random `ticket`, so a repeated post shows the same slips again. The form also carries
a fingerprint of what each slip is to replace, so an old form cannot overwrite a newer one.
"""

from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from django.contrib.auth.hashers import check_password, make_password
from django.db import transaction
from django.utils.crypto import salted_hmac

from game import languages
from game.accounts import cards, lockouts, ways_in
from game.models import Account, AuditEntry, Classroom
from game.rosters import passwords


class Slip(NamedTuple):
    username: str
    password: str  # blank if the pupil keeps the one that they have
    card: str  # its secret. Blank for a teacher
    language: str

    def as_stored(self) -> dict[str, str]:
        """The account's fields."""
        fields = {"card": cards.digest(self.card) if self.card else ""}
        return fields | ({"password": make_password(self.password)} if self.password else {})

    @property
    def action(self) -> str:
        """For the owner's log."""
        actions = AuditEntry.Action
        return actions.CARD if not self.password else actions.SLIP if self.card else actions.PASSWORD

    def opens(self, account: Account) -> bool:
        if self.card and account.card != cards.digest(self.card):
            return False
        return not self.password or check_password(self.password, account.password)


class Batch(NamedTuple):
    slips: list[Slip]
    left_alone: list[str]  # accounts whose passwords or cards were changed after the form was opened

    def with_links(self, address: str) -> list[tuple[Slip, str]]:
        """Each slip with what its QR code holds."""
        return [(slip, cards.link(address, slip.card)) for slip in self.slips]


class Order(NamedTuple):
    """What a form asks for."""

    ticket: str
    classroom: Classroom | None = None
    with_passwords: bool = True

    def slip_for(self, account: Account, language: str = "") -> Slip:
        wishes = (language, account.language, self.classroom.language if self.classroom else "", languages.current())
        language = next(filter(None, map(languages.offered, wishes)))
        password, card = (
            salted_hmac(purpose, f"{self.ticket}/{account.key}", algorithm="sha256").digest()
            for purpose in ("slip", "card")
        )
        return Slip(
            account.username,
            passwords.from_seed(password, language) if self.with_passwords else "",
            "" if account.is_staff else cards.secret_from(card),
            language,
        )

    def working_slip_for(self, account: Account) -> Slip | None:
        """A password is in the language that the pupil had when it was made, which may have changed since."""
        slips = dict.fromkeys(self.slip_for(account, language) for language in ("", *languages.codes()))
        return next((slip for slip in slips if slip.opens(account)), None)


def fingerprint(account: Account) -> str:
    return salted_hmac("password mark", account.password + account.card).hexdigest()[:16]


def as_stored(slips: list[Slip]) -> list[dict[str, str]]:
    with ThreadPoolExecutor(2) as pool:  # Argon2 lets other threads run
        return list(pool.map(Slip.as_stored, slips))


def already_given(accounts: list[Account], order: Order) -> Batch:
    """The slips made from this order that still work."""
    with ThreadPoolExecutor(2) as pool:
        return _batch(accounts, list(pool.map(order.working_slip_for, accounts)))


def replace(accounts: list[Account], order: Order, marks: Mapping[int, str], actor: Account) -> Batch:
    """A new password logs the account out everywhere. A new card logs out whoever came in without the password."""
    due = [account for account in accounts if marks.get(account.pk) == fingerprint(account)]
    new_slips, given = list(map(order.slip_for, due)), {}
    new_fields = as_stored(new_slips)
    with transaction.atomic():
        for account, slip, fields in zip(due, new_slips, new_fields, strict=True):
            as_loaded = {name: getattr(account, name) for name in ("pk", "password", "card", "is_staff")}
            if Account.objects.filter(**as_loaded).update(**fields):
                given[account.username] = slip
                if account.card:
                    ways_in.withdraw(account.pk)
        lockouts.lift(account.username for account in due)
        changed = [(given[each.username].action, each.pk) for each in due if each.username in given]
        for action in dict(changed):
            AuditEntry.objects.record(actor, action, (pk for did, pk in changed if did == action), order.classroom)
    others = Account.objects.filter(pk__in=[each.pk for each in accounts if each.username not in given])
    given |= {slip.username: slip for slip in already_given(list(others), order).slips}
    return _batch(accounts, [given.get(each.username) for each in accounts])


def _batch(accounts: list[Account], slips: list[Slip | None]) -> Batch:
    left_alone = [account.username for account, slip in zip(accounts, slips, strict=True) if not slip]
    return Batch(list(filter(None, slips)), left_alone)
