"""XLSX files. openpyxl parses them with defusedxml, since that is installed."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterator
from itertools import compress, count, repeat
from operator import is_not
from typing import Any

from django.utils.translation import gettext as _

from game.files.cells import BECAME_A_DATE, Boolean, Broken, Cell, holds_error, is_blank
from game.files.grid import BLANKS_KEPT, Grid, SheetError, filled_rows
from game.files.number_formats import BUILT_IN, is_date, is_percent, shown
from game.files.workbook_text import Texts

CellReader = Callable[[Any, bool, Texts], Cell]

MOST_UNZIPPED_BYTES = 50 * 1024 * 1024
MOST_SHEETS = 30
STYLES = "xl/styles.xml"
MOST_STYLES = 2 * 65_536  # Excel's own limit, with both of its lists of styles full
FORMULA_TAG = re.compile(rb"<(\w+:)?f[ >/]")

# openpyxl warns of every Excel feature that it would drop on saving, and this module never saves.
warnings.filterwarnings("ignore", module=r"openpyxl\..*")


def wrong_format(cause: str) -> SheetError:
    advice = _("Save it as Excel Workbook (.xlsx) or CSV, and upload that.")
    return SheetError(f"{cause} {advice}")


def is_zipped(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def read_workbook(data: bytes, as_shown: bool = False) -> list[Grid]:
    try:
        return _grids(data, _inspect(data), _shown_cell if as_shown else _cell)
    except SheetError:
        raise
    except Exception as error:  # a damaged file can raise nearly anything from zip, zlib, XML or openpyxl
        raise wrong_format(_("This workbook is damaged or cut short.")) from error


def _inspect(data: bytes) -> bool:
    """Refuses what is not a workbook of a safe size. Returns whether it has formulas."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MOST_UNZIPPED_BYTES:
            raise SheetError(_("The workbook is more than 50 MB when unzipped. Copy the table into a new one."))
        names = archive.namelist()
        if "mimetype" in names:
            raise wrong_format(_("This is an OpenDocument (.ods) file."))
        if not any(name.startswith("xl/") and name.endswith(".xml") for name in names):
            raise wrong_format(_("This is not an Excel workbook."))
        if STYLES in names and archive.read(STYLES).count(b"<xf ") > MOST_STYLES:
            raise SheetError(_("The workbook has too many cell styles. Copy only the values into a new one."))
        return any(FORMULA_TAG.search(archive.read(name)) for name in names if "worksheets/" in name)


def _grids(data: bytes, has_formulas: bool, read: CellReader) -> list[Grid]:
    from openpyxl import load_workbook  # slow to import, and most processes never read a sheet

    texts = Texts(data)
    values = load_workbook(io.BytesIO(texts.data), read_only=True, data_only=True, keep_links=False)
    formulas = load_workbook(io.BytesIO(texts.data), read_only=True, keep_links=False) if has_formulas else None
    visible = [sheet for sheet in values.worksheets if sheet.sheet_state == "visible"]
    if len(visible) > MOST_SHEETS:
        cause = _("The workbook has more than {most} sheets. Copy the one you want to a new file.")
        raise SheetError(cause.format(most=MOST_SHEETS))
    return [
        Grid(
            filled_rows(_lines(sheet, formulas[sheet.title] if formulas else None, read, texts)),
            # Translators: this says what a file was read as.
            _("an Excel workbook, sheet “{name}”").format(name=sheet.title),
            sheet.title,
        )
        for sheet in visible
    ]


def _lines(sheet: Any, formulas: Any, read: CellReader, texts: Texts) -> Iterator[list[Cell]]:
    from openpyxl.cell.read_only import EMPTY_CELL

    for each in filter(None, (sheet, formulas)):
        each.reset_dimensions()  # some programs write a wrong size, which would hide rows
    for row, sources in zip(sheet.iter_rows(), formulas.iter_rows() if formulas else repeat(()), strict=False):
        # A cell that has only a format may lie 16,000 columns out, and openpyxl pads the row up to it.
        stored = compress(count(), map(is_not, row, repeat(EMPTY_CELL)))
        cells = {at: read(row[at], bool(sources) and sources[at].data_type == "f", texts) for at in stored}
        width = next((at + 1 for at in reversed(cells) if not is_blank(cells[at])), 0)
        yield [cells.get(at, "") for at in range(max(width, min(len(row), BLANKS_KEPT)))]


def _number_format(cell: Any) -> str:
    try:
        return BUILT_IN.get(cell.style_array.numFmtId) or cell.number_format or ""
    except IndexError:  # some programs name a style that they never define
        return ""


def _is_date(cell: Any) -> bool:
    if type(cell.value) in (int, float):
        return is_date(_number_format(cell))
    return isinstance(cell.value, datetime.date | datetime.time | datetime.timedelta)


def _cell(cell: Any, is_formula: bool, texts: Texts) -> Cell:
    value = cell.value
    if value is None:
        if is_formula and cell.data_type != "str":  # "str" is a formula whose value is empty text
            return Broken(_("The cell is a formula with no value. Open the file in a spreadsheet and save it."))
        return ""
    if cell.data_type == "e":
        return holds_error(value)
    if isinstance(value, str):
        return texts.plain(cell)
    if _is_date(cell):
        return Broken(_("The spreadsheet has turned this cell into a date or time. Format it as text or a number."))
    if isinstance(value, bool):
        return Boolean(str(value).upper())
    return round(value * 100 if is_percent(_number_format(cell)) else value, 9)  # 1.1 × 100 is not quite 110 in binary


def _shown_cell(cell: Any, is_formula: bool, texts: Texts) -> Cell:
    value = cell.value
    if isinstance(value, str) and cell.data_type != "e":
        return shown(texts.with_small_forms(cell), _number_format(cell))
    if _is_date(cell):
        return Broken(_(BECAME_A_DATE))
    if type(value) in (int, float):
        return shown(value, _number_format(cell))
    return _cell(cell, is_formula, texts)
