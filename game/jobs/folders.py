"""A job is a request that is answered in a process of its own. Its folder carries it there, and its reply back.

The folders are in `jobs/PORT/`, inside the data folder. They are not rows, so that no backup holds a class list or a
download, and so that a job can show its progress from inside a transaction.
"""

import json
import secrets
import shutil
import time
from collections.abc import Iterator
from contextlib import suppress
from glob import glob
from pathlib import Path
from typing import IO, Any, NamedTuple

from django.conf import settings

KEPT_FOR = 10 * 60  # seconds after it ends, for a reply that its browser may ask for again. docs/privacy.md gives this
ABANDONED_AFTER = 24 * 3600  # seconds, for the job of a server that was killed and came back on another port
QUEUE = "queue"


class Reply(NamedTuple):
    status: int
    headers: list[tuple[str, str]]


class Progress(NamedTuple):
    text: str
    done: int = 0
    total: int = 0  # 0 if it is not known


class Job:
    """Its name begins with its account's id and a hyphen."""

    def __init__(self, name: str) -> None:
        self.name, self.folder = name, own_folder() / name
        self.body, self.content = self.folder / "body", self.folder / "content"
        self.account = name.partition("-")[0]

    def create(self) -> None:
        self.folder.mkdir(mode=0o700)

    def submit(self, environ: dict[str, str], body: IO[bytes]) -> None:
        with self.body.open("wb") as file:
            shutil.copyfileobj(body, file)
        self._write("environ", environ)
        (own_folder() / QUEUE / f"{time.time_ns():020}-{self.name}").touch()

    def take_environ(self) -> dict[str, Any]:
        """It holds the session's cookie, so it is not left on the disk."""
        environ: dict[str, Any] = self._read("environ")
        (self.folder / "environ").unlink()
        return environ

    def show(self, progress: Progress) -> None:
        with suppress(OSError):  # Windows cannot replace a file that is being read
            self._write("progress", progress)

    def progress(self) -> Progress | None:
        """None while it waits in the queue."""
        return (found := self._read("progress")) and Progress(*found)

    def finish(self, reply: Reply) -> None:
        self._write("reply", reply)

    def reply(self) -> Reply | None:
        return (found := self._read("reply")) and Reply(*found)

    def exists(self) -> bool:
        return self.folder.exists()

    def claim(self) -> Path:
        """Each request that waits for the reply has a claim, since a double click makes two."""
        claim = self.folder / f"claim-{secrets.token_hex(4)}"
        claim.touch()
        return claim

    def release(self, claim: Path) -> None:
        claim.unlink(missing_ok=True)
        if not _find(self.folder, "claim-*"):
            self.delete()

    def mark_as_fetched(self) -> None:
        (self.folder / "fetched").touch()

    def was_fetched(self) -> bool:
        return (self.folder / "fetched").exists()

    def delete(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)

    def _write(self, name: str, value: Any) -> None:
        draft = self.folder / f"{name}.draft"
        draft.write_text(json.dumps(value))
        draft.replace(self.folder / name)

    def _read(self, name: str) -> Any:
        with suppress(FileNotFoundError, PermissionError):
            return json.loads((self.folder / name).read_text())
        return None


def own_folder() -> Path:
    """A laptop's two web servers have different settings, so each has its own jobs."""
    return settings.DATA_DIR / "jobs" / str(settings.REACH.port_served)


def open_queue() -> None:
    close_queue()
    own_folder().parent.mkdir(mode=0o700, exist_ok=True)
    (own_folder() / QUEUE).mkdir(parents=True)


def close_queue() -> None:
    shutil.rmtree(own_folder(), ignore_errors=True)


def queued() -> list[tuple[Path, Job]]:
    """The oldest first. Delete a job's entry to take it."""
    return [(entry, Job(entry.name.partition("-")[2])) for entry in _find(own_folder(), f"{QUEUE}/*")]


def unfinished(start_of_name: str) -> list[Job]:
    jobs = (Job(folder.name) for folder in _find(own_folder(), f"{start_of_name}*"))
    return [job for job in jobs if not job.reply()]


def delete_old() -> None:
    for folder in _of_every_server():
        with suppress(FileNotFoundError):
            last, seconds = (reply, KEPT_FOR) if (reply := folder / "reply").exists() else (folder, ABANDONED_AFTER)
            if abs(time.time() - last.stat().st_mtime) > seconds:
                shutil.rmtree(folder, ignore_errors=True)


def delete_finished_files() -> None:
    """For after a deletion, since a page or a download that was prepared earlier may hold what was deleted."""
    for folder in _of_every_server():
        with suppress(FileNotFoundError):
            if (folder / "reply").exists() and (folder / "content").stat().st_size:
                shutil.rmtree(folder, ignore_errors=True)


def _of_every_server() -> Iterator[Path]:
    return (folder for folder in _find(settings.DATA_DIR / "jobs", "*/*") if folder.name != QUEUE)


def _find(folder: Path, pattern: str) -> list[Path]:
    """In order of name. On Python 3.11, `Path.glob` raises if another process deletes a folder that it is reading."""
    return [folder / name for name in sorted(glob(pattern, root_dir=folder))]  # noqa: PTH207
