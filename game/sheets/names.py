"""A list of pupils' names, pasted or uploaded, with or without headings."""

import re

from game.sheets.cells import Cell, CellError, as_text, is_blank
from game.sheets.grid import Grid, SheetError
from game.sheets.layouts import spellings
from game.sheets.reading import Problem, find_table, read_grids

HEADINGS = spellings(
    name="names, full name, pupil, pupils, pupil name, student, students, student name, username, nickname",
    first="first name, firstname, first names, forename, forenames, given name, preferred name, "
    "preferred forename, legal forename",
    last="last name, lastname, surname, family name, legal surname, preferred surname",
)
NOT_A_NAME = re.compile(r"@|^(year ?|y)?\d+\w{0,2}$", re.IGNORECASE)
LIST_MARK = re.compile(r"^(\d+[.)]|[-•*]) +")


def read_names(data: bytes) -> list[str]:
    grids = read_grids(data)
    table = find_table(grids, HEADINGS, {"name", "first"}, "pupils")
    if table is None:
        rows = _without_headings(grids)
    elif table.problems:
        raise SheetError(str(table.problems[0]))
    else:
        parts = ["first" if "first" in table.columns else "name", "last"]
        rows = [(number, [record.get(part, "") for part in parts]) for number, record in table.records]
    names = []
    for number, cells in rows:
        try:
            names.append(LIST_MARK.sub("", " ".join(filter(None, map(as_text, cells)))))
        except CellError as error:
            raise SheetError(str(Problem(number, "name", str(error)))) from error
    return [name for name in names if name]


def _without_headings(grids: list[Grid]) -> list[tuple[int, list[Cell]]]:
    grid = next(grid for grid in grids if grid.rows or grid.fault)
    if grid.fault:
        raise SheetError(grid.fault)
    rows = [(row.number, [cell for cell in row.cells if _may_be_a_name(cell)]) for row in grid.rows]
    if len(rows) == 1 and len(rows[0][1]) > 2:  # Ann, Bo, Cy
        return [(rows[0][0], [cell]) for cell in rows[0][1]]
    if any(len(cells) > 2 for _, cells in rows):
        raise SheetError("It is not clear which column holds the names. Add a heading: Name, or First name.")
    return rows


def _may_be_a_name(cell: Cell) -> bool:
    """Row numbers, forms such as 7B, dates of birth and email addresses are not wanted."""
    return not is_blank(cell) and any(map(str.isalpha, str(cell))) and not NOT_A_NAME.search(str(cell).strip())
