"""Renaming a pupil's account, and finding the characters that a teacher may rename."""

from django.db.models import Q, QuerySet

from game.accounts import lockouts
from game.models import Account, Classroom, Player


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
