"""A made-up creature for a name that suggests no picture. Runs store its number, so never reorder the parts."""

import math
import re
import zlib

from game.art.layers import stacked

NAME = re.compile(r"critter-(0|[1-9][0-9]{0,5})")
# The parts are drawn in these colours, which each critter replaces: its coat, its limbs and its markings.
COAT, LIMBS, MARKINGS = "#111", "#222", "#333"
PALETTES = (
    ("#86d72f", "#44911b", "#e4fb9b"),
    ("#26c9fc", "#0074ba", "#c9f0ff"),
    ("#ff822d", "#d9581e", "#ffdea7"),
    ("#b388eb", "#7a52b8", "#ecdcff"),
    ("#ff8fcf", "#e5338f", "#ffe0f2"),
    ("#fcd53f", "#f59f00", "#fff8c9"),
    ("#37c9cd", "#008489", "#c9f5ec"),
    ("#ff5e59", "#ca0b4a", "#ffd0c4"),
    ("#7e9bff", "#3f5fd9", "#dbe4ff"),
    ("#d3a06a", "#8c5543", "#fff3d7"),
)


def _fill(colour: str, path: str) -> str:
    return f'<path fill="{colour}" d="{path}"/>'


def _line(colour: str, width: float, path: str) -> str:
    ends = 'stroke-linecap="round" stroke-linejoin="round"'
    return f'<path fill="none" stroke="{colour}" stroke-width="{width}" {ends} d="{path}"/>'


def _dot(colour: str, x: float, y: float, radius: float) -> str:
    return f'<circle fill="{colour}" cx="{x:g}" cy="{y:g}" r="{radius:g}"/>'


def _pair(left: str) -> str:
    return f'{left}<g transform="matrix(-1 0 0 1 32 0)">{left}</g>'


def _eye(x: float, y: float, radius: float) -> str:
    pupil = _dot("#321b41", x - radius / 4, y, radius * 0.6)
    return _dot("#fff", x, y, radius) + pupil + _dot("#fff", x - radius / 2, y - radius / 4, radius / 5)


FEET = _pair(_line(LIMBS, 3, "M12.5 25v4.5H10"))
BELLY = _fill(MARKINGS, "M11 25.5q4.5-4.5 9 0-4.5 2.5-9 0")
TENTHS = [math.tau * at / 10 for at in range(10)]
FUR = "".join(_dot(COAT, 16 + 8 * math.sin(angle), 18 + 7.5 * math.cos(angle), 3) for angle in TENTHS)
BODIES = (
    FEET + _dot(COAT, 16, 18, 10) + BELLY,
    FEET + _fill(COAT, "M12 8h8q6 0 6 6v8q0 6-6 6h-8q-6 0-6-6v-8q0-6 6-6") + BELLY,
    _fill(COAT, "M7 17a9 9 0 0 1 18 0q0 7 3.5 11 1.5 3-2.5 3H6q-4 0-2.5-3Q7 24 7 17")
    + _line(MARKINGS, 2, "M22 25h.01M24.5 28h.01M20 28h.01"),
    FEET + FUR + _dot(COAT, 16, 18, 8) + BELLY,
    _pair(_line(LIMBS, 2.8, "M10 23q0 7-5 6M14 24v5.5"))
    + _fill(COAT, "M6 18a10 10 0 0 1 20 0v3q0 5-10 5T6 21z")
    + _line(MARKINGS, 1.6, "M22.5 14h.01M23.5 17h.01"),
    FEET + _fill(COAT, "M8 16a8 8 0 0 1 16 0q6 12-8 12T8 16") + BELLY,
)
TOPS = (
    _pair(_fill("#ffdea7", "M10 12Q5.5 8 8 2q1 5 6 7z")),
    _pair(_line(LIMBS, 1, "M13 9l-2.5-5") + _dot("#fcd53f", 10.3, 3.5, 1.9)),
    _pair(_dot(LIMBS, 9, 9, 4) + _dot(MARKINGS, 9, 9, 2.2)),
    _pair(_line(LIMBS, 4.4, "M12.5 10l-2-6.5") + _line(MARKINGS, 1.8, "M12.3 9l-1.7-5.2")),
    _fill(LIMBS, "M10 11L9 4l4.5 2.5L16 1.5l2.5 5L23 4l-1 7z"),
    _line("#44911b", 1, "M16 9V5") + _pair(_fill("#00d26a", "M16 6q-6 1-6.5-4Q15 1 16 6")),
    _pair(_fill(LIMBS, "M8 14L6.5 4 15 9z")),
)
SIDES = (
    _pair(_line(LIMBS, 2.4, "M8 20q-4 0-5-4.5")),
    _pair(_fill(LIMBS, "M9 17Q6 11 1 11q1 4 0 9 3-1.5 4 2l4-1z")),
    _line(LIMBS, 2.2, "M23 25q6.5 0 6-6") + _dot(MARKINGS, 29, 18, 2.2),
    _pair(_line(LIMBS, 2.4, "M8 19q-4 1-4.5 5")),
)
TWO_EYES = _eye(11.8, 15, 2.6) + _eye(18.6, 15, 2.6)
EYES = (
    TWO_EYES,
    _eye(15.2, 14.5, 3.9),
    _eye(10.8, 16, 1.9) + _eye(15.2, 13, 2.1) + _eye(19.6, 16, 1.9),
    TWO_EYES + _line("#321b41", 1, "M9.8 11.8l4 1.5M20.6 11.8l-4 1.5"),
    _eye(11.5, 15.5, 1.9) + _eye(18, 14.6, 3.2),
    TWO_EYES + _fill(LIMBS, "M9.1 14.7a2.7 2.5 0 0 1 5.4 0zM15.9 14.7a2.7 2.5 0 0 1 5.4 0z"),
)
SMILE = _line("#321b41", 0.8, "M12 20q3.2 2.4 6.4 0")
OPEN_MOUTH = _fill("#990838", "M11.7 19.5h7a3.5 3.3 0 0 1-7 0")
MOUTHS = (
    SMILE,
    OPEN_MOUTH + _line("#ff8687", 1.2, "M14.4 21.9h1.6"),
    OPEN_MOUTH + _fill("#fff", "M12.2 19.5l1 1.7 1-1.7 1 1.7 1-1.7 1 1.7 1-1.7z"),
    _fill("#fff", "M12.4 20.3l.8 2.5 1.2-1.7zM18 20.3l-.8 2.5-1.2-1.7z") + SMILE,
    _fill("#f70a8d", "M14 21h3v1.5a1.5 1.5 0 0 1-3 0z") + SMILE,
)
PARTS = (SIDES, TOPS, BODIES, EYES, MOUTHS)  # from the back
LOOKS = len(PALETTES) * math.prod(map(len, PARTS))


def picture_of(name: str) -> str:
    return f"critter-{zlib.crc32(name.encode(errors='replace')) % LOOKS}"


def exists(name: str) -> bool:
    found = NAME.fullmatch(name)
    return found is not None and int(found[1]) < LOOKS


def shapes(name: str) -> str:
    number, palette = divmod(int(name.removeprefix("critter-")), len(PALETTES))
    drawn = ""
    for choices in PARTS:
        number, chosen = divmod(number, len(choices))
        drawn += choices[chosen]
    return stacked([{"shapes": drawn, "colours": dict(zip((COAT, LIMBS, MARKINGS), PALETTES[palette], strict=True))}])
