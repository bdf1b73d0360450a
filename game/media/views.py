"""Serves a picture or a sound."""

import re

from django.contrib.auth.decorators import login_required
from django.db.models import BinaryField
from django.db.models.functions import Substr
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from game.files.downloads import LastingFile
from game.media.access import may_fetch
from game.media.cleaned import type_of
from game.media.storing import is_name
from game.models import MediaFile
from game.web.access import account_of
from game.web.lanes import lane

RANGE = re.compile(r"bytes=([0-9]{0,18})-([0-9]{0,18})")


@lane("files")
@login_required
@require_safe
def file(request: HttpRequest, name: str) -> HttpResponse:
    """Safari plays a sound only if it can ask for parts of it."""
    stored = MediaFile.objects.filter(name=name)
    if not (is_name(name) and may_fetch(account_of(request), name) and (sizes := stored.values_list("size"))):
        raise Http404
    size, tag = sizes[0][0], f'"{name}"'
    if tag in request.headers.get("If-None-Match", ""):
        return LastingFile(status=304, headers={"ETag": tag})
    wanted = _range(request.headers.get("Range", ""), size)
    start, end = wanted or (0, size)
    if start >= end:
        return HttpResponse(status=416, headers={"Content-Range": f"bytes */{size}"})
    if (data := stored.values_list(Substr("data", start + 1, end - start, output_field=BinaryField())).first()) is None:
        raise Http404
    headers = {"ETag": tag, "Accept-Ranges": "bytes", "Cross-Origin-Resource-Policy": "same-origin"}
    headers |= {"Content-Range": f"bytes {start}-{end - 1}/{size}"} if wanted else {}
    return LastingFile(bytes(data[0]), type_of(name), 206 if wanted else 200, headers=headers)


def _range(header: str, size: int) -> tuple[int, int] | None:
    """Its start, and the byte after its end. None for the whole file, which will do for any other kind of range."""
    first, last = found.groups() if (found := RANGE.fullmatch(header)) else ("", "")
    if not first:
        return (max(0, size - int(last)), size) if last else None
    return int(first), min(size, int(last) + 1) if last else size
