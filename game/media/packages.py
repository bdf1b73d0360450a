"""Splits an upload into its text, which is small enough for a preview's form to carry, and the files that it holds.

A zip keeps its layout, and each file that is not text is left holding only its own path. A file that is written out in
base64 is replaced by a mark, such as `@7`. A *link* is whatever a reader then finds in the text: a path, or a mark.
"""

import binascii
import re
import unicodedata
import zipfile
import zlib
from collections import defaultdict
from contextlib import suppress
from functools import partial
from io import SEEK_END, BytesIO
from pathlib import PurePosixPath
from typing import IO
from urllib.parse import unquote

from django.utils.translation import gettext as _

from game.files.grid import MOST_BYTES, SheetError
from game.files.workbook import is_zipped
from game.i18n.formats import number
from game.media.cleaned import LARGEST_PACKAGE, LARGEST_PICTURE, MB

TEXT_ENDINGS = {".xml", ".qti", ".dat", ".rels", ".csv", ".tsv", ".txt", ".md", ".gift", ".xlsx", ""}
MOST_MEMBERS = 20_000
EMBEDDED = re.compile(
    rb"""base64(?: (?<=;base64), (?P<in_a_link>[A-Za-z0-9+/]{40,}+=*)
                 | (?:["'][^<>]{0,500})?> \s* (?:<!\[CDATA\[)? (?P<in_a_tag>[A-Za-z0-9+/=\s]{40,}+) (?=<|\]\]>))""",
    re.VERBOSE,
)
BEGINS_A_LINK = re.compile(rb"""(["'(<]|&quot;|&#39;)data\\?:[\w/+.-]+;\Z""")
MARK = re.compile(r"@([0-9]{1,6})(?:/|\Z)")
ADDRESS = re.compile(r"[a-z][a-z0-9+.-]+:|//", re.IGNORECASE)
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError, OverflowError)


class Package:
    def __init__(self, file: IO[bytes]) -> None:
        """The file must stay open. Raises SheetError."""
        self._embedded: list[memoryview] = []
        self._members = defaultdict[str, list[tuple[list[str], zipfile.ZipInfo]]](list)  # by the last part of a path
        if file.seek(0, SEEK_END) > LARGEST_PACKAGE:
            raise too_large()
        file.seek(0)
        if is_zipped(start := file.read(4)):
            try:
                self.text = self._text_of_zip(file)
            except ZIP_ERRORS as error:
                raise damaged_file() from error
        else:
            file.seek(0)
            self.text = self._without_embedded(file.read()) if start else b""

    @property
    def has_files(self) -> bool:
        return bool(self._embedded or self._members)

    def _without_embedded(self, data: bytes) -> bytes:
        pieces, whole, at = list[bytes | memoryview](), memoryview(data), 0
        for found in EMBEDDED.finditer(data):
            link = BEGINS_A_LINK.search(data, max(at, found.start() - 80), found.start())
            if link or found.lastgroup == "in_a_tag":
                start, end = found.span(str(found.lastgroup))
                pieces.append(whole[at : link.end(1) if link else start])
                # Its line breaks stay, so that a message can give a line's true number.
                pieces += [b"@%d" % len(self._embedded), b"\n" * data.count(b"\n", start, end)]
                self._embedded.append(whole[start:end])
                at = end
        return b"".join([*pieces, whole[at:]]) if pieces else data

    def _text_of_zip(self, file: IO[bytes]) -> bytes:
        # Opening a zip takes memory for each of its files, so they are counted first.
        if sum(block.count(b"PK\x01\x02") for block in iter(partial(file.read, MB), b"")) > MOST_MEMBERS:
            raise SheetError(_("It holds more than {most} files. Split it.").format(most=number(MOST_MEMBERS)))
        self._archive = zipfile.ZipFile(file)
        members = [each for each in self._archive.infolist() if not _is_clutter(each.filename)]
        if holds_a_workbook(members):
            file.seek(0)
            return file.read(MOST_BYTES + 1)  # a workbook, which has checks of its own
        refuse_unsafe(members)
        slim = BytesIO()
        with zipfile.ZipFile(slim, "w") as written:
            for member in {each.filename: each for each in members}.values():
                if PurePosixPath(member.filename).suffix.lower() in TEXT_ENDINGS:
                    content = self._without_embedded(self._archive.read(member))
                else:
                    content = member.filename.encode()
                    for path in _paths_of(member):
                        self._members[path[-1]].append((path, member))
                written.writestr(zipfile.ZipInfo(member.filename), content, zipfile.ZIP_DEFLATED, 3)
                if slim.tell() > MOST_BYTES:
                    raise too_much_text()
        return slim.getvalue()

    def read(self, link: str) -> bytes | None:
        """At most one byte more than a picture may have. None if the upload has no such file."""
        if (mark := MARK.match(link)) and int(mark[1]) < len(self._embedded):
            try:
                return binascii.a2b_base64(bytes(self._embedded[int(mark[1])][: 2 * LARGEST_PICTURE]) + b"==")
            except binascii.Error:
                return b"\xff\xd8\xff"  # as a picture that is cut short
        if ADDRESS.match(link) or not (member := self._member(link) or self._member(unquote(link.partition("?")[0]))):
            return None
        try:
            with self._archive.open(member) as opened:
                return opened.read(LARGEST_PICTURE + 1)
        except ZIP_ERRORS:
            return b"\xff\xd8\xff"

    def _member(self, link: str) -> zipfile.ZipInfo | None:
        """The one whose path ends most like the link. Of two different files that do equally, neither is guessed."""
        wanted = _parts(link)
        ranked = defaultdict(list)
        for path, member in self._members.get(wanted[-1], ()):
            shared = sum(path[-size:] == wanted[-size:] for size in range(1, min(len(path), len(wanted)) + 1))
            ranked[shared, shared == len(path)].append(member)
        best = ranked[max(ranked)] if ranked else []
        return best[0] if len({each.CRC for each in best}) == 1 else None


def too_large() -> SheetError:
    return SheetError(_("It is larger than {most} MB, unpacked. Split it.").format(most=LARGEST_PACKAGE // MB))


def too_much_text() -> SheetError:
    return SheetError(_("Even without its pictures, it is larger than 5 MB. Split it."))


def damaged_file() -> SheetError:
    return SheetError(_("The file is damaged or cut short. Save or export it again."))


def holds_a_workbook(members: list[zipfile.ZipInfo]) -> bool:
    """Excel's, or any OpenDocument file."""
    return any(each.filename.startswith("xl/") or each.filename == "mimetype" for each in members)


def refuse_unsafe(members: list[zipfile.ZipInfo]) -> None:
    """`zipfile` stops at a member's stated size, except in the methods that are refused here."""
    if sum(each.file_size for each in members) > LARGEST_PACKAGE:
        raise too_large()
    if any(each.flag_bits & 1 for each in members):
        raise SheetError(_("It has a password. Zip it again without one."))
    if any(each.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for each in members):
        raise SheetError(_("It is zipped in an unusual way. Zip it again with the computer’s own menu."))


def _is_clutter(path: str) -> bool:
    name = PurePosixPath(path).name
    return path.endswith("/") or "__MACOSX/" in path or name.startswith(("._", "~$")) or name == ".DS_Store"


def _paths_of(member: zipfile.ZipInfo) -> list[list[str]]:
    """A Mac writes names in UTF-8 without saying so, and Windows in its console's alphabet."""
    names = {member.filename}
    for encoding in () if member.flag_bits & 0x800 else ("utf-8", "cp850"):
        with suppress(UnicodeError):
            names.add(member.filename.encode("cp437").decode(encoding))
    return list(map(_parts, names))


def _parts(path: str) -> list[str]:
    return re.split(r"[/\\]", unicodedata.normalize("NFC", path).casefold().strip())


def name_in(link: str) -> str:
    """What to call a linked file in a message."""
    return link if ADDRESS.match(link) else unquote(MARK.sub("", link).partition("?")[0]).rpartition("/")[2]
