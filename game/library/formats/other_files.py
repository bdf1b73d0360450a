"""Finds the questions in a zip, and says what to do with a file that cannot be read."""

import re
import zipfile
from io import BytesIO
from pathlib import PurePosixPath

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from game.files.grid import MOST_BYTES, SheetError
from game.files.uploads import MARKUP
from game.files.workbook import is_zipped
from game.media.packages import ZIP_ERRORS, damaged_file, holds_a_workbook, refuse_unsafe, too_much_text
from game.text import quoted

OWN_SHEET = "questions.csv"
QUESTION_ENDINGS = (".csv", ".xlsx", ".tsv", ".gift", ".txt", ".md")
SAVE_AS_WORD = gettext_noop("Open it, save it as a Word Document (.docx), and bring that in.")
PASTE = gettext_noop("Copy its questions and paste them here, or bring in the Word file that it came from.")
OLD_OFFICE = rb"\xd0\xcf\x11\xe0"
UNREADABLE = {
    b"%PDF": (gettext_noop("This is a PDF."), PASTE),
    rb"(?s)" + OLD_OFFICE + b".*" + "WordDocument".encode("utf-16-le"): (
        gettext_noop("This is an old Word (.doc) file."),
        SAVE_AS_WORD,
    ),
    OLD_OFFICE: (
        gettext_noop("This is an old Excel (.xls) or Word (.doc) file, or one with a password."),
        gettext_noop("Save it as .xlsx or .docx with no password, and bring that in."),
    ),
    rb"\{\\rtf": (gettext_noop("This is a rich text document."), SAVE_AS_WORD),
    rb"(?s)PK.{28}mimetypeapplication/vnd.oasis.opendocument.text": (
        gettext_noop("This is an OpenDocument text (.odt)."),
        SAVE_AS_WORD,
    ),
    rb"\x1f\x8b": (
        gettext_noop("This may be a backup of a Moodle course."),
        gettext_noop("In Moodle’s question bank, export the questions as Moodle XML."),
    ),
}


def refuse_unreadable(data: bytes | str) -> None:
    for mark, sentences in UNREADABLE.items() if isinstance(data, bytes) else ():
        if re.match(mark, data):  # type: ignore[arg-type]
            raise SheetError(" ".join(map(_, sentences)))
    if len(data) > MOST_BYTES:
        raise too_much_text()


def refuse_markup(data: bytes | str) -> None:
    if isinstance(data, bytes) and re.match(MARKUP, data):
        _refuse_newer_qti(data)
        raise SheetError(
            _("This is a web page, or XML that is not Moodle’s or QTI. Copy its questions and paste them.")
        )


def _refuse_newer_qti(content: bytes) -> None:
    if re.search(b"<(qti-)?assessment-?[Ii]tem", content[:5000]):
        raise SheetError(_("This is QTI 2 or 3. Export it as QTI 1.2 or Moodle XML."))


def unzipped(data: bytes | str) -> dict[str, bytes]:
    """By path. Empty unless it is a zip other than a workbook."""
    if not (isinstance(data, bytes) and is_zipped(data)):
        return {}
    try:
        with zipfile.ZipFile(BytesIO(data)) as archive:
            if holds_a_workbook(archive.infolist()):
                return {}
            refuse_unsafe(archive.infolist())
            return {name: archive.read(name) for name in archive.namelist()} or {"": b""}
    except ZIP_ERRORS as error:
        raise damaged_file() from error


def question_file_in(files: dict[str, bytes]) -> bytes:
    for content in files.values():
        _refuse_newer_qti(content)
    if any(path.startswith("ppt/") for path in files):
        raise SheetError(_("This is a PowerPoint file. Copy its questions and paste them here."))
    if any(path.startswith("collection.anki") for path in files):
        raise SheetError(_("This is an Anki package. Export the notes in plain text, and zip that with their files."))
    names = {path: PurePosixPath(path).name.lower() for path in files}
    found = [path for path, name in names.items() if name == OWN_SHEET] or [
        path
        for path, name in names.items()
        if name.endswith(QUESTION_ENDINGS) and not name.startswith(("readme", "licen", "canvas_export"))
    ]
    if len(found) > 1:
        cause = _("The zip holds several files of questions, such as {one} and {other}. Zip each apart.")
        raise SheetError(cause.format(one=quoted(found[0]), other=quoted(found[1])))
    if not found:
        raise SheetError(_("The zip holds no quiz, sheet or text. Bring a Word file in by itself, without zipping it."))
    return files[found[0]]
