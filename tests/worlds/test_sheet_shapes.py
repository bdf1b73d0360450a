import csv
import datetime
import io
import random
import zipfile

import pytest

from game.files.cells import CellError, as_whole_number
from game.files.encodings import decode
from game.files.grid import SheetError
from tests.files.made_up import SAMPLES, THREE_ITEMS, new_items, plan, problems, workbook

HEADINGS = ("name", "kind", "price")


@pytest.mark.parametrize(
    "name",
    [
        "clean.csv",
        "semicolons-1252.csv",
        "sep-line.csv",
        "title-and-capitals.csv",
        "thousands.csv",
        "second-sheet-at-b2.xlsx",
    ],
)
def test_the_samples(world, name):
    assert new_items(plan(world, (SAMPLES / name).read_bytes())) == THREE_ITEMS


def test_the_sample_of_wrong_values(world):
    assert problems(plan(world, (SAMPLES / "wrong-values.csv").read_bytes())) == [
        "Row 2, kind: “wepon” is not known. Did you mean “weapon”?",
        "Row 3, price: “12.99” is not a whole number.",
        "Row 4, name: The name is empty.",
        "Row 5, price: The cell holds the spreadsheet error #N/A.",
    ]


@pytest.mark.slow
def test_any_mixture_of_spellings_reads_like_the_clean_file(world):
    chooser = random.Random(1)
    pick = chooser.choice
    for _ in range(300):
        headings = [pick(["name", "Item Name", "ITEM"]), pick(["kind", "Type:"]), pick(["price", " Cost (gp) "])]
        rows = [
            [pick([name, f" {name} "]), pick([kind, kind.upper().replace("OUR", "OR")]), pick(price_spellings(price))]
            for name, kind, price in THREE_ITEMS
        ]
        order, indent = chooser.sample(range(3), 3), [""] * pick([0, 0, 1])
        table = [[*indent, *(row[at] for at in order)] for row in [headings, *rows]]
        table.insert(pick([1, 2, 4]), pick([[], [""] * 3]))
        table = pick([[], [["Shop list, week 3"], []], [["Items"]]]) + table
        delimiter, text = pick(",;\t"), io.StringIO()
        end, quoting = pick(["\n", "\r\n", "\r"]), pick([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
        text.write(pick(["", "", f"sep={delimiter}{end}"]))
        csv.writer(text, delimiter=delimiter, lineterminator=end, quoting=quoting).writerows(table)
        data = text.getvalue().encode(pick(["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"]))
        assert new_items(plan(world, data if chooser.random() < 0.9 else workbook(Sheet=table))) == THREE_ITEMS, data


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_text_is_decoded_whatever_its_encoding(encoding):
    late_accent = "name\n" + "Ann Lee\n" * 30_000 + "Chloé"
    for text in ("Ann Lee\nBo Park", "Zoë\r\nÉric", "name;price\n£5 ‘Œuf’ – €;3\n", late_accent):
        assert decode(text.encode(encoding))[0] == text
    assert decode((late_accent + "\r\n\x1a").encode(encoding))[0] == late_accent + "\r\n"  # as old programs end a file


def test_only_windows_1252_is_called_a_guess():
    names = [decode(text.encode(e))[1] for text, e in (("Ann", "ascii"), ("Zoë", "utf-8"), ("Zoë", "cp1252"))]
    assert names == ["UTF-8", "UTF-8", "Windows-1252 (a guess: check the accents)"]


def price_spellings(price):
    return [price, f"{price:,}", f"{price:,}".replace(",", "\xa0"), f"{price} gp", f"{price}.00"]


@pytest.mark.parametrize(
    "cell", [1250, 1250.0, "1,250", "1 250", "1\u202f250", "1'250", "1.250,00", "£1,250.00", "１２５０"]
)
def test_whole_numbers(cell):
    assert as_whole_number(cell) == 1250


@pytest.mark.parametrize(
    "cell", [12.99, "12.99", "12,99", "1.250", "12,50,0", "1 2", "1e3", "ten", "50-60", "5 sp", "=1"]
)
def test_what_is_not_plainly_a_whole_number_is_refused(cell):
    with pytest.raises(CellError):
        as_whole_number(cell)


@pytest.mark.parametrize(
    ("data", "problem"),
    [
        ("Shop\n\nname,kind,price\nA,helm,1\n\na ,helm,2", "Row 6, name: “a” is listed twice: it is in row 4 too"),
        ("name,kind,price\nA,helm,1,250", "Row 2, after price: The row has more cells than headings"),
        ("name,kind,price,cost\nA,helm,1,2", "Row 1, price: Two columns mean this"),
        ("name,kind\nA,helm", "Row 2, price: This is missing"),
        ("name,kind,price\nA,helm,1.23E+08", "Row 2, price: “1.23E+08” is shortened"),
        ("name,kind,price\nA,helm,-1", "Row 2, price: “-1” is not allowed"),
        ('name,kind,price,line\nA,helm,1,"two\nlines"\nB,helm,x,', "Row 3, price:"),
        ("name,kind,price\n" + "n" * 61 + ",helm,1", "Row 2, name:"),
        (workbook(S=[[], HEADINGS, ["A", "helm", "=1+1"]]), "Row 3, price: The cell is a formula with no value"),
        (workbook(S=[HEADINGS, ["#N/A", "helm", 1]]), "Row 2, name: The cell holds the spreadsheet error"),
        (workbook(S=[HEADINGS, ["A", "helm", datetime.date(2020, 1, 2)]]), "Row 2, price: The spreadsheet has turned"),
    ],
    ids=lambda value: value if isinstance(value, str) and value.startswith("Row") else "",
)
def test_a_fault_has_its_row_column_and_cause(world, data, problem):
    (found,) = problems(plan(world, data))
    assert found.startswith(problem)


def test_a_value_is_not_taken_for_the_missing_heading(world):
    with pytest.raises(SheetError, match="No row of headings with “name”"):
        plan(world, "kind,level\nmonster,1\nboss,5", "creatures")


def zipped(**members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return file.getvalue()


def many_rows(count):
    return "name,kind,price\n" + "".join(f"Hat {n},helm,1\n" for n in range(count))


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: b"%PDF-1.7", "is a PDF.*Save it as"),
        (lambda: b"\xd0\xcf\x11\xe0\xa1\xb1", r"\.xls.*Save it as"),
        (lambda: zipped(mimetype="application/vnd.oasis.opendocument.spreadsheet"), r"\.ods.*Save it as"),
        (lambda: b"x" * (5 * 1024 * 1024 + 1), "larger than 5 MB"),
        (lambda: many_rows(5001), "more than 5,000 rows"),
        (lambda: zipped(big=bytes(50 * 1024 * 1024 + 1)), "more than 50 MB"),
        (lambda: workbook(S=[HEADINGS])[:-200], "damaged"),
        (lambda: workbook(A=[HEADINGS, ["x"]], B=[HEADINGS, ["y"]]), "look alike"),
        (lambda: b"\n \n", "empty"),
        (lambda: "Hat,helm,1", "No row of headings"),
        (lambda: "name,kind,price", "no rows"),
        (lambda: 'name,kind,price\n"Hat,helm,1\nCap,helm,2', "Row 2 has a quotation mark"),
    ],
)
def test_a_file_that_cannot_be_read(world, make, message):
    with pytest.raises(SheetError, match=message):
        plan(world, make())


@pytest.mark.slow
def test_5000_rows_are_read_in_a_fixed_number_of_queries(world, django_assert_num_queries):
    with django_assert_num_queries(3):  # the items, and the history in two
        assert len(plan(world, many_rows(5000)).edits) == 5000


@pytest.mark.slow
def test_a_damaged_file_is_read_or_refused_but_never_crashes(world):
    chooser, outcomes = random.Random(1), set()
    samples = [path.read_bytes() for path in sorted(SAMPLES.iterdir())]
    for _ in range(1000):
        data = bytearray(chooser.choice(samples))
        for _ in range(chooser.randint(1, 4)):
            at = chooser.randrange(len(data) + 1)
            data[at : at + chooser.randrange(4)] = chooser.choice(
                [chooser.randbytes(2), *b'" , ; \x00 = \xff'.split(), b"\n"]
            )
        try:
            outcomes.add(bool(plan(world, bytes(data)).problems))
        except SheetError:
            outcomes.add("refused")
    assert outcomes == {True, False, "refused"}


def test_a_table_that_was_copied_from_a_chat_with_its_fence(class_world):
    assert new_items(plan(class_world, "```csv\nname,kind,price\nHat,helm,5\n```\n")) == [("Hat", "helm", 5)]
