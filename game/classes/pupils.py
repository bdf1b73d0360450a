"""Renaming a pupil's account, and finding the characters that a teacher may rename."""

from django.db.models import Q, QuerySet

from game.accounts import lockouts
from game.models import Account, Classroom, Player


def rename(pupil: Account, old_name: str) -> None:
    """Saves the new username, which is already set on `pupil`. The password stays, and nobody is logged out."""
    pupil.save(update_fields=["username"])
    lockouts.lift([old_name, pupil.username])


def runs_to_rename(classroom: Classroom) -> QuerySet[Player]:
    """All runs in the class's worlds, and its pupils' runs in public worlds."""
    theirs = Classroom.objects.filter(pk=classroom.pk).governed_accounts()
    return Player.objects.filter(Q(world__classroom=classroom) | Q(world__classroom=None, account__in=theirs))


def public_characters(classroom: Classroom, pupil: Account) -> QuerySet[Player]:
    """The pupil's public runs that are on a leaderboard or in progress, since others could read those names."""
    runs = runs_to_rename(classroom).filter(account=pupil, world__classroom=None)
    return runs.filter(Q(ending="") | Q(pk__in=pupil.standings.values("player"))).order_by("-pk")
