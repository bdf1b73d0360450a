"""Writes a language's file anew from the marked messages, keeping its translations."""

from io import BytesIO

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po
from django.utils.translation import to_locale

from game.errors import SetupError
from game.i18n.po_files import po_file
from game.languages import ENGLISH


def stored(code: str) -> Catalog:
    with po_file(code).open("rb") as file:
        return read_po(file)


def _new_catalogue(code: str) -> Catalog:
    try:
        locale = Locale.parse(to_locale(code))
    except (ValueError, UnknownLocaleError):
        raise SetupError(f"{code!r} is not a language's code, such as es or pt-br.") from None
    if code == ENGLISH:
        raise SetupError("The code itself is in English, which needs no file.")
    heading = f"# Chalk & Dagger in {locale.english_name}. See docs/contributing.md."
    people = dict.fromkeys(("msgid_bugs_address", "last_translator", "language_team"), "none")
    return Catalog(locale, header_comment=heading, project="chalk-and-dagger", version="1", fuzzy=False, **people)


def update(code: str, marked: Catalog) -> Catalog:
    """A translation whose English has changed or gone stays at the file's end, as a comment, to copy from."""
    path = po_file(code)
    catalogue = stored(code) if path.exists() else _new_catalogue(code)
    earlier = catalogue.obsolete
    catalogue.update(marked, no_fuzzy_matching=True, update_creation_date=False)
    catalogue.obsolete |= {key: each for key, each in earlier.items() if not marked.get(each.id, each.context)}
    for message in catalogue:
        message.flags &= {"fuzzy"}  # Babel takes "40% chance" for a format, which other tools would then enforce
    written = BytesIO()
    write_po(written, catalogue, width=0, include_lineno=False)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(written.getvalue().rstrip() + b"\n")
    return catalogue
