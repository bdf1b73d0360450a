"""The stored files that an export holds."""

from collections.abc import Collection, Iterator

from django.utils.translation import gettext as _

from game.i18n.formats import number
from game.media.cleaned import LARGEST_PACKAGE, MB
from game.media.quota import sizes_of
from game.models import MediaFile

LARGEST_ENCODED = 70 * MB  # base64 adds a third, and the text needs room too


class TooMuch(Exception):
    """The export would be too large to import again."""


def contents_of(names: Collection[str], beside: int = 0, is_encoded: bool = False) -> Iterator[tuple[str, bytes]]:
    """One file at a time. `beside` is the size of whatever else the export holds. Raises TooMuch."""
    sizes, most = sizes_of(names), LARGEST_ENCODED if is_encoded else LARGEST_PACKAGE
    if (size := beside + sum(sizes.values())) > most:
        cause = _("Its pictures and sounds come to {size} MB, and one file can hold {most} MB. Take fewer topics.")
        raise TooMuch(cause.format(size=number(-(-size // MB)), most=most // MB))
    for name in sorted(sizes):
        for data in MediaFile.objects.filter(name=name).values_list("data", flat=True):
            yield name, bytes(data)
