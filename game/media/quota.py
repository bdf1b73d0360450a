"""How much room a library's pictures and sounds take, and may take."""

from collections.abc import Collection
from datetime import timedelta

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _

from game.i18n.formats import number
from game.media.access import names_in
from game.media.cleaned import MB
from game.models import Account, MediaFile, Question, Upload

UPLOADS_LAST = timedelta(days=1)
QUOTAS_A_DAY = 2  # that a teacher can upload, saved or not


def sizes_of(names: Collection[str]) -> dict[str, int]:
    """In bytes, for those that are stored."""
    stored = MediaFile.objects.values_list("name", "size") if names else ()
    return {name: size for name, size in stored if name in names}


def in_library(owner_id: int | None) -> dict[str, int]:
    return sizes_of(names_in(Question.objects.filter(topic__owner=owner_id)))


def quota() -> int:
    return settings.MEDIA_MB_PER_TEACHER * MB


def library_is_full() -> str:
    cause = _("A library has room for {most} MB of pictures and sounds. Delete some, or ask the site’s owner for more.")
    return cause.format(most=number(quota() // MB))


class Room:
    """Counts files against the limits as they are uploaded. Saving a question checks the library's again."""

    def __init__(self, teacher: Account | None, owner_id: int | None) -> None:
        recent = Upload.objects.filter(teacher=teacher, made_at__gt=timezone.now() - UPLOADS_LAST)
        self.library = in_library(owner_id)
        self.today = dict(recent.values_list("file", "file__size")) if teacher else {}

    def why_not(self, name: str, size: int) -> str:
        """Blank if it fits, and it is then counted."""
        if name in self.library:
            return ""
        if sum(self.library.values()) + size > quota():
            return library_is_full()
        if sum((self.today | {name: size}).values()) > QUOTAS_A_DAY * quota():
            return _("You have uploaded as much as one day allows. Try again tomorrow.")
        self.library[name] = self.today[name] = size
        return ""
