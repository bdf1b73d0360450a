"""Cleans files in a process of their own, so that none can slow the turns or take the server's memory."""

import re
from collections.abc import Iterable, Iterator

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from game.files.capping import run_capped
from game.files.grid import SheetError
from game.media.cleaned import DAMAGED, LARGEST_PICTURE, LARGEST_SOUND, MB, Cleaned, Unusable

BYTES_AT_ONCE, FILES_AT_ONCE = 12 * MB, 40
OTHER_KINDS = {
    rb"(?s).{0,999}<svg": gettext_noop("It is an SVG drawing, which can hold a program. Save it as PNG."),
    rb"(?s)....ftyp(hei[cxms]|hev[cx]|mif1)": gettext_noop("It is a HEIC photograph. Save it as JPEG."),
    rb"(?s)\x01\0\0\0.{36} EMF|\xd7\xcd\xc6\x9a|[\x01\x02]\0\t\0": gettext_noop(
        "It is a Windows drawing (EMF or WMF). Take a screenshot of it."
    ),
    rb"%PDF": gettext_noop("It is a PDF. Take a screenshot of the part that you want."),
    rb"\xff\xd8\xff|\x89PNG|GIF8": DAMAGED,
    rb"\Z": gettext_noop("The file is empty."),
    b"": gettext_noop("A picture must be JPEG, PNG, GIF or WebP, and a sound MP3, M4A, Ogg or WAV."),
}

File = tuple[str, bytes]  # what it is called, and its content
Outcome = Cleaned | Unusable


def too_large() -> Unusable:
    cause = _("It is too large. A picture can be up to {picture} MB, and a sound {sound} MB.")
    return Unusable(cause.format(picture=LARGEST_PICTURE // MB, sound=LARGEST_SOUND // MB))


def clean_all(files: Iterable[File]) -> Iterator[tuple[str, Outcome]]:
    """Holds only a few files at a time."""
    batch: list[File] = []
    for called, data in files:
        if len(data) > LARGEST_PICTURE:
            yield called, too_large()
            continue
        batch.append((called, data))
        if len(batch) == FILES_AT_ONCE or sum(len(each) for _called, each in batch) >= BYTES_AT_ONCE:
            yield from _clean_batch(batch)
            batch = []
    yield from _clean_batch(batch)


def _clean_batch(batch: list[File]) -> list[tuple[str, Outcome]]:
    try:
        return run_capped(_clean_each, batch) if batch else []
    except SheetError:
        if half := len(batch) // 2:
            return _clean_batch(batch[:half]) + _clean_batch(batch[half:])
        return [(batch[0][0], Unusable(_("It takes too much time or memory to open. Save a smaller copy.")))]


def _clean_each(batch: list[File]) -> list[tuple[str, Outcome]]:
    # Imported here, so that only the child loads Pillow.
    from game.media.pictures import clean_picture
    from game.media.sounds import clean_sound

    def clean(called: str, data: bytes) -> Outcome:
        try:
            if cleaned := clean_picture(data, called) or clean_sound(data):
                return cleaned
        except Unusable as cause:
            return Unusable(str(cause))  # without its traceback, which holds the decoded picture
        return Unusable(_(next(message for mark, message in OTHER_KINDS.items() if re.match(mark, data))))

    return [(called, clean(called, data)) for called, data in batch]
