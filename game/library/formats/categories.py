"""Moodle's categories, as topics."""

import re
from collections import Counter

from game.models.topic import LONGEST_NAME
from game.text import fold, tidy

MOST_PARTS = 10  # of a category's path
ANY_UNITS_NAME = re.compile(
    r"(quiz|test|exam|questions|homework|review|revision|practice|vocabulary|(week|part|lesson|quiz|test) \d+)", re.I
)

Path = tuple[str, ...]


def path_of(category: str) -> Path:
    parts = category.replace("//", "\0").split("/")  # a doubled slash is a real one
    names = (part.replace("\0", "/").strip() for part in parts[-MOST_PARTS:])
    return tuple(name for name in names if not re.fullmatch(r"top|\$\w+\$|", name))


def topics_for(paths: set[Path]) -> dict[Path, str]:
    """A category's last part, with as many of its parents as tell it from the others, in this file or the next."""
    ends = Counter(end for path in paths for end in {fold("/".join(path[at:])) for at in range(len(path))})
    topics = {}
    for path in paths:
        size = 2 if path and ANY_UNITS_NAME.fullmatch(path[-1]) else 1
        while size < len(path) and ends[fold("/".join(path[-size:]))] > 1:
            size += 1
        topics[path] = shortened(" / ".join(path[-size:]))
    return topics


def shortened(name: str) -> str:
    """Other programs allow longer names. Both ends stay, since either may tell one from the next."""
    name, half = tidy(name[:1000]), LONGEST_NAME // 2
    return name if len(name) <= LONGEST_NAME else f"{name[:half]}…{name[1 - half :]}"
