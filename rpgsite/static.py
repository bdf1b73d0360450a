import zlib
from functools import cache
from pathlib import Path

from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage


class VersionedStorage(StaticFilesStorage):
    """Puts a file's checksum in its address, so browsers can keep it and still see an upgrade at once."""

    @cache  # noqa: B019 - there is one storage, and it lasts as long as the process
    def url(self, name: str | None) -> str:
        found = finders.find(name or "")
        if not found or not Path(found).is_file():
            return super().url(name)
        return f"{super().url(name)}?v={zlib.crc32(Path(found).read_bytes()):08x}"
