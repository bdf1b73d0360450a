"""What a teacher may do to one pupil."""

from django.db import transaction

from game.accounts import lockouts
from game.models import Account, Membership, Player, Season


def may_manage(teacher: Account, pupil: Account) -> bool:
    """Whether the teacher may reset or delete the account itself."""
    if pupil.is_staff:
        return False  # the owner looks after teachers in the admin
    return teacher.is_superuser or (pupil.managed_by is not None and pupil.managed_by.is_taught_by(teacher))


def delete_account(pupil: Account) -> None:
    lockouts.lift([pupil.username])
    pupil.delete()


@transaction.atomic
def delete_from_class(membership: Membership) -> None:
    """For an account that somebody else manages: the membership, and the runs in this class's worlds."""
    account, classroom = membership.account, membership.classroom
    Player.objects.filter(account=account, world__classroom=classroom).delete()
    account.contests.remove(*Season.objects.filter(world__classroom=classroom))
    membership.delete()
