"""Gives a class a copy of a world, within the limit on worlds for each teacher."""

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game.errors import NotAllowed
from game.i18n.formats import number
from game.models import Account, Classroom, World
from game.worlds.dumps import Draft, InvalidWorld, copy_world, free_name


def public_worlds() -> QuerySet[World]:
    """The worlds that any teacher may copy. That includes built-in worlds that the owner has closed to players."""
    return World.objects.exclude(built_in="") | World.objects.live().filter(classroom=None, visible=True)


def worlds_to_copy(teacher: Account) -> QuerySet[World]:
    return (public_worlds() | World.objects.of_own_classes(teacher)).select_related("classroom")


@transaction.atomic
def count_led(worlds: QuerySet[World], lead: Account) -> int:
    """Counts the lead's worlds. It locks their account, so that the count holds until the caller's transaction ends."""
    Account.objects.select_for_update(no_key=True).get(pk=lead.pk)
    return worlds.filter(classroom__teacher=lead).count()


def check_room_for(more: int, lead: Account) -> None:
    most = settings.WORLDS_PER_TEACHER
    if count_led(World.objects.live(), lead) + more > most:
        text = ngettext(
            "A teacher can have {most} world. Archive a class, or delete an old world, first.",
            "A teacher can have {most} worlds. Archive a class, or delete an old world, first.",
            most,
        )
        raise NotAllowed(text.format(most=number(most)))


def add_world(classroom: Classroom, source: World) -> World:
    check_room_for(1, classroom.teacher)
    try:
        return copy_world(source, classroom, free_name(source.name, classroom))
    except InvalidWorld as error:
        raise cannot_copy(source, error) from error


def cannot_copy(source: World, cause: InvalidWorld) -> NotAllowed:
    return NotAllowed(_("{world} cannot be copied. {cause}").format(world=source.shown_name, cause=cause))


@transaction.atomic
def add_uploaded_world(classroom: Classroom, draft: Draft) -> World:
    check_room_for(1, classroom.teacher)
    return draft.save_with_unique_name(classroom)
