"""Exports topics: as a sheet, as a zip of that sheet with its pictures and sounds, or for Moodle."""

import zipfile
from collections.abc import Callable, Sequence
from io import BytesIO

from django.utils import translation
from django.utils.translation import gettext_lazy

from game import languages
from game.files import writing
from game.library.exporting import moodle, sheet
from game.library.formats.other_files import OWN_SHEET
from game.media.access import names_in
from game.media.exporting import contents_of
from game.models import PlanEntry, Question, Topic

Writer = Callable[[Sequence[Topic]], bytes]


def planned_topics(class_id: int | None) -> list[Topic]:
    return [entry.topic for entry in PlanEntry.objects.of(class_id).planned().filter(topic__generator="")]


def _sheet(ending: str) -> Writer:
    def write(topics: Sequence[Topic]) -> bytes:
        with translation.override(languages.ENGLISH):
            return writing.FORMATS[ending][1](sheet.rows(topics))

    return write


def _zip(topics: Sequence[Topic]) -> bytes:
    file, rows = BytesIO(), _sheet("csv")(topics)
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(OWN_SHEET, rows, zipfile.ZIP_DEFLATED)
        for name, data in contents_of(names_in(Question.objects.filter(topic__in=topics)), beside=len(rows)):
            archive.writestr(name, data)
    return file.getvalue()


# By a file's ending: its type, and what writes it. A writer raises TooMuch if the file could not be imported again.
FORMATS: dict[str, tuple[str, Writer]] = {
    **{ending: (content_type, _sheet(ending)) for ending, (content_type, _write) in writing.FORMATS.items()},
    "zip": ("application/zip", _zip),
    "xml": ("application/xml", moodle.write),
}
DOWNLOADS = [
    ("xlsx", gettext_lazy("Download for Excel")),
    ("csv", gettext_lazy("Download CSV")),
    ("zip", gettext_lazy("Download with pictures and sounds")),
    ("xml", gettext_lazy("Download for Moodle")),
]
