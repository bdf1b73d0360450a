"""Tells what kind of file an upload is."""

import re
from typing import TypeGuard

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from game.files.delimited import read_delimited, unfenced
from game.files.encodings import decode
from game.files.grid import MOST_BYTES, Grid, SheetError
from game.files.workbook import is_zipped, read_workbook, wrong_format

MARKUP = rb"(?i)<(\?xml|!doctype|!--|(html|head|meta|body|table|div)[ >\r\n](?!\t))"  # a flashcard can begin with < too
OTHER_FORMATS = {
    b"%PDF": gettext_noop("This is a PDF. Open the spreadsheet that it came from."),
    b"\xd0\xcf\x11\xe0": gettext_noop("This is an old Excel (.xls) file, or one with a password."),
    MARKUP: gettext_noop("This is a web page or XML file. Open it in a spreadsheet."),
    rb"\{\\rtf": gettext_noop("This is a rich text document. Put the table in a spreadsheet."),
}


def is_workbook(data: bytes | str) -> TypeGuard[bytes]:
    """Judges by content, as file names are often wrong. Raises SheetError for a huge or unsupported file."""
    if len(data) > MOST_BYTES:
        raise SheetError(_("The file is larger than 5 MB. Remove pictures and other sheets, or split it."))
    if isinstance(data, str):  # pasted
        return False
    for mark, message in OTHER_FORMATS.items():
        if re.match(mark, data):
            raise wrong_format(_(message))
    return is_zipped(data)


def read_grids(data: bytes, named_encoding: str = "") -> tuple[list[Grid], bool]:
    """Returns the grids, and whether the file is Unicode, so that its encoding is certain."""
    if is_workbook(data):
        grids, is_unicode = read_workbook(data), True
    else:
        text, encoding, is_unicode = decode(data, named_encoding)
        grids = read_delimited(unfenced(text), encoding)
    if not any(grid.rows or grid.fault for grid in grids):
        raise SheetError(_("The file is empty."))
    return grids, is_unicode
