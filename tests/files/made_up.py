import io
from io import StringIO
from pathlib import Path

import openpyxl
from django.core.management import call_command

from game.worlds.sheets.importing import Plan
from game.worlds.sheets.layouts import LAYOUTS

SAMPLES = Path(__file__).parents[1] / "worlds" / "samples"
THREE_ITEMS = [("Crème Brûlée Shield", "armour", 1250), ("Ruler of Doom", "weapon", 45), ("Dunce Cap", "helm", 8)]


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def plan(world, data, table="items", **options):
    return Plan(world, LAYOUTS[table], data.encode() if isinstance(data, str) else data, **options)


def new_items(found):
    assert found.problems == []
    return [(edit.row.name, edit.row.kind, edit.row.price) for edit in found.edits]


def problems(found):
    return [str(problem) for problem in found.problems]


def command(*arguments):
    out = StringIO()
    call_command(*map(str, arguments), stdout=out, stderr=StringIO())
    return out.getvalue()
