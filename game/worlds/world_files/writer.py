"""Writes a world's file, laid out for people to read and edit."""

from base64 import b64encode
from collections.abc import Iterator
from itertools import starmap
from typing import Any

import tomli_w
from django.utils.translation import gettext as _

from game.files.grid import MOST_BYTES
from game.i18n.formats import number
from game.media.cleaned import type_of
from game.media.exporting import TooMuch, contents_of
from game.models import World
from game.models.numbers import WorldNumbers
from game.models.topic import EXACT_SWITCHES, exactness
from game.worlds.dumps import FIELDS, TABLES, Dump, InvalidWorld, dump, dump_of_plan
from game.worlds.world_files.reader import END, FILES, FORMAT_VERSION, VERSION, read_world

NOT_EXPORTED = {"featured"}  # it matters only on this site
NUMBERS = {field.name for field in WorldNumbers._meta.fields}
# In UTF-8, ” has a byte that is invalid in Windows-1252, so a damaged file is never misread in that encoding.
HEADING = r"""# A world for Chalk & Dagger. To play it, upload it on a class’s Game page.
# You can edit this file. In text, write \\ for a backslash and \" for a quotation mark
"""
FOOTER = f"# Keep this last: it shows that the file is whole\n[{END}]\n"


def write_world(world: World) -> bytes:
    """Raises InvalidWorld rather than give a file that another site would refuse."""
    try:
        data = "\n".join(_paragraphs(dump(world) | dump_of_plan(world))).encode()
        if len(data) > MOST_BYTES:
            cause = _(
                "Its file would be {size} kB, and the most is {most} kB. Take some topics out of the plan, and "
                "send those as a spreadsheet."
            )
            raise InvalidWorld(cause.format(size=number(-(-len(data) // 1024)), most=number(MOST_BYTES // 1024)))
        questions = read_world(data).draft.questions
        files = contents_of({name for each in questions for name in each.file_names()}, is_encoded=True)
        return b"".join([data.removesuffix(FOOTER.encode()), *starmap(_file, files), FOOTER.encode()])
    except (InvalidWorld, TooMuch) as error:
        text = _("{world} cannot be saved as a file. {cause}")
        raise InvalidWorld(text.format(world=world.shown_name, cause=error)) from error


def _file(name: str, content: bytes) -> bytes:
    return (
        f'[[{FILES}]]\nname = "{name}"\ndata = "data:{type_of(name)};base64,'.encode() + b64encode(content) + b'"\n\n'
    )


def _paragraphs(data: Dump) -> Iterator[str]:
    own = {name: value for name, value in data.items() if name not in {*TABLES, *NOT_EXPORTED}}
    yield HEADING + tomli_w.dumps({VERSION: FORMAT_VERSION})
    yield tomli_w.dumps({name: value for name, value in own.items() if name not in NUMBERS})
    yield tomli_w.dumps({name: value for name, value in own.items() if name in NUMBERS})
    for table, model in TABLES.items():
        # One row at a time, since tomli-w would write a list of short rows as inline tables.
        for row in data[table]:
            yield f"[[{table}]]\n" + tomli_w.dumps(_fields_to_write(model, row), multiline_strings=True)
    yield FOOTER


def _fields_to_write(model: type, row: dict[str, Any]) -> dict[str, Any]:
    """The row without any blank, zero or false value that is the field's default."""
    fields = {name: value for name, value in row.items() if value or value != FIELDS[model][name].get_default()}
    exact = exactness(*(bool(fields.pop(switch, False)) for switch in EXACT_SWITCHES))
    return fields | ({"exact": exact} if exact else {})
