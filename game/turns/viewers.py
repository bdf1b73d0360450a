"""Whether a viewer attends or teaches the class of a run or raid, mostly read from the query that loads it."""

from typing import Any

from django.db.models import Exists, OuterRef

from game.models import Account, Membership


def is_member(account_id: Any, class_id: OuterRef) -> Exists:
    return Exists(Membership.objects.filter(account_id=account_id, classroom_id=class_id, removed=False))


def teaches(viewer: Account, class_id: int | None, lead_id: int | None) -> bool:
    """As `Classroom.is_taught_by`, for a class that has not been loaded."""
    if viewer.is_superuser:
        return True
    if not viewer.is_staff or class_id is None:
        return False
    return lead_id == viewer.pk or viewer.shared_classrooms.filter(pk=class_id).exists()
