"""Responses that a browser saves as a file."""

import shutil
import unicodedata
from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any
from urllib.parse import quote

from django.http import FileResponse, HttpResponse
from django.utils import translation
from django.utils.text import slugify

from game.files.writing import FORMATS
from game.languages import ENGLISH
from game.text import tidy


def file_response(data: bytes, content_type: str, name: str, ending: str) -> HttpResponse:
    """`name` may be in any script. Clients that take only ASCII, such as curl, get its ASCII slug."""
    # Not `slugify`, which drops the vowels of Hindi and Thai.
    kept = "".join(each for each in tidy(name).lower() if unicodedata.category(each)[0] in "LMN" or each in " -_")
    whole, plain = "-".join(kept.replace("-", " ").split()), slugify(name) or "download"
    disposition = f'attachment; filename="{plain}.{ending}"'
    if not whole.isascii():
        disposition += f"; filename*=utf-8''{quote(whole)}.{ending}"
    return HttpResponse(data, content_type, headers={"Content-Disposition": disposition})


def sheet_response(name: str, ending: str, rows: Iterable[Sequence[Any]]) -> HttpResponse:
    """Downloads are always in English, so lazy `rows` are generated with English active."""
    content_type, write = FORMATS[ending]
    with translation.override(ENGLISH):
        return file_response(write(rows), content_type, name, ending)


class LargeFile(FileResponse):
    """A download that is sent from the disk block by block, and never compressed."""

    block_size = 256 * 1024

    def __init__(self, path: Path, name: str, afterwards: ExitStack) -> None:
        """Takes over the clean-ups in `afterwards`, and runs them when the download ends or is abandoned."""
        self.file = path.open("rb")
        super().__init__(self.file, as_attachment=True, filename=name, content_type="application/octet-stream")
        self.path, self.afterwards = path, afterwards.pop_all()

    def move_to(self, path: Path) -> None:
        """In place of sending it, for a temporary file that may be too large to copy."""
        self.file.close()
        shutil.move(self.path, path)

    def close(self) -> None:
        with self.afterwards:
            super().close()


class LastingFile(HttpResponse):
    """A file whose address names its content, so that the browser which was allowed it can keep it."""

    CACHING = f"private, max-age={30 * 24 * 3600}, immutable"
