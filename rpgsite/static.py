import zlib
from functools import cache
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.templatetags.static import static
from whitenoise.middleware import WhiteNoiseMiddleware


class VersionedStorage(StaticFilesStorage):
    """Puts a file's checksum in its address, so browsers can keep it and still see an upgrade at once."""

    @cache  # noqa: B019 - there is one storage, and it lasts as long as the process
    def url(self, name: str | None) -> str:
        found = finders.find(name or "")
        if not found or not Path(found).is_file():
            return super().url(name)
        return f"{super().url(name)}?v={zlib.crc32(Path(found).read_bytes()):08x}"


class VersionedFiles(WhiteNoiseMiddleware):
    """Forbids caching when the version asked for is not this server's, as can happen while servers are upgraded."""

    @staticmethod
    def serve(static_file: Any, request: HttpRequest) -> HttpResponseBase:
        response: HttpResponseBase = WhiteNoiseMiddleware.serve(static_file, request)
        name = request.path.removeprefix(settings.STATIC_URL)
        if "v" in request.GET and static(name) != request.get_full_path():
            response["Cache-Control"] = "no-store"
        return response
