"""A teacher's text as HTML: its tables, pictures, maths and emphasis. Ours is all spans, so it can go in a button."""

import re
from html import escape

from game.questions.attachments import PICTURE, SOUND, Picture
from game.text import cells_between_bars
from game.words import emphasis, maths

FILES_ADDRESS = "/files/"
TABLE = re.compile(r"\n?((?:^\| .* \|(?:\n|$)){2,})", re.MULTILINE)
RULE = re.compile(r"[|:\s-]*---[|:\s-]*")  # under a Markdown table's headings
SMALL_PICTURE = 120  # pixels high. One of this size stands in its line, as a sign or a flag does


class Drawing:
    """For our own pages. An export overrides how words and pictures are drawn."""

    table = (
        '<span class="data-table"><span role="table">{}</span></span>',
        '<span role="row">{}</span>',
        '<span role="cell">{}</span>',
    )

    def words(self, text: str) -> str:
        return "".join(piece if is_drawn else emphasis.as_html(piece) for piece, is_drawn in maths.pieces(text))

    def picture(self, picture: Picture) -> str:
        return figure(picture)

    def html(self, text: str) -> str:
        if "♪" in text and (sound := SOUND.search(text)):
            player = f'<audio controls preload="none" src="{FILES_ADDRESS}{sound[1]}" aria-label="♪"></audio>'
            return self.html(SOUND.sub("", text).strip()) + player
        pieces = TABLE.split(text) if " |\n| " in text else [text]
        return "".join(self._table(piece) if at % 2 else self._illustrated(piece) for at, piece in enumerate(pieces))

    def _table(self, lines: str) -> str:
        table, row, cell = self.table
        rows = (cells_between_bars(line) for line in lines.splitlines() if not RULE.fullmatch(line))
        drawn = ("".join(cell.format(self._illustrated(each)) for each in cells) for cells in rows)
        return table.format("".join(map(row.format, drawn)))

    def _illustrated(self, text: str) -> str:
        drawn, start = [], 0
        for found in PICTURE.finditer(text) if "![" in text else ():
            before = text[start : found.start()].removesuffix("\n")
            drawn += [self.words(before), self.picture(Picture(*found.groups("")))]
            start = found.end() + text.startswith("\n", found.end())
        return "".join([*drawn, self.words(text[start:])])


def figure(picture: Picture, attribute: str = "") -> str:
    """The letters lie over the picture, so that a teacher can move them."""
    (width, height), radius = picture.size, picture.letter_radius
    image = (
        f'<img src="{FILES_ADDRESS}{picture.name}" alt="{escape(picture.description or "🖼")}" '
        f'width="{width}" height="{height}" {attribute}>'
    )
    marks = "".join(
        f'<circle cx="{x}" cy="{y}" r="{radius}"/><text x="{x}" y="{y}" dy=".35em">{letter}</text>'
        for letter, x, y in picture.marks()
    )
    sizes = f'viewBox="0 0 {width} {height}" font-size="{radius * 1.4:.0f}" stroke-width="{radius / 6:.1f}"'
    letters = f'<svg {sizes} aria-hidden="true">{marks}</svg>' if marks else ""
    is_small = height <= SMALL_PICTURE and not marks and not attribute
    return f'<span class="figure{" in-line" * is_small}">{image}{letters}</span>'
