"""The first step of importing a file: its pictures and sounds are stored, and its text is kept to be read again."""

import zipfile
from contextlib import suppress
from io import BytesIO
from typing import IO

from game.files.grid import MOST_BYTES, SheetError
from game.library.formats.links import links_in
from game.library.formats.registry import read_questions
from game.media.packages import Package
from game.media.storing import Stored, Uploader

LARGEST_XML = 8 * MOST_BYTES


def unpack(file: IO[bytes], uploader: Uploader, *reading: str) -> tuple[bytes, Stored]:
    """`reading` is as for `read_questions`. Only files that a question links to are stored. Raises SheetError."""
    package, links = Package(file), []
    text = package.text
    if MOST_BYTES < len(text) < LARGEST_XML and text[:200].lstrip(b"\xef\xbb\xbf").startswith(b"<?xml"):
        text = _zipped(text)  # most of a large export is the same few tags
    text = text[: MOST_BYTES + 1]
    with suppress(SheetError):  # the next reading says what is wrong
        links = links_in(read_questions(text, *reading)) if package.has_files else []
    return text, uploader.store_linked(package, links) if links else {}


def _zipped(xml: bytes) -> bytes:
    file = BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(zipfile.ZipInfo("questions.xml"), xml, zipfile.ZIP_DEFLATED)
    return file.getvalue()
