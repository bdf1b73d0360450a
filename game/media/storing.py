"""Stores the files that an upload's questions link to."""

import re
from collections.abc import Collection, Iterator
from typing import IO, NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from game.files.grid import SheetError
from game.jobs import progress
from game.media.cleaned import LARGEST_PICTURE, Cleaned, Unusable
from game.media.cleaning import File, clean_all
from game.media.packages import Package
from game.media.quota import Room
from game.models import Account, MediaFile, Upload
from game.questions.attachments import NAME

Stored = dict[str, str]  # by link: the name that a file is stored under, or else why it cannot be used


def is_name(text: str) -> bool:
    return bool(re.fullmatch(NAME, text))


class Uploader(NamedTuple):
    teacher: Account | None  # None on the command line
    owner_id: int | None  # of the library that the files are for
    is_a_trial: bool = False  # nothing is stored

    def store_linked(self, package: Package, links: Collection[str]) -> Stored:
        """A link to something that the package lacks is left out. Raises SheetError if there is no more room."""
        stored, room, total = Stored(), Room(self.teacher, self.owner_id), len(links)

        def files() -> Iterator[File]:
            nonlocal total
            for link in links:
                if (data := package.read(link)) is None:
                    total -= 1
                else:
                    yield link, data

        for done, (link, outcome) in enumerate(clean_all(files()), 1):
            stored[link] = str(outcome) if isinstance(outcome, Unusable) else self._keep(outcome, room)
            progress.show(_("Preparing pictures and sounds…"), done, total)
        return stored

    def store(self, file: IO[bytes], called: str) -> str:
        """Returns its name. Raises Unusable."""
        ((_called, outcome),) = clean_all([(called, file.read(LARGEST_PICTURE + 1))])
        if isinstance(outcome, Unusable):
            raise outcome
        try:
            return self._keep(outcome, Room(self.teacher, self.owner_id))
        except SheetError as error:
            raise Unusable(str(error)) from error

    def _keep(self, file: Cleaned, room: Room) -> str:
        if cause := room.why_not(file.name, len(file.data)):
            raise SheetError(cause)
        if not self.is_a_trial:
            with transaction.atomic():  # one for each, since turns wait for SQLite's lock
                MediaFile.objects.bulk_create([MediaFile(file.name, len(file.data), file.data)], ignore_conflicts=True)
                Upload.objects.create(file_id=file.name, teacher=self.teacher)
        return file.name
