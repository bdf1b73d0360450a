"""Every message that is marked for translation, with no need for `xgettext`."""

import re
from collections.abc import Iterable, Iterator
from io import BytesIO
from pathlib import Path
from typing import Any

from babel.messages import Catalog, Message
from babel.messages.extract import extract
from django.template import Engine, Origin
from django.utils.translation import templatize
from jinja2.ext import babel_extract

from game.i18n.po_files import LOCALE

CODE = LOCALE.parent
# Which arguments of each marker are the context, the message and its plural.
MARKERS = {
    **dict.fromkeys(("_", "gettext", "gettext_lazy", "gettext_noop")),
    **dict.fromkeys(("ngettext", "ngettext_lazy"), (1, 2)),
    **dict.fromkeys(("pgettext", "pgettext_lazy"), ((1, "c"), 2)),
    **dict.fromkeys(("npgettext", "npgettext_lazy"), ((1, "c"), 2, 3)),
}
NOTE = "Translators:"


def marked(in_data: Iterable[Message]) -> Catalog:
    """`in_data` holds the messages from data files, which have no gettext call to find."""
    found = Catalog()
    for message in (*in_data, *_in_code(), *_in_templates()):
        found[message.id] = message
    return found


def _in_source(source: str, place: str, method: Any = "python") -> Iterator[Message]:
    found = extract(method, BytesIO(source.encode()), MARKERS, [NOTE], strip_comment_tags=True)
    for _line, text, notes, context in found:
        yield Message(text, locations=[(place, 0)], auto_comments=notes, context=context)


def _in_code() -> Iterator[Message]:
    for file in sorted(CODE.rglob("*.py")):
        yield from _in_source(file.read_text(encoding="utf-8"), file.relative_to(CODE.parent).as_posix())


def templates() -> Iterator[tuple[str, str]]:
    """Each template's name and its text with the indentation stripped, since that is what gettext looks up."""
    engine = Engine.get_default()
    folder, loader = Path(engine.dirs[0]), engine.template_loaders[0]
    for file in sorted([*folder.rglob("*.html"), *folder.rglob("*.jinja")]):
        yield file.relative_to(folder).as_posix(), loader.get_contents(Origin(str(file), loader=loader.loaders[0]))  # type: ignore[attr-defined]


def _in_templates() -> Iterator[Message]:
    for name, text in templates():
        if name.endswith(".jinja"):
            yield from _in_source(text, f"templates/{name}", babel_extract)
        else:
            yield from _in_source(re.sub(r"(?m)^\s+", "", templatize(text, origin=name)), f"templates/{name}")
