"""Which class manages an account, once the one that made it is archived.

Whoever teaches that class can reset the password. So an account moves by itself only where that gives no teacher a
power that they lacked, and anywhere else only by the act of its lead.
"""

from django.db.models import OuterRef, QuerySet, Subquery

from game.models import Account, Classroom, Membership


def pass_on(accounts: QuerySet[Account]) -> None:
    """Each that an archived class manages goes to a live class that has the pupil, the same lead and no new teacher."""
    for old in Classroom.objects.archived().filter(managed_accounts__in=accounts).distinct():
        strangers = Account.objects.exclude(shared_classrooms=old)
        heirs = old.teacher.classrooms.live().exclude(co_teachers__in=strangers)
        waiting = accounts.filter(managed_by=old).alias(heir=_first_joined(heirs))
        waiting.filter(heir__isnull=False).update(managed_by=_first_joined(heirs))


def take_back(classroom: Classroom) -> None:
    """Undoes `pass_on`. The class that made an account is the first that it joined."""
    own = classroom.teacher.classrooms.live()
    passed = Account.objects.filter(managed_by__in=own).alias(maker=_first_joined(own))
    passed.filter(maker=classroom.pk).update(managed_by=classroom)


def _first_joined(classes: QuerySet[Classroom]) -> Subquery:
    joined = Membership.objects.filter(account=OuterRef("pk"), classroom__in=classes, removed=False)
    return Subquery(joined.order_by("pk").values("classroom")[:1])


def former_pupils(teacher: Account) -> QuerySet[Membership]:
    """Of the teacher's archived classes, and only those whose accounts one of the teacher's classes manages."""
    own = Classroom.objects.led_or_shared_by(teacher)
    in_their_care = Membership.objects.filter(account__managed_by__in=own, account__is_staff=False)
    return in_their_care.filter(classroom__in=own.archived(), removed=False)


def entrust(accounts: QuerySet[Account], classroom: Classroom, teacher: Account) -> None:
    """For former pupils whom the teacher has put in that class. A co-teacher cannot take them from their lead."""
    accounts.filter(managed_by__in=teacher.classrooms.archived()).update(managed_by=classroom)
    pass_on(accounts)
