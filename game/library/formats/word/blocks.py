"""A document's lines and tables, with how each character looks."""

import zipfile
from collections.abc import Iterable
from dataclasses import dataclass, field
from html.parser import HTMLParser
from io import BytesIO
from itertools import groupby
from typing import Any

from game.files.small_forms import small
from game.library.formats.links import DRAWN_IN_WORD, LINKED_IN_WORD, link_to
from game.library.formats.text.markdown import COLOUR, HIGHLIGHT, Emphasis
from game.library.formats.word.preparing import COLOURED, DRAWING, prepared
from game.media.packages import damaged_file
from game.text import STRAYS

STYLE_MAP = f"""
highlight[color='{COLOURED}'] => font
highlight[color='white'] =>
highlight => mark
u => u
r[style-name='Strong'] => strong
p[style-name='Title'] => h1:fresh
p[style-name^='Heading'] => h1:fresh
br[type='page'] => br
br[type='column'] => br
"""
MARKS = {"strong": "**", "em": "*", "u": "_", "mark": HIGHLIGHT, "font": COLOUR}
MOST_PICTURES = 60_000  # each stands in the text as one character of a private plane


@dataclass
class Text:
    """One line."""

    words: str = ""
    looks: list[frozenset[str]] = field(default_factory=list)  # for each character
    is_heading: bool = False

    def __add__(self, other: "Text") -> "Text":
        return Text(self.words + other.words, self.looks + other.looks, self.is_heading)

    def cut(self, start: int, end: int | None = None) -> "Text":
        return Text(self.words[start:end], self.looks[start:end], self.is_heading)

    def stripped(self, characters: str | None = None) -> "Text":
        return self.cut(len(self.words) - len(self.words.lstrip(characters)), len(self.words.rstrip(characters)))

    def emphases(self) -> list[Emphasis]:
        """A space between two marked words counts as marked, and one at an edge does not."""
        found, places = [], [at for at, each in enumerate(self.words) if not each.isspace()]
        for mark in set().union(*self.looks):
            runs = (list(run) for has, run in groupby(places, lambda at, mark=mark: mark in self.looks[at]) if has)  # type: ignore[misc]
            found += [Emphasis(mark, run[0], run[-1] + 1) for run in runs]
        return sorted(found)


def plain(words: str) -> Text:
    return Text(words, [frozenset()] * len(words))


def joined(texts: Iterable[Text], sign: str = " ") -> Text:
    whole = Text()
    for text in filter(lambda each: each.words, texts):
        whole = whole + plain(sign) + text if whole.words else text
    return whole


Table = list[list[list[Text]]]  # rows of cells of lines


def blocks_of(files: dict[str, bytes], main: str) -> tuple[list[Text | Table], dict[str, str]]:
    """Also returns the link that each picture's character stands for. Raises SheetError."""
    import mammoth  # slow to import, and most processes never read a document

    def source_of(image: Any) -> dict[str, str]:
        with image.open() as file:  # it holds only its own path. One that is a link is refused, and never fetched
            return {"src": file.read(400).decode(errors="replace")}

    def picture(image: Any) -> dict[str, str]:
        try:
            return source_of(image)
        except (KeyError, ValueError):
            return {"src": LINKED_IN_WORD}

    document = BytesIO()
    with zipfile.ZipFile(document, "w") as archive:
        for path, content in (files | {main: prepared(files, main)}).items():
            archive.writestr(path, content)
    try:
        html = mammoth.convert_to_html(
            document,
            style_map=STYLE_MAP,
            include_default_style_map=False,
            include_embedded_style_map=False,
            ignore_empty_paragraphs=False,
            convert_image=mammoth.images.img_element(picture),
        ).value
    except Exception as error:  # a damaged file can raise nearly anything
        raise damaged_file() from error
    reader = _Reader()
    reader.feed(html)
    return reader.blocks, reader.pictures


class _Reader(HTMLParser):
    """Takes mammoth's HTML, in which every tag is closed. A table in a table gives only its lines."""

    def __init__(self) -> None:
        super().__init__()
        self.blocks: list[Text | Table] = []
        self.pictures = {DRAWING: link_to(DRAWN_IN_WORD)}
        self.open: list[str] = []
        self.line, self.table = Text(), Table()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        if tag == "img" and len(self.pictures) < MOST_PICTURES:
            self.pictures[sign := chr(ord(DRAWING) + len(self.pictures))] = link_to(given["src"], given.get("alt", ""))
            self.handle_data(sign)
        elif tag == "input":
            self.handle_data("☒" if "checked" in given else "☐")
        elif tag == "br":
            self._end_line()
        elif self.open.count("table") == 1 and tag == "tr":
            self.table.append([])
        elif self.open.count("table") == 1 and tag in ("td", "th") and self.table:
            self.table[-1].append([])
        self.open.append(tag)

    def handle_endtag(self, tag: str) -> None:
        if tag in ("p", "h1"):
            self._end_line()
        del self.open[-1:]
        if tag == "table" and "table" not in self.open:
            self.blocks.append(self.table)
            self.table = Table()

    def handle_data(self, data: str) -> None:
        words = " ".join(data.translate(STRAYS).splitlines()) if data.strip("\r\n") else " "
        if "u" in self.open and not words.strip() and (len(words) > 2 or "\t" in words):
            words = " _____ "  # a blank, drawn by underlining spaces
        elif raised := next((tag for tag in self.open if tag in ("sup", "sub")), ""):
            words = small(words.strip(), raised) + " " * words.endswith(" ")
        self.line.words += words
        self.line.looks += [frozenset(MARKS[tag] for tag in self.open if tag in MARKS)] * len(words)

    def _end_line(self) -> None:
        self.line.is_heading = "h1" in self.open
        is_in_a_cell = "table" in self.open and self.table and self.table[-1]
        (self.table[-1][-1] if is_in_a_cell else self.blocks).append(self.line.stripped())
        self.line = Text()
