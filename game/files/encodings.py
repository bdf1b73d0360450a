"""Turns a text file's bytes into text."""

from contextlib import suppress
from typing import NamedTuple

import chardet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from game.files.grid import MOST_BYTES, SheetError

# Left to choose among all encodings, chardet garbles short Western files.
ENCODINGS = {
    **dict.fromkeys(("ascii", "utf-8", "utf-8-sig"), "UTF-8"),
    **{name: name.upper() for name in ("utf-16", "utf-16-le", "utf-16-be", "utf-32")},
    "cp1252": gettext_noop("Windows-1252 (a guess: check the accents)"),
}
NAMED_ENCODINGS = {
    "cp1252": gettext_noop("Western European (Windows-1252)"),
    "mac-roman": gettext_noop("Western European (Mac)"),
    "cp850": gettext_noop("Western European (DOS)"),
    "cp1250": gettext_noop("Central European (Windows-1250)"),
    "cp1257": gettext_noop("Baltic (Windows-1257)"),
    "cp1254": gettext_noop("Turkish (Windows-1254)"),
    "cp1253": gettext_noop("Greek (Windows-1253)"),
    "cp1251": gettext_noop("Cyrillic (Windows-1251)"),
    "cp1255": gettext_noop("Hebrew (Windows-1255)"),
    "cp1256": gettext_noop("Arabic (Windows-1256)"),
    "cp874": gettext_noop("Thai (Windows-874)"),
    "cp1258": gettext_noop("Vietnamese (Windows-1258)"),
    "cp932": gettext_noop("Japanese (Shift JIS)"),
    "cp949": gettext_noop("Korean (EUC-KR)"),
    "gb18030": gettext_noop("Simplified Chinese (GBK)"),
    "cp950": gettext_noop("Traditional Chinese (Big5)"),
}
BYTE_ORDER_MARK = "\ufeff"
PADDING = "\0\x1a"  # old programs end a file with these
NOT_TEXT = gettext_noop("This is not a spreadsheet that can be read. Save it as Excel Workbook (.xlsx) or CSV UTF-8.")


class NotText(SheetError):
    """The file is not text, or it is in an encoding that the teacher has to name."""


class Decoded(NamedTuple):
    text: str
    encoding: str  # its name, for people to read
    is_unicode: bool  # if not, a preview offers the other encodings


def decode(data: bytes | str, named: str = "") -> Decoded:
    """`named` is one of NAMED_ENCODINGS. Pasted text is already a `str`."""
    if isinstance(data, str):
        return Decoded(data.lstrip(BYTE_ORDER_MARK), "UTF-8", True)
    found = (
        named or chardet.detect(data, include_encodings=ENCODINGS, max_bytes=MOST_BYTES, compat_names=False)["encoding"]
    )
    with suppress(UnicodeDecodeError):
        if found and "\0" not in (text := data.decode(found).lstrip(BYTE_ORDER_MARK).rstrip(PADDING)):
            return Decoded(text, _((NAMED_ENCODINGS if named else ENCODINGS)[found]), found not in NAMED_ENCODINGS)
    raise NotText(_(NOT_TEXT))
