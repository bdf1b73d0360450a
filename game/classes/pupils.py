"""What a teacher may do to one pupil."""

from game.models import Account


def may_manage(teacher: Account, pupil: Account) -> bool:
    """Whether the teacher may reset or delete the account itself."""
    if pupil.is_staff:
        return False  # the owner looks after teachers in the admin
    return teacher.is_superuser or (pupil.managed_by is not None and pupil.managed_by.is_taught_by(teacher))
