"""Finds and compiles the languages' files, with no need for `msgfmt`. The settings import this."""

from hashlib import sha256
from pathlib import Path

from django.conf.locale import LANG_INFO
from django.utils.text import capfirst
from django.utils.translation import to_language, to_locale

from game.errors import SetupError, unwritable
from game.files.drafts import draft_in

LOCALE = Path(__file__).resolve().parent.parent / "locale"


def po_file(code: str) -> Path:
    return LOCALE / to_locale(code) / "LC_MESSAGES" / "django.po"


def translated() -> list[str]:
    """The code of each language that has a file."""
    return sorted(to_language(file.parent.parent.name) for file in LOCALE.glob("*/LC_MESSAGES/django.po"))


def own_name(code: str) -> str:
    return capfirst(str(LANG_INFO.get(code, {}).get("name_local", code)))


def compiled_into(folder: Path) -> Path:
    """Compiles those that have changed since the last start. The game's own folder may be read-only."""
    for source in map(po_file, translated()):
        compiled = folder / source.relative_to(LOCALE).with_suffix(".mo")
        stamp, digest = compiled.with_suffix(".sha256"), sha256(source.read_bytes()).hexdigest()
        try:
            if not (compiled.exists() and stamp.exists() and stamp.read_text() == digest):
                _compile(source, compiled)
                stamp.write_text(digest)
        except OSError as error:
            raise unwritable(folder.parent, error) from error
    return folder


def _compile(source: Path, compiled: Path) -> None:
    from babel.messages import mofile, pofile  # most starts have no need of it

    try:
        with source.open("rb") as file:
            catalogue = pofile.read_po(file, abort_invalid=True)
    except (pofile.PoFileError, UnicodeError) as error:
        raise SetupError(f"{source} cannot be read: {error}") from error
    compiled.parent.mkdir(parents=True, exist_ok=True)
    with draft_in(compiled.parent) as draft:
        with draft.open("wb") as file:
            mofile.write_mo(file, catalogue)
        draft.replace(compiled)
