"""Deletes the files that nothing uses."""

import re
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from game.db.library_lock import library_lock
from game.media.access import names_in
from game.media.quota import UPLOADS_LAST
from game.models import Change, MediaFile, Question, Upload
from game.questions.attachments import NAME

KEPT_FOR_UNDO = timedelta(days=30)
FILES_AT_ONCE = 20


def delete_unused() -> int:
    """Returns how many went."""
    Upload.objects.filter(made_at__lte=timezone.now() - UPLOADS_LAST).delete()
    latest = Change.objects.order_by("-pk").values_list("pk", flat=True).first() or 0
    unused = set(MediaFile.objects.values_list("name", flat=True))
    if unused:
        recent = Change.objects.filter(change_set__made_at__gt=timezone.now() - KEPT_FOR_UNDO)
        unused -= names_in(Question.objects.all()) | _named_by(recent)
    names, count = sorted(unused), 0
    for start in range(0, len(names), FILES_AT_ONCE):
        with library_lock():  # an undo may have brought one back meanwhile
            going = set(names[start : start + FILES_AT_ONCE]) - _named_by(Change.objects.filter(pk__gt=latest))
            count += MediaFile.objects.filter(name__in=going, uploads=None).only("name").delete()[0]
    return count


def _named_by(changes: QuerySet[Change]) -> set[str]:
    values = changes.filter(model="question").values_list("before", "after").iterator()
    return {name for each in values for name in re.findall(NAME, str(each))}
