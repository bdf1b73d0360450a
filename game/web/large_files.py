from contextlib import ExitStack
from pathlib import Path

from django.http import FileResponse


class LargeFile(FileResponse):
    """A download that is sent from the disk block by block, and never compressed."""

    block_size = 256 * 1024

    def __init__(self, path: Path, name: str, afterwards: ExitStack) -> None:
        """It takes over what `afterwards` holds, until the file has been sent or its browser has gone."""
        super().__init__(path.open("rb"), as_attachment=True, filename=name, content_type="application/octet-stream")
        self.afterwards = afterwards.pop_all()

    def close(self) -> None:
        with self.afterwards:
            super().close()
