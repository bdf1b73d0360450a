"""How a text names a stored picture: `![description](name "letters")`, as in Markdown."""

import re
from typing import NamedTuple

from game.text import tidy

# A name is a hash of the content, so it says nothing of an answer. A picture's also gives its size in pixels.
PICTURE_NAME = r"[0-9a-f]{32}-[1-9][0-9]{0,3}x[1-9][0-9]{0,3}\.(?:jpg|png)"
SOUND_NAME = r"[0-9a-f]{32}\.(?:mp3|m4a|ogg|wav)"
NAME = f"(?:{PICTURE_NAME}|{SOUND_NAME})"
LONGEST_DESCRIPTION, MOST_LETTERS = 250, 12
# Where each letter stands, from A on, in per cent from the left and from the top: “30,40 55,10”.
PLACE = "(?:100|[0-9]{1,2}),(?:100|[0-9]{1,2})"
PLACES = f"{PLACE}(?: {PLACE}){{0,{MOST_LETTERS - 1}}}"
PICTURE = re.compile(rf'!\[([^\[\]\n]{{0,{LONGEST_DESCRIPTION}}})\]\(({PICTURE_NAME})(?: "({PLACES})")?\)')
SOUND = re.compile(rf"♪\(({SOUND_NAME})\)")  # only in a question's title


class Picture(NamedTuple):
    description: str
    name: str
    letters: str = ""

    def __str__(self) -> str:
        description = tidy(self.description).replace("[", "(").replace("]", ")")[:LONGEST_DESCRIPTION]
        return f'![{description}]({self.name} "{self.letters}")' if self.letters else f"![{description}]({self.name})"

    @property
    def size(self) -> tuple[int, int]:
        width, height = self.name[33:-4].split("x")
        return int(width), int(height)

    def marks(self) -> list[tuple[str, int, int]]:
        """Each letter, and its centre in pixels. None is so near an edge as to be cut off."""
        (width, height), edge = self.size, self.letter_radius + 2
        places = (place.split(",") for place in self.letters.split() if re.fullmatch(PLACE, place))
        return [
            (chr(ord("A") + at), _within(int(x), width, edge), _within(int(y), height, edge))
            for at, (x, y) in enumerate(places)
        ]

    @property
    def letter_radius(self) -> int:
        """Large enough to read when the picture is as wide as a phone, or half as tall."""
        width, height = self.size
        return max(4, round(max(width, 1.3 * height) / 30))


def _within(percent: int, length: int, edge: int) -> int:
    return max(edge, min(length - edge, length * percent // 100))


def title_of(text: str, picture: Picture | None, sound: str) -> str:
    """For a list of questions, where “What is this?” needs its picture or its sound."""
    return " ".join(filter(None, (text, picture and str(picture), sound and f"♪({sound})")))


def pictures_in(text: str) -> list[Picture]:
    return [Picture(*found) for found in PICTURE.findall(text)] if "![" in text else []


def without_pictures(text: str) -> str:
    return PICTURE.sub("", text).strip() if "![" in text else text


def with_pictures_described(text: str) -> str:
    """For a place that shows only words, such as a list's option or a download."""
    text = SOUND.sub("♪", text) if "♪" in text else text
    return PICTURE.sub(lambda found: f"[{found[1] or '🖼'}]", text) if "![" in text else text


def with_pictures_named(text: str) -> str:
    """A choice is still the same one if only its picture's description has changed."""
    return PICTURE.sub(lambda found: str(Picture("", *found.groups("")[1:])), text) if "![" in text else text
