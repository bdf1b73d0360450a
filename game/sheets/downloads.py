from collections.abc import Iterable, Sequence
from typing import Any

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from game.languages import ENGLISH, speaking
from game.sheets.writing import FORMATS


def file_response(data: bytes, content_type: str, filename: str) -> HttpResponse:
    disposition = content_disposition_header(True, filename) or ""
    return HttpResponse(data, content_type, headers={"Content-Disposition": disposition})


def sheet_response(name: str, ending: str, rows: Iterable[Sequence[Any]]) -> HttpResponse:
    """Rows that are yet to be generated are generated in English, as every download is."""
    content_type, write = FORMATS[ending]
    with speaking(ENGLISH):
        return file_response(write(rows), content_type, f"{slugify(name) or 'sheet'}.{ending}")
