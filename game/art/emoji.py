"""Microsoft's Fluent Emoji Flat, which most pictures are made of. Each is an SVG fragment on a square of 32."""

from functools import cache
from pathlib import Path
from zipfile import ZipFile

ARCHIVE = Path(__file__).with_name("emoji.zip")


@cache
def names() -> frozenset[str]:
    with ZipFile(ARCHIVE) as archive:
        return frozenset(name.removesuffix(".svg") for name in archive.namelist())


def shapes(name: str) -> str:
    with ZipFile(ARCHIVE) as archive:
        return archive.read(f"{name}.svg").decode()
