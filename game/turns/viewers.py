"""Whether a viewer attends or teaches the class of a run or raid, mostly read from the query that loads it."""

from typing import Any

from django.db.models import Exists, F, OuterRef

from game.models import Account, Membership


def class_columns(path: str, account_id: Any) -> dict[str, Any]:
    """For annotating a run, a raid or a practice. `path` leads from it to its class."""
    memberships = Membership.objects.filter(account_id=account_id, classroom_id=OuterRef(f"{path}_id"), removed=False)
    return {
        "class_language": F(f"{path}__language"),
        "class_paused": F(f"{path}__paused"),
        "class_silent": F(f"{path}__silent"),
        "archived_at": F(f"{path}__archived_at"),
        "teacher_id": F(f"{path}__teacher_id"),
        "is_member": Exists(memberships),
    }


def teaches(viewer: Account, class_id: int | None, lead_id: int | None) -> bool:
    """As `Classroom.is_taught_by`, for a class that has not been loaded."""
    if viewer.is_superuser:
        return True
    if not viewer.is_staff or class_id is None:
        return False
    return lead_id == viewer.pk or viewer.shared_classrooms.filter(pk=class_id).exists()
