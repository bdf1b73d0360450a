"""Keeps copies of the daily backups in a second folder, such as a network share.

Each data folder has a subfolder of its own there. A new or rebuilt server therefore never tidies away the backups from
which it is about to be restored.
"""

import errno
import filecmp
import os
import secrets
import shutil
from contextlib import closing
from pathlib import Path

from django.conf import settings

from game.files.private import private_opener
from game.jobs.processes import Child, LimitExceeded
from game.upkeep import backups

PATIENCE, SLOWEST = 300, 1_000_000  # seconds; bytes a second
PARTLY = ".part"


def subfolder() -> Path:
    note = backups.ensure_folder(backups.notes_folder()) / "second-folder"
    if not note.exists():
        note.write_text(f"chalk-and-dagger-{backups.time_for_a_name()}-{secrets.token_hex(2)}")
    return Path(settings.SECOND_BACKUP_DIR) / note.read_text()


def start_afresh() -> None:
    """For when the data folder has no backups, since those in the second folder may then be the only ones."""
    (backups.notes_folder() / "second-folder").unlink(missing_ok=True)


def mirror(files: list[Path]) -> None:
    """In a process of its own, since a share that has gone can block for ever."""
    with closing(Child(is_urgent=True)) as child:
        child.begin(_mirror, files, subfolder(), backups.notes_folder() / "second-folder-was-elsewhere")
        try:
            child.result(PATIENCE + sum(each.stat().st_size for each in files) / SLOWEST)
        except LimitExceeded as error:
            raise TimeoutError(errno.ETIMEDOUT, f"{settings.SECOND_BACKUP_DIR} does not answer") from error


def _mirror(files: list[Path], folder: Path, note: Path) -> None:
    _check_is_mounted(folder.parent, note)
    folder.mkdir(mode=0o700, exist_ok=True)
    for part in folder.glob(f"*{PARTLY}"):
        part.unlink()
    for file in files:  # the newest first
        if not (copy := folder / file.name).exists() or copy.stat().st_size != file.stat().st_size:
            _copy(file, copy)
    # Whatever the site has dropped goes here too, which keeps the deadlines for deleted data.
    for old in set(folder.glob("daily-*")) - {folder / each.name for each in files}:
        old.unlink()


def _check_is_mounted(folder: Path, note: Path) -> None:
    """A share that is not connected leaves an empty folder on this computer's own disk."""
    if folder.stat().st_dev != note.parent.stat().st_dev:
        note.write_text(str(folder), encoding="utf-8")
    elif note.exists() and note.read_text(encoding="utf-8") == str(folder):
        raise OSError(errno.ENODEV, f"{folder} was on another disk, which is not connected now")


def _copy(file: Path, copy: Path) -> None:
    part = copy.with_suffix(PARTLY)
    with file.open("rb") as source, open(part, "wb", opener=private_opener) as target:
        shutil.copyfileobj(source, target)
        target.flush()
        os.fsync(target.fileno())
    if not filecmp.cmp(file, part, shallow=False):
        raise OSError(errno.EIO, f"{part} is not the same as the backup")
    part.replace(copy)
