"""What a teacher may do to one pupil."""

from django.db.models import Q, QuerySet

from game.accounts import lockouts
from game.models import Account, Classroom, Player


def may_manage(teacher: Account, pupil: Account) -> bool:
    """Whether the teacher may rename the account, or reset its password.

    A co-teacher may not if the pupil has another class that they do not teach, since the password opens that too.
    """
    if may_delete_account(teacher, pupil):
        return True
    if pupil.is_staff or pupil.managed_by is None or not pupil.managed_by.is_taught_by(teacher):
        return False
    return not Classroom.objects.attended_by(pupil).exclude(pk__in=Classroom.objects.taught_by(teacher)).exists()


def may_delete_account(teacher: Account, pupil: Account) -> bool:
    """That is for the lead of the class that made it. The owner looks after teachers in the admin."""
    if pupil.is_staff:
        return False
    return teacher.is_superuser or (pupil.managed_by is not None and pupil.managed_by.is_led_by(teacher))


def rename(pupil: Account, old_name: str) -> None:
    """Stores the name that the account now has. The password stays, and nobody is logged out."""
    pupil.save(update_fields=["username"])
    lockouts.lift([old_name, pupil.username])


def runs_to_rename(classroom: Classroom) -> QuerySet[Player]:
    """Those in the class's worlds, and its pupils' in the public ones."""
    theirs = Classroom.objects.filter(pk=classroom.pk).governed_accounts()
    return Player.objects.filter(Q(world__classroom=classroom) | Q(world__classroom=None, account__in=theirs))


def public_characters(classroom: Classroom, pupil: Account) -> QuerySet[Player]:
    """The pupil's that are on a public board or still playing, which is where others could read a name."""
    runs = runs_to_rename(classroom).filter(account=pupil, world__classroom=None)
    return runs.filter(Q(ending="") | Q(pk__in=pupil.standings.values("player"))).order_by("-pk")
