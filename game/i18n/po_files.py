"""Finds and compiles the languages' files, with no need for `msgfmt`. The settings import this."""

from pathlib import Path

from django.conf.locale import LANG_INFO
from django.utils.text import capfirst
from django.utils.translation import to_language, to_locale

from game.errors import SetupError

LOCALE = Path(__file__).resolve().parent.parent / "locale"


def po_file(code: str) -> Path:
    return LOCALE / to_locale(code) / "LC_MESSAGES" / "django.po"


def translated() -> list[str]:
    """The code of each language that has a file."""
    return sorted(to_language(file.parent.parent.name) for file in LOCALE.glob("*/LC_MESSAGES/django.po"))


def own_name(code: str) -> str:
    return capfirst(str(LANG_INFO.get(code, {}).get("name_local", code)))


def compile_to(source: Path, compiled: Path) -> None:
    from babel.messages import mofile, pofile  # imported late, since most starts compile nothing

    try:
        with source.open("rb") as file:
            catalogue = pofile.read_po(file, abort_invalid=True)
    except (pofile.PoFileError, UnicodeError) as error:
        raise SetupError(f"{source} cannot be read: {error}") from error
    with compiled.open("wb") as file:
        mofile.write_mo(file, catalogue)
