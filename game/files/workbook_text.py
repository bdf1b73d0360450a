"""Text as a workbook stores it: in runs that each have a font, and with escapes such as _x000D_."""

import io
import re
import uuid
import zipfile
from itertools import groupby
from typing import Any, NamedTuple

from defusedxml.ElementTree import fromstring

from game.files.small_forms import small

ESCAPE = re.compile("_x([0-9A-Fa-f]{4})_")
NOT_IN_XML = "\0-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff"  # XML would read a carriage return as a line feed
TO_ESCAPE = re.compile(f"[{NOT_IN_XML}]|_(?=x[0-9A-Fa-f]{{4}}[_{NOT_IN_XML}])")
STRING = re.compile(rb"(?s)(?P<start><(?P<prefix>\w+:|)(?P<tag>si|is)\b[^<>]*(?<!/)>)(?P<body>.*?)(?P<end></\2\3\s*>)")
TAGS = {"superscript": "sup", "subscript": "sub"}


def encoded(text: str) -> str:
    return TO_ESCAPE.sub(lambda match: f"_x{ord(match[0]):04X}_", text)


def decoded(text: str) -> str:
    if "_x" not in text:
        return text
    halves = ESCAPE.sub(lambda match: chr(int(match[1], 16)), text)  # an emoji takes two escapes
    return halves.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


class Run(NamedTuple):
    text: str
    position: str | None  # such as "superscript". None if the run has the cell's font


class Texts:
    """Holds the strings that openpyxl would spoil. `data` is the workbook with a key in the place of each.

    openpyxl deletes every “x005F_” from shared strings, and drops the fonts of inline ones when it reads row by row.
    """

    def __init__(self, data: bytes) -> None:
        self.data = data
        self.runs: dict[str, list[Run]] = {}
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = {name: archive.read(name) for name in archive.namelist() if name.endswith(".xml")}
            keyed = {name: STRING.sub(self._keyed, part) for name, part in parts.items() if _would_spoil(part)}
            if self.runs:
                with zipfile.ZipFile(file := io.BytesIO(), "w") as copy:
                    for name in dict.fromkeys(archive.namelist()):
                        copy.writestr(name, keyed.get(name) or archive.read(name))
                self.data = file.getvalue()

    def _keyed(self, string: re.Match[bytes]) -> bytes:
        if not _would_spoil(string["body"]):
            return string[0]
        root = fromstring(b"<si>%b</si>" % re.sub(rb"(</?)\w+:", rb"\1", string["body"]))
        key, prefix = uuid.uuid4().hex, string["prefix"]
        self.runs[key] = [_run(each) for each in (root, *root.findall("{*}r"))]
        return b"%b<%bt>%b</%bt>%b" % (string["start"], prefix, key.encode(), prefix, string["end"])

    def plain(self, cell: Any) -> str:
        runs = self.runs.get(cell.value)
        return "".join(run.text for run in runs) if runs else decoded(cell.value)

    def with_small_forms(self, cell: Any) -> str:
        if cell.value not in self.runs:
            return decoded(cell.value)
        runs = [run for run in self.runs[cell.value] if run.text]
        groups = groupby(runs, lambda run: TAGS.get(run.position or cell.font.vertAlign))
        pieces = [(tag, "".join(run.text for run in group)) for tag, group in groups]
        if len(pieces) < 2:  # a cell that is raised as a whole has nothing to be a power of
            return self.plain(cell)
        return "".join(text.replace(text.strip(), small(text, tag), 1) if tag else text for tag, text in pieces)


def _would_spoil(xml: bytes) -> bool:
    return b"rPr" in xml or b"x005F_" in xml


def _run(element: Any) -> Run:
    text, font = decoded(element.findtext("{*}t", "")), element.find("{*}rPr")
    if font is None:
        return Run(text, None)
    return Run(text, next((each.get("val") for each in font.findall("{*}vertAlign")), "baseline"))
