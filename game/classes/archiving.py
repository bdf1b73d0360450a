"""Archiving a class at the end of its year, and bringing it back.

Only `archived_at` is set. Runs, raids, homework and Pause are unchanged, so code that reads them must check that field.
"""

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.translation import ngettext

from game.accounts import custody
from game.errors import NotAllowed
from game.i18n.formats import number
from game.models import Account, Classroom, World
from game.worlds import adding

YEARS_KEPT = 10  # an archive holds this many times the worlds that a teacher may have in use


def check_room_in_archive(more: int, lead: Account) -> None:
    most = YEARS_KEPT * settings.WORLDS_PER_TEACHER
    if adding.count_led(World.objects.archived(), lead) + more > most:
        text = ngettext(
            "A teacher’s archived classes can hold {most} world. Delete an old one first.",
            "A teacher’s archived classes can hold {most} worlds. Delete an old one first.",
            most,
        )
        raise NotAllowed(text.format(most=number(most)))


@transaction.atomic
def archive(classroom: Classroom) -> None:
    if Classroom.objects.live().filter(pk=classroom.pk).update(archived_at=timezone.now()):
        check_room_in_archive(0, classroom.teacher)
        custody.move_from_archived_classes(classroom.managed_accounts.all())


@transaction.atomic
def bring_back(classroom: Classroom) -> None:
    if Classroom.objects.archived().filter(pk=classroom.pk).update(archived_at=None):
        adding.check_room_for(0, classroom.teacher)
        custody.take_back(classroom)
