"""Every export goes through here, so that text never becomes a formula."""

import csv
import io
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from itertools import chain, islice, zip_longest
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
    """Row by row, so that a year's answers take little memory. The first rows decide the columns' widths."""
    from openpyxl import Workbook  # slow to import, and most processes never write a sheet
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    def cell_for(value: Any, row_number: int) -> Any:
        if not isinstance(value, str) or not value:
            return None if value == "" else value
        if row_number > ROWS_TO_EDIT and escape(value) == value:
            return encoded(value)  # still stored as text, and written in half the time
        cell = WriteOnlyCell(sheet, encoded(value))
        cell.number_format = "@"  # or 3/5 would become a date as soon as it was edited
        if escape(value) != value:
            # A leading apostrophe is doubled only where `unescape` would remove it on import.
            cell.value = encoded(escape(value) if value.startswith("'") else value)
            cell.data_type, cell.quotePrefix = "s", True
        if row_number == 0:
            cell.font = Font(bold=True)
        return cell

    book, rest = Workbook(write_only=True), iter(_in_local_time(rows))
    sheet, first = book.create_sheet(), list(islice(rest, ROWS_FOR_WIDTHS))
    for number, column in enumerate(zip_longest(*first), 1):
        widest = max(len(str(value or "")) for value in column)
        sheet.column_dimensions[get_column_letter(number)].width = min(WIDEST_COLUMN, max(NARROWEST_COLUMN, widest + 2))
    sheet.freeze_panes = "B2"
    for number, row in enumerate(chain(first, rest)):
        sheet.append([cell_for(value, number) for value in row])
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


FORMATS: dict[str, tuple[str, Callable[[Rows], bytes]]] = {
    "csv": ("text/csv; charset=utf-8", write_csv),
    "xlsx": ("application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", write_xlsx),
}
