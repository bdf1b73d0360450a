"""Every export goes through here, so that text never becomes a formula."""

import csv
import io
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from importlib.util import find_spec
from itertools import chain, compress, islice, zip_longest
from types import NoneType
from typing import Any

from django.utils import timezone

from game.files.cells import escape
from game.files.workbook_text import encoded

Rows = Iterable[Sequence[Any]]
NARROWEST_COLUMN, WIDEST_COLUMN = 13, 60
ROWS_FOR_WIDTHS = 1000
ROWS_TO_EDIT = 10_000  # more than any sheet that can be imported again


def _in_local_time(rows: Rows) -> Rows:
    """A spreadsheet's times have no zone."""
    zone = timezone.get_default_timezone()
    for row in rows:
        yield [v.astimezone(zone).replace(tzinfo=None, microsecond=0) if isinstance(v, datetime) else v for v in row]


def write_csv(rows: Rows) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([escape(v) if isinstance(v, str) else v for v in row] for row in _in_local_time(rows))
    return text.getvalue().encode("utf-8-sig")  # without the byte order mark, Excel garbles accents


def write_xlsx(rows: Rows) -> bytes:
    """Row by row, so that a year's answers take little memory. The first rows decide how the columns look."""
    rest = iter(_in_local_time(rows))
    first, file = list(islice(rest, ROWS_TO_EDIT)), io.BytesIO()
    widest = (max(len(str(value or "")) for value in column) for column in zip_longest(*first[:ROWS_FOR_WIDTHS]))
    widths = [min(WIDEST_COLUMN, max(NARROWEST_COLUMN, each + 2)) for each in widest]
    is_a_long_table = len(first) == ROWS_TO_EDIT and len(set(first[0])) == len(widths)
    if is_a_long_table and find_spec("rustpy_xlsxwriter"):  # pyproject.toml says where it is not installed
        _write_long_table(first, rest, widths, file)
    else:
        _write_cell_by_cell(chain(first, rest), widths, file)
    return file.getvalue()


def _write_long_table(first: list[Sequence[Any]], rest: Rows, widths: list[int], file: io.BytesIO) -> None:
    """Over ten times as fast, but it needs unique headings, and formats whole columns. It never writes a formula."""
    from rustpy_xlsxwriter import Format, write_worksheet

    headings, text = first[0], Format().set_num_format("@").set_quote_prefix()
    kinds = [{type(value) for value in column} for column in zip_longest(*first[1:])]
    is_text = [bool(each <= {str, NoneType} and str in each) for each in kinds]
    write_worksheet(
        (dict(zip_longest(headings, row)) for row in chain(first[1:], rest)),
        file,
        freeze_row=1,
        freeze_col=1,
        bold_headers=True,
        datetime_format="yyyy-mm-dd hh:mm:ss",
        column_widths=list(map(float, widths)),
        column_formats=dict.fromkeys(compress(headings, is_text), text),
    )


def _write_cell_by_cell(rows: Rows, widths: list[int], file: io.BytesIO) -> None:
    from openpyxl import Workbook  # slow to import, and most processes never write a sheet
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    def cell_for(value: Any, is_heading: bool) -> Any:
        if not isinstance(value, str) or not value:
            return None if value == "" else value
        cell = WriteOnlyCell(sheet, encoded(value))
        cell.number_format = "@"  # or 3/5 would become a date as soon as it was edited
        if escape(value) != value:
            # A leading apostrophe is doubled only where `unescape` would remove it on import.
            cell.value = encoded(escape(value) if value.startswith("'") else value)
            cell.data_type, cell.quotePrefix = "s", True
        if is_heading:
            cell.font = Font(bold=True)
        return cell

    book = Workbook(write_only=True)
    sheet = book.create_sheet()
    for number, width in enumerate(widths, 1):
        sheet.column_dimensions[get_column_letter(number)].width = width
    sheet.freeze_panes = "B2"
    for number, row in enumerate(rows):
        sheet.append([cell_for(value, number == 0) for value in row])
    book.save(file)


FORMATS: dict[str, tuple[str, Callable[[Rows], bytes]]] = {
    "csv": ("text/csv; charset=utf-8", write_csv),
    "xlsx": ("application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", write_xlsx),
}
