"""Every export goes through here, so that text never becomes a formula."""

import csv
import io
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from game.sheets.cells import escape

Rows = Iterable[Sequence[Any]]
WIDEST_COLUMN = 60


def write_csv(rows: Rows) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows([escape(v) if isinstance(v, str) else v for v in row] for row in rows)
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles accents


def write_xlsx(rows: Rows) -> bytes:
    from openpyxl import Workbook  # slow to import, and most processes never write a sheet
    from openpyxl.styles import Font

    book = Workbook()
    sheet = book.worksheets[0]
    for row_number, row in enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            if value is None or value == "":
                continue
            cell = sheet.cell(row_number, column, value)
            if isinstance(value, str):
                cell.number_format = "@"  # or 3/5 would become a date as soon as it was edited
            if isinstance(value, str) and escape(value) != value:
                # Only an apostrophe that the reader would take off needs another before it.
                cell.value = escape(value) if value.startswith("'") else value
                cell.data_type, cell.quotePrefix = "s", True
            size = sheet.column_dimensions[cell.column_letter]
            size.width = min(WIDEST_COLUMN, max(size.width, len(str(value)) + 2))
    for heading in sheet[1]:
        heading.font = Font(bold=True)
    sheet.freeze_panes = "B2"
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


FORMATS: dict[str, tuple[str, Callable[[Rows], bytes]]] = {
    "csv": ("text/csv; charset=utf-8", write_csv),
    "xlsx": ("application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", write_xlsx),
}
