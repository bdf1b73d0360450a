import re

from django.db import transaction
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from game.accounts import custody, digests
from game.errors import NotAllowed
from game.goals.filling import update_goal
from game.models import Account, Classroom, Membership
from game.text import fold

CLOSED = gettext_lazy("This class is not taking new pupils just now. Ask your teacher.")


def tidy_code(typed: str) -> str:
    return re.sub(r"[^A-Z0-9]", "", fold(typed).upper())[:20]


def class_with_code(typed: str) -> Classroom | None:
    return Classroom.objects.filter(code=tidy_code(typed)).first()


def key_for(code: str) -> str:
    """A key for the QR code's link. It is too long to guess, so it proves that its holder was given the class code."""
    return digests.digest(digests.current_key(digests.CLASS_CODE), tidy_code(code))


def is_key_for(code: str, given: str) -> bool:
    """Tries old keys too, since a QR code may have been printed before the site's secret key changed."""
    keys = digests.every_key(digests.CLASS_CODE) if given else ()
    return any(constant_time_compare(given, digests.digest(key, tidy_code(code))) for key in keys)


def link_to(classroom: Classroom) -> str:
    return f"{reverse('join_class', args=[classroom.code])}?key={key_for(classroom.code)}"


@transaction.atomic
def join(classroom: Classroom, account: Account, made_for_it: bool = False) -> None:
    """The class manages only accounts made for it. Otherwise any teacher could take over an account that joined."""
    if not classroom.joining_open:
        raise NotAllowed(str(CLOSED))
    update_goal(classroom)  # before the target grows
    membership, _is_new = Membership.objects.get_or_create(classroom=classroom, account=account)
    if membership.removed:
        raise NotAllowed(_("You were removed from this class. Your teacher can put you back."))
    newcomer = Account.objects.filter(pk=account.pk)
    if made_for_it:
        newcomer.update(managed_by=classroom)
    else:
        custody.move_from_archived_classes(newcomer)
