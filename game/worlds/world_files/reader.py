"""Reads a world's file, or refuses it whole."""

import re
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from game.files.capping import read_capped
from game.files.encodings import NotText, decode
from game.files.grid import MOST_BYTES, MOST_ROWS, SheetError
from game.i18n.formats import number
from game.models.topic import EXACT_SWITCHES, EXACTNESS, MOST_TOPICS
from game.worlds.added_stories import added_to_file
from game.worlds.dumps import TABLES, Draft, Dump, InvalidWorld, load
from game.worlds.world_files.syntax import fault_at, parse

# Increase this in any release that adds a field or a choice, so that older releases can say why they refuse a file.
FORMAT_VERSION = 3
FIRST_WITH_STORIES = 3
VERSION, FILES, END = "format_version", "files", "end"
# Searched for in the raw text, to tell a damaged world from another kind of file, and a typo from a truncated file.
VERSION_LINE = re.compile(rf"""(?m)^[^\S\n]*["']?{VERSION}["']?[^\S\n]*=""")
END_LINE = re.compile(rf"(?m)^[ \t]*\[[ \t]*{END}[ \t]*\]")


class WorldFile(NamedTuple):
    draft: Draft
    encoding: str  # in words, for people to read
    links: dict[str, str]  # by a picture's or a sound's name, its mark in the `Package` that the text came from


def read_world(data: bytes) -> WorldFile:
    """Raises InvalidWorld. It makes no query."""
    if len(data) > MOST_BYTES:
        raise InvalidWorld(
            _("The file is larger than 5 MB, which is the most for a world without its pictures and sounds.")
        )
    if not data:
        raise InvalidWorld(_("The file is empty."))
    try:
        return read_capped(_read, data)
    except SheetError as error:
        raise InvalidWorld(str(error)) from error


def _read(data: bytes) -> WorldFile:
    try:
        text, encoding, _is_unicode = decode(data)
    except NotText as error:
        cause = _("This is not a world’s file, or it is damaged. Download it again, or save it as UTF-8.")
        raise InvalidWorld(cause) from error
    document = _parsed(re.sub(r"\r\r?\n|\r", "\n", text))
    world = _unwrapped(document)
    return WorldFile(
        load(added_to_file(world) if document[VERSION] < FIRST_WITH_STORIES else world), encoding, _links(document)
    )


def _parsed(text: str) -> dict[str, Any]:
    if not VERSION_LINE.search(text):
        raise _no_world()
    try:
        document = parse(text)
    except InvalidWorld as error:
        if END_LINE.search(text):
            raise
        raise _cut_short(text) from error
    _check_version(document.get(VERSION))
    if END not in document:
        raise _cut_short(text)
    return document


def _check_version(version: Any) -> None:
    if type(version) is not int or version < 1:
        raise InvalidWorld(_("“format_version” must be a whole number from 1, above all of the headings."))
    if version > FORMAT_VERSION:
        cause = _(
            "The file is from a newer release of Chalk & Dagger: its format version is {theirs}, and this site reads "
            "up to {ours}. Ask the site’s owner to upgrade."
        )
        raise InvalidWorld(cause.format(theirs=version, ours=FORMAT_VERSION))


def _unwrapped(document: dict[str, Any]) -> Dump:
    if document[END] != {}:
        raise InvalidWorld(_("Nothing belongs under [end]. A world’s own numbers go above all of the headings."))
    for table, model in TABLES.items():
        most = MOST_TOPICS if table == "topics" else MOST_ROWS
        if isinstance(rows := document.get(table), list) and len(rows) > most:
            cause = _("The list of {table} has {count} rows, and the most in a file is {most}.")
            title = model._meta.verbose_name_plural
            raise InvalidWorld(cause.format(table=title, count=number(len(rows)), most=number(most)))
    for topic in topics if isinstance(topics := document.get("topics"), list) else ():
        if isinstance(topic, dict) and "exact" in topic:
            topic.update(_switches(topic.pop("exact")))
    return {name: value for name, value in document.items() if name not in (VERSION, FILES, END)}


def _links(document: dict[str, Any]) -> dict[str, str]:
    rows = document.get(FILES, [])
    if not isinstance(rows, list) or not all(isinstance(row, dict) and row.keys() == {"name", "data"} for row in rows):
        raise InvalidWorld(_("Each of its [[files]] needs a name and data, just as they were downloaded."))
    return {str(row["name"]): f"{str(row['data']).rpartition(',')[2][:8]}/{row['name']}" for row in rows}


def _switches(exact: Any) -> dict[str, bool]:
    if not isinstance(exact, bool | str) or exact not in EXACTNESS:
        raise InvalidWorld(_('A topic’s “exact” must be true, false, "accents" or "capitals".'))
    return dict(zip(EXACT_SWITCHES, EXACTNESS[exact], strict=True))


def _no_world() -> InvalidWorld:
    return InvalidWorld(
        _("This is not a world’s file: it has no “format_version” line. A downloaded world’s name ends in .toml.")
    )


def _cut_short(text: str) -> InvalidWorld:
    cause = _("The file stops here, with no [end] line, so it has been cut short. Download it again.")
    return fault_at(text, len(text.rstrip()), cause)
