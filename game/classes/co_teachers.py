"""Sharing a class between teachers. `Classroom.teacher` is its lead."""

from django.db import transaction
from django.utils.translation import gettext as _

from game.accounts import custody
from game.classes import archiving
from game.errors import NotAllowed
from game.library import editing, sharing
from game.models import Account, Classroom
from game.worlds import adding


def add(classroom: Classroom, colleague: Account) -> None:
    if colleague.pk == classroom.teacher_id:
        raise NotAllowed(_("{name} leads this class already.").format(name=colleague.username))
    classroom.co_teachers.add(colleague)


def remove(classroom: Classroom, colleague: Account) -> None:
    """The class keeps a copy of each private topic that it had through them."""
    with editing.locked():
        classroom.co_teachers.remove(colleague)
        sharing.keep_copies(classroom=classroom)


@transaction.atomic
def hand_over(classroom: Classroom, successor: Account) -> None:
    """The old lead stays on as a co-teacher, and can then leave."""
    if not (successor.is_staff and successor.is_active):
        raise NotAllowed(_("{name} is no longer a teacher.").format(name=successor.username))
    if not Classroom.objects.filter(pk=classroom.pk, teacher=classroom.teacher_id).update(teacher=successor):
        raise NotAllowed(_("The class has just been handed over."))
    check_room = archiving.check_room_in_archive if classroom.archived_at else adding.check_room_for
    check_room(0, successor)
    classroom.co_teachers.remove(successor)
    classroom.co_teachers.add(classroom.teacher_id)
    custody.move_from_archived_classes(classroom.managed_accounts.all())
