"""Works out which columns hold the names: from the headings, or else from what is in them."""

import re
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from game.rosters.lists import labels, names
from game.rosters.lists.vocabulary import NAME_HEADINGS, meaning_of, role_of

MOSTLY = 0.6
NO_TEXT = "#"


class Line(NamedTuple):
    """A row, as text. A date or an error in a workbook is NO_TEXT."""

    number: int
    cells: list[str]

    def at(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    def filled(self) -> list[str]:
        return list(filter(None, self.cells))

    def __str__(self) -> str:
        return ", ".join(self.filled())


class Columns(NamedTuple):
    """The part of a layout that the teacher can change. Columns count from 0."""

    given: int | None = None  # or the whole name
    family: int | None = None
    preferred: int | None = None
    family_first: bool = False  # in a whole name that has no comma
    every_cell: bool = False  # each cell names a different pupil


class Layout(NamedTuple):
    columns: Columns
    headed: dict[str, int]  # the other columns that matter, by their meanings in words.toml
    unsure: bool = False


def heading_score(line: Line) -> tuple[bool, int]:
    """Whether the line surely has a name heading, and how many headings are known. "Student" could be a role."""
    meanings = [meaning for cell in line.cells if cell and (meaning := meaning_of(cell))]
    if set(meanings) & set(NAME_HEADINGS):
        return True, len(meanings)
    opens = meaning_of("".join(line.filled()[:1])) == "pupil"
    return False, len(meanings) if "pupil" in meanings and (opens or len(set(meanings)) > 1) else 0


def from_headings(heading: Line, body: list[Line]) -> Layout:
    found: dict[str, int] = {}
    # "Forename" beside "Legal forename" is the name that the pupil goes by.
    for at, cell in sorted(enumerate(heading.cells), key=lambda each: "legal" not in each[1].lower()):
        meaning = meaning_of(cell)
        if meaning in ("given", "family") and "legal" in heading.at(found.get(meaning)).lower():
            meaning = "preferred" if meaning == "given" else "preferred_family"
        found.setdefault(meaning, at)

    def first(*meanings: str) -> int | None:
        return next((found[each] for each in meanings if each in found), None)

    given, family, preferred = first("given"), first("family", "preferred_family"), first("preferred")
    if given is not None:
        columns = Columns(given, first("family", "name", "preferred_family"), preferred)
    elif family is not None and (given := first("name", "preferred")) is not None:
        columns = Columns(given, family, None if given == preferred else preferred)
    else:
        given = first("whole", "reversed", "name", "pupil", "preferred", "nickname", "family")
        columns = Columns(given, None, None if given == preferred else preferred, given == first("reversed"))
    if not any(names.whole_name(line.at(columns.given) or line.at(columns.family)).given for line in body):
        return from_values(body)
    after = (columns.given or 0) + 1
    is_merged = heading.cells[after : after + 1] == [""] and _mostly(
        [line.at(after) for line in body], names.is_plain_name
    )
    if columns.family is None and is_merged:
        return Layout(columns._replace(family=after), _roles(body) | found, unsure=True)
    side_by_side = heading.cells.count(heading.at(columns.given)) > 1
    return Layout(columns, _roles(body) | found, unsure=side_by_side or columns.given == family)


def from_values(body: list[Line], typed_commas: bool = False) -> Layout:
    """With `typed_commas`, the rows read "Lee, Ann", as somebody would type them."""
    width = max((len(line.cells) for line in body), default=0)
    filled = [[line.at(at) for line in body if line.at(at)] for at in range(width)]
    full = [at for at in range(width) if len(filled[at]) >= len(body) * MOSTLY or (typed_commas and at == 1)]
    plain = [at for at in full if _mostly(filled[at], names.is_plain_name)]
    varied = [at for at in plain if len(filled[at]) == 1 or len(set(filled[at])) * 2 > len(filled[at])] or plain[:1]
    if not varied or (varied[0] > 0 and _mostly(filled[0], _is_name_and_more)):
        if typed_commas and width > 1 and _mostly(filled[1], _has_a_name) and _mostly(filled[0], _ends_in_a_word):
            return Layout(Columns(1, 0), _roles(body))
        best = max(range(width), key=lambda at: sum(map(_has_a_name, filled[at])), default=None)
        return Layout(Columns(best), _roles(body), unsure=width > 1)
    first, second = varied[0], varied[0] + 1
    pair = second in varied and _mostly(filled[first], str.islower) >= _mostly(filled[second], str.islower)
    if pair and (typed_commas or _mostly(filled[first], _is_all_capitals) > _mostly(filled[second], _is_all_capitals)):
        return Layout(Columns(second, first), _roles(body), unsure=len(varied) > 2)
    if pair and names.UNSPACED.match(filled[first][0]) and _mostly(filled[first], lambda text: len(text) < 3):
        return Layout(Columns(second, first), _roles(body), unsure=True)
    # If the first column holds whole names, the next is more likely a house or a parent than a family name.
    pair = pair and not _mostly(filled[first], lambda text: " " in text or bool(names.UNSPACED.match(text)))
    return Layout(Columns(first, second if pair else None), _roles(body), unsure=len(varied) > 1)


def has_strange_headings(top: Line, body: list[Line]) -> bool:
    """Whether the first row looks like headings: it has words above numbers, or a known heading not for names."""
    if not body or len(top.cells) < 2 or any(re.search(r"\d\d|@", cell) for cell in top.cells):
        return False
    return any(
        meaning_of(cell) == "other"
        or (names.is_plain_name(cell) and all(re.search(r"[\d@#]", line.at(at)) for line in body))
        for at, cell in enumerate(top.cells)
    )


def _roles(body: list[Line]) -> dict[str, int]:
    """Finds a column of roles by its values. It must include pupils, or it may describe each pupil's contact."""
    for at in range(1, max((len(line.cells) for line in body), default=0)):
        roles = Counter(role_of(line.at(at)) for line in body if not re.search(r"[\d@]", line.at(at)))
        if roles["pupil"] and roles["pupil"] + roles["adult"] >= len(body) * MOSTLY:
            return {"role": at}
    return {}


def _mostly(cells: list[str], test: Callable[[str], bool]) -> bool:
    return bool(cells) and sum(map(test, cells)) >= len(cells) * MOSTLY


def _is_all_capitals(text: str) -> bool:
    return text.isupper() and len(text) > 1


def _has_a_name(text: str) -> bool:
    return names.is_plain_name(str(names.whole_name(text)))


def _ends_in_a_word(text: str) -> bool:
    return names.is_plain_name(text.split()[-1])


def _is_name_and_more(text: str) -> bool:
    return bool(names.whole_name(text).family) and not labels.is_title(text)
