import re

from django.db import transaction

from game.classes import NotAllowed
from game.models import Account, Classroom, Membership
from game.text import fold

CLOSED = "This class is not taking new pupils just now. Ask your teacher."


def tidy_code(typed: str) -> str:
    return re.sub(r"[^A-Z0-9]", "", fold(typed).upper())[:20]


def class_with_code(typed: str) -> Classroom | None:
    return Classroom.objects.filter(code=tidy_code(typed)).first()


@transaction.atomic
def join(classroom: Classroom, account: Account, made_for_it: bool = False) -> None:
    """Only an account that the class made is managed by it, or any teacher could take one over."""
    if not classroom.joining_open:
        raise NotAllowed(CLOSED)
    membership, _ = Membership.objects.get_or_create(classroom=classroom, account=account)
    if membership.removed:
        raise NotAllowed("You were removed from this class. Your teacher can put you back.")
    if made_for_it:
        Account.objects.filter(pk=account.pk).update(managed_by=classroom)
