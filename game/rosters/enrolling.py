"""Putting pupils into a class: with new accounts, or with those that they have."""

from collections.abc import Mapping
from contextlib import suppress

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from game.accounts import custody, digests, lockouts, picture_keys
from game.errors import NotAllowed
from game.goals.filling import update_goal
from game.models import Account, AuditEntry, Classroom, Membership
from game.rosters import known_pupils, slips


class NamesTaken(NotAllowed):
    def __init__(self, usernames: list[str]) -> None:
        super().__init__(
            _("No accounts were made, because some of these names now exist. Add the list again to see which.")
        )
        self.usernames = usernames


def enrol(
    classroom: Classroom, teacher: Account, new: Mapping[str, str], kept: Mapping[int, str], ticket: str
) -> tuple[slips.Batch, list[Account]]:
    """`new` maps new usernames, and `kept` maps existing accounts' ids, to the `name_digest` of the listed name.

    Returns the new accounts' slips, and the existing accounts, which keep their passwords.
    """
    accounts = {each.pk: each for each in classroom.pupils() if each.pk in kept}  # this may be a repeated post
    places = known_pupils.own_places(classroom, teacher).filter(account__in=kept)
    accounts |= {place.account_id: place.account for place in places}
    if len(accounts) < len(kept):
        raise NamesTaken([])  # they have left the teacher's classes since the preview
    update_goal(classroom)  # before the target grows
    batch = _create_accounts(classroom, teacher, new, slips.Order(ticket, classroom))
    with transaction.atomic():
        digests.store_current_keys()
        admit(classroom, teacher, kept)
    return batch, [accounts[pk] for pk in kept]


@transaction.atomic
def admit(classroom: Classroom, teacher: Account, marks: Mapping[int, str]) -> None:
    """Adds accounts, by their ids, that the teacher has the right to add. Call `update_goal` first."""
    places = [Membership(classroom=classroom, account_id=pk, list_mark=mark) for pk, mark in marks.items()]
    Membership.objects.bulk_create(places, ignore_conflicts=True)
    custody.transfer_to_class(Account.objects.filter(pk__in=marks), classroom, teacher)
    classroom.pupil_requests.filter(list_mark__in=list(marks.values())).delete()
    picture_keys.hand_out(classroom, teacher)


def _create_accounts(
    classroom: Classroom, teacher: Account, marks: Mapping[str, str], order: slips.Order
) -> slips.Batch:
    accounts = [Account(username=name, managed_by=classroom) for name in marks]
    for account in accounts:
        account.set_name(account.username)
    if not _name_holders(accounts):
        new_slips = list(map(order.slip_for, accounts))
        for account, fields in zip(accounts, slips.as_stored(new_slips), strict=True):
            account.password, account.card = fields["password"], fields["card"]
        with suppress(IntegrityError):
            with transaction.atomic():
                Account.objects.bulk_create(accounts)
                Membership.objects.bulk_create(
                    Membership(classroom=classroom, account=account, list_mark=mark)
                    for account, mark in zip(accounts, marks.values(), strict=True)
                )
                if accounts:
                    AuditEntry.objects.record(
                        teacher, AuditEntry.Action.ENROLLED, (each.pk for each in accounts), classroom
                    )
            lockouts.lift(marks)
            return slips.Batch(new_slips, [])
    holders = _name_holders(accounts)
    made = [holders[each.loose_key] for each in accounts if each.loose_key in holders]
    if len(made) == len(accounts) and all(each.managed_by_id == classroom.pk for each in made):
        batch = slips.already_given(made, order)
        if batch.slips:  # an earlier post of this same form made the accounts
            return batch
    raise NamesTaken([each.username for each in accounts if each.loose_key in holders])


def _name_holders(accounts: list[Account]) -> dict[str, Account]:
    return {
        each.loose_key: each for each in Account.objects.filter(loose_key__in=[each.loose_key for each in accounts])
    }
