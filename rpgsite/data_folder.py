"""Puts in the data folder what every process needs there: the secret key, a private database file and translations."""

import secrets
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from django.conf import settings

from game.errors import unwritable
from game.files.drafts import draft_in
from game.files.locks import lock
from game.files.private import OWNER_ONLY, make_private
from game.i18n import po_files


def set_up() -> None:
    folder, database = settings.DATA_DIR, settings.DATABASES["default"]
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        for file in (folder / "secret-key", *folder.glob("backups/*")):  # they may have been copied in
            make_private(file)
        if not settings.SECRET_KEY_IS_GIVEN:
            settings.SECRET_KEY = secret_key(folder)
        compile_translations(Path(settings.LOCALE_PATHS[0]))
    except OSError as error:
        raise unwritable(folder, error) from error
    if database["ENGINE"].endswith("sqlite3"):
        _keep_database_private(Path(database["NAME"]).resolve())


def secret_key(folder: Path) -> str:
    path = folder / "secret-key"

    def stored() -> str:
        return path.read_text().strip() if path.exists() else ""

    if not stored():
        with lock(folder / "start.lock"), draft_in(folder) as draft:
            if not stored():  # another process may have made one while we waited for the lock
                draft.write_text(secrets.token_urlsafe(50))
                draft.replace(path)
    return stored()


def compile_translations(folder: Path) -> None:
    """Compiles changed `.po` files into `folder`, because the game's own folder may be read-only."""
    for source in map(po_files.po_file, po_files.translated()):
        compiled = folder / source.relative_to(po_files.LOCALE).with_suffix(".mo")
        stamp, digest = compiled.with_suffix(".sha256"), sha256(source.read_bytes()).hexdigest()
        if not (compiled.exists() and stamp.exists() and stamp.read_text() == digest):
            compiled.parent.mkdir(parents=True, exist_ok=True)
            with draft_in(compiled.parent) as draft:
                po_files.compile_to(source, draft)
                draft.replace(compiled)
            stamp.write_text(digest)


def _keep_database_private(database: Path) -> None:
    """Creates the file before SQLite can make it world-readable. SQLite copies its mode to the WAL and journal."""
    with suppress(OSError):  # opening the database will give a clearer error
        for suffix in ("", "-wal", "-shm", "-journal"):
            make_private(Path(f"{database}{suffix}"))
        database.touch(OWNER_ONLY, exist_ok=False)
