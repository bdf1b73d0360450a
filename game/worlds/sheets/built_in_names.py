"""Which of a world's rows a sheet means, when it uses a built-in's name in another language."""

from collections.abc import Iterable
from functools import cached_property

from django.utils.translation import gettext as _

from game import languages
from game.files.cells import CellError
from game.files.spellings import Spellings, plain
from game.models import Entry
from game.text import quoted


class Names:
    def __init__(self, entries: Iterable[Entry]) -> None:
        self.stored = {entry.key: entry for entry in entries}
        self._shown = Spellings[Entry]({}, lambda: [(entry, entry.shown_name) for entry in self.stored.values()])

    def translated(self, name: str) -> Entry | None:
        """The row whose translated name this is. A row stored under that name, ignoring accents and spacing, wins."""
        entries = list(dict.fromkeys(sense.meaning for sense in self._shown.senses(name)))
        if entries and plain(name) in self._plainly:
            return self._plainly[plain(name)]
        if len(entries) > 1:
            cause = _("{name} could mean {one} or {other}. Write one of those instead.")
            raise CellError(cause.format(name=quoted(name), one=quoted(entries[0].name), other=quoted(entries[1].name)))
        return next(iter(entries), None)

    @cached_property
    def _plainly(self) -> dict[str, Entry]:
        return {plain(entry.name): entry for entry in self.stored.values()}


def is_own_description(entry: Entry, text: str) -> bool:
    """Whether `text` is the entry's description in any language. A stored translation would be shown to everybody."""
    return text == entry.description or text in languages.in_every_language(lambda: entry.shown_description)
