"""No upload can take more than its share of time and memory, and no cell is tidied before its length is checked."""

import io
import os
import zipfile

import openpyxl
import pytest
from django.utils import translation
from openpyxl.styles import Font

from game.files import capping
from game.files.grid import SheetError
from game.jobs import processes
from game.rosters.lists.reader import Corrections, read_list
from tests.files.made_up import new_items, plan, problems, workbook
from tests.library.files import read

HAT = [["name", "kind", "price"], ["Hat", "helm", 5]]
STOPPED = "takes too much time or memory"


def with_styles(count):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(workbook(S=HAT))) as plain, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as new:
        for name in plain.namelist():
            new.writestr(name, plain.read(name).replace(b"</cellXfs>", b'<xf numFmtId="0"/>' * count + b"</cellXfs>"))
    return file.getvalue()


@pytest.fixture
def uploads(teacher, classroom):
    """A way to send a file to each page that reads one."""
    pages = [
        "/admin/game/item/upload/",
        f"/teach/classes/{classroom.pk}/roster/",
        "/teach/library/import/",
        f"/teach/classes/{classroom.pk}/upload/",
    ]
    return lambda data: [teacher.get(url).submit("form[enctype]", file=("a.xlsx", data)) for url in pages]


@pytest.mark.slow
def test_a_workbook_with_more_styles_than_excel_allows_is_refused_at_once(uploads):
    assert ["too many cell styles" in page.text for page in uploads(with_styles(500_000))[:3]] == [True] * 3


@pytest.mark.slow
@pytest.mark.parametrize("data", [workbook(S=HAT), b"Ann Lee\n" * 3000], ids=["workbook", "long text"])
def test_every_page_says_when_its_reader_was_stopped(uploads, monkeypatch, data):
    def call(*arguments, **limits):
        raise processes.LimitExceeded

    monkeypatch.setattr(capping.processes, "call", call)
    assert [STOPPED in page.text for page in uploads(data)] == [True] * 4


@pytest.mark.slow
@pytest.mark.child_process
@pytest.mark.parametrize(("module", "name", "most"), [(capping, "CPU_SECONDS", 0.5), (processes, "MOST_MEMORY", 40e6)])
def test_a_reader_is_stopped_at_either_limit(class_world, monkeypatch, module, name, most):
    monkeypatch.setattr(capping, "CPU_SECONDS", 600)
    monkeypatch.setattr(processes, "MOST_SECONDS", 600)
    monkeypatch.setattr(module, name, most)
    with pytest.raises(SheetError, match=STOPPED):
        plan(class_world, with_styles(130_000))


@pytest.mark.slow
def test_a_child_that_cannot_stop_itself_is_killed(monkeypatch):
    monkeypatch.setattr(processes, "MOST_SECONDS", 2)
    with pytest.raises(processes.LimitExceeded):
        processes.call(sum, range(10**11))  # which never lets go of Python's lock


@pytest.mark.slow
@pytest.mark.child_process
def test_results_and_refusals_come_back_in_the_readers_language(class_world):
    assert processes.call(os.getpid) != os.getpid()
    with translation.override("de"):
        found = plan(class_world, workbook(S=HAT))
        with pytest.raises(SheetError, match="Die Datei ist leer"):
            plan(class_world, workbook(S=[]))
    assert new_items(found) == [("Hat", "helm", 5)] and "Arbeitsmappe" in found.table.source
    long_list = ("Name,Notes\n" + f"Иван Петров,{'x' * 100}\n" * 200).encode("cp1251")
    assert str(read_list(long_list, Corrections("cp1251")).pupils()[0].name) == "Иван Петров"


@pytest.mark.slow
def test_empty_cells_in_the_last_column_are_not_counted(class_world):
    book = openpyxl.load_workbook(io.BytesIO(workbook(S=HAT)))
    for row in range(1, 131):
        book.active[f"XFD{row}"].font = Font(bold=True)
    book.save(file := io.BytesIO())
    assert new_items(plan(class_world, file.getvalue())) == [("Hat", "helm", 5)]


@pytest.mark.slow
def test_nor_are_they_in_a_text_file(class_world):
    lines = ["name\tkind\tprice", "Hat\thelm\t5", *[""] * 128]
    assert new_items(plan(class_world, "\n".join(line + "\t" * 16_381 for line in lines))) == [("Hat", "helm", 5)]
    padded = "\n".join(line + "," * 200 for line in ("question,right", '"Hamlet" is by whom?,Shakespeare'))
    assert read(padded).found[0].values["text"] == '"Hamlet" is by whom?'


def test_a_table_far_to_the_right_is_still_read(class_world):
    assert new_items(plan(class_world, workbook(S=[[None] * 300 + row for row in HAT]))) == [("Hat", "helm", 5)]


@pytest.mark.slow
@pytest.mark.parametrize("rows", [90, 400])
def test_one_long_text_in_many_cells_counts_each_time(class_world, rows):
    with pytest.raises(SheetError, match="too large"):
        plan(
            class_world,
            workbook(
                S=[["name", "kind", "description" if rows < 100 else "notes"], *[["A", "helm", "x" * 30_000]] * rows]
            ),
        )


def test_a_long_cell_is_refused_by_its_row_and_column(class_world):
    (problem,) = problems(plan(class_world, f"name,kind,price\n{'x' * 900},helm,5"))
    assert problem.startswith("Row 2, name") and "is far too long" in problem
