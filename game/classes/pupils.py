"""What a teacher may do to one pupil."""

from game.accounts import lockouts
from game.models import Account, Classroom


def may_manage(teacher: Account, pupil: Account) -> bool:
    """Whether the teacher may rename the account, or reset its password."""
    if pupil.is_staff:
        return False  # the owner looks after teachers in the admin
    return teacher.is_superuser or (pupil.managed_by is not None and pupil.managed_by.is_taught_by(teacher))


def may_delete_account(teacher: Account, pupil: Account) -> bool:
    """A co-teacher may not, if it would take the pupil out of a class that they do not teach."""
    if not may_manage(teacher, pupil):
        return False
    if teacher.is_superuser or (pupil.managed_by is not None and pupil.managed_by.is_led_by(teacher)):
        return True
    return not pupil.memberships.exclude(classroom__in=Classroom.objects.taught_by(teacher)).exists()


def rename(pupil: Account, old_name: str) -> None:
    """Stores the name that the account now has. The password stays, and nobody is logged out."""
    pupil.save(update_fields=["username"])
    lockouts.lift([old_name, pupil.username])
