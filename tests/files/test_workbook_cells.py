"""A workbook's cell is read as it shows, or refused."""

import io
import zipfile
from datetime import UTC, datetime
from xml.sax.saxutils import quoteattr

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.files import writing
from game.files.cells import Broken, unescape
from game.files.number_formats import shown
from game.files.workbook import read_workbook
from game.files.writing import write_xlsx
from tests.files.made_up import workbook

pytestmark = pytest.mark.filterwarnings("ignore:Workbook contains no default style")

MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
STRINGS = (
    '<Override PartName="/xl/sharedStrings.xml" '
    'ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"/>'
)
SUP, SUB = '<vertAlign val="superscript"/>', '<vertAlign val="subscript"/>'
ACCOUNTING = r'_-* #,##0.00\ "€"_-;\-* #,##0.00\ "€"_-;_-* "-"??\ "€"_-;_-@_-'
MILLIONS = '[>=1000000]0.0,,"M";[>=1000]0.0,"k";0'
BLANK = workbook(S=[])


def read(cell, number_format=0, strings="", font="", as_shown=True, prefix=""):
    """Writes the XML itself, since openpyxl writes neither shared strings nor every built-in format."""
    is_custom = isinstance(number_format, str)
    custom = f'<numFmt numFmtId="164" formatCode={quoteattr(number_format)}/>' if is_custom else ""
    row = f'<row><c s="1" {cell}</c></row>'
    parts = {
        "xl/worksheets/sheet1.xml": f"<worksheet {MAIN}><sheetData>{row}</sheetData></worksheet>",
        "xl/sharedStrings.xml": f"<sst {MAIN}><si/><si>{strings}</si></sst>",
        "xl/styles.xml": f"<styleSheet {MAIN}><numFmts>{custom}</numFmts><fonts><font/><font>{font}</font></fonts>"
        f'<cellXfs><xf/><xf numFmtId="{164 if is_custom else number_format}" fontId="1"/></cellXfs></styleSheet>',
    }
    if prefix:
        for name, xml in parts.items():
            parts[name] = xml.replace("<", f"<{prefix}:").replace(f"<{prefix}:/", f"</{prefix}:")
            parts[name] = parts[name].replace("xmlns=", f"xmlns:{prefix}=")
    with zipfile.ZipFile(io.BytesIO(BLANK)) as blank, zipfile.ZipFile(file := io.BytesIO(), "w") as new:
        for name, xml in ({name: blank.read(name).decode() for name in blank.namelist()} | parts).items():
            new.writestr(name, xml.replace("</Types>", f"{STRINGS}</Types>"))
    return read_workbook(file.getvalue(), as_shown)[0].rows[0].cells[0]


def formatted(value, number_format, **options):
    cell = f't="inlineStr"><is><t>{value}</t></is>' if isinstance(value, str) else f"><v>{value}</v>"
    return read(cell, number_format, **options)


def run(text, font=None):
    return f'<r>{"" if font is None else f"<rPr>{font}</rPr>"}<t xml:space="preserve">{text}</t></r>'


@pytest.fixture(params=["shared", "inline", "shared with a prefix", "inline with a prefix"])
def string(request):
    def read_string(xml, **options):
        options["prefix"] = "x" if "prefix" in request.param else ""
        if "shared" in request.param:
            return read('t="s"><v>1</v>', strings=xml, **options)
        return read(f't="inlineStr"><is>{xml}</is>', **options)

    return read_string


@pytest.mark.slow
@pytest.mark.parametrize(
    ("xml", "text"),
    [
        (run("10") + run("2", SUP), "10²"),
        (run("H") + run("2", SUB) + run("O", "<b/>"), "H₂O"),
        (run("SO") + run("4", SUB) + run("2-", SUP), "SO₄²⁻"),
        (run("e") + run("x", f"<i/>{SUP}") + run("+1", SUP), "e^(x+1)"),
        (run("v") + run("max", SUB), "v_(max)"),
        (run("1") + run("st", SUP), "1st"),
        (run("m") + run("2 ", SUP) + run("&lt; é") + run(" ", SUB) + run("3"), "m² < é 3"),
        (run("1") + run("0", '<vertAlign val="baseline"/>'), "10"),
        (run("水") + run("2", SUB) + '<rPh sb="0" eb="1"><t>みず</t></rPh>', "水₂"),
        (run("a_x000D_") + run("_x005F_x000D_") + run("2", SUP), "a\r_x000D_²"),
    ],
)
def test_raised_and_lowered_text_keeps_its_meaning(string, xml, text):
    assert string(xml) == text


def test_a_run_with_no_font_has_that_of_its_cell(string):
    assert string(run("14") + run("C", "<b/>"), font=SUP) == "¹⁴C"


def test_a_cell_that_is_raised_as_a_whole_is_plain(string):
    assert [string("<t>Paris</t>", font=SUP), string(run("Paris", SUP))] == ["Paris"] * 2


def test_names_have_no_small_forms(string):
    assert string(run("H") + run("2", SUB), as_shown=False) == "H2"


@pytest.mark.slow
@pytest.mark.parametrize("as_shown", [True, False])
@pytest.mark.parametrize(
    ("stored", "text"),
    [
        ("a_x000D_\nb", "a\r\nb"),
        ("_x005F_x000D_", "_x000D_"),
        ("_x005f_x000d_", "_x000d_"),
        ("_x005F_x005F_", "_x005F_"),
        ("ax005F_b", "ax005F_b"),
        ("_xD83D__xDE00_ _xD83D_", "😀 �"),
        ("_x00G0_ _x41_", "_x00G0_ _x41_"),
    ],
)
def test_escapes_are_decoded_once(string, stored, text, as_shown):
    assert string(f"<t>{stored}</t>", as_shown=as_shown) == text
    assert read(f't="str"><f>B1</f><v>{stored}</v>', as_shown=as_shown) == text


def test_text_is_written_with_the_escapes_that_excel_reads():
    with zipfile.ZipFile(io.BytesIO(write_xlsx([["_x000D_x0041_ a_b \x01"]]))) as archive:
        assert b">_x005F_x000D_x005F_x0041_ a_b _x0001_<" in archive.read("xl/worksheets/sheet1.xml")


@pytest.mark.parametrize("has_the_fast_writer", [True, False])
def test_in_a_long_table_text_stays_text_and_numbers_and_times_keep_their_kinds(monkeypatch, has_the_fast_writer):
    monkeypatch.setattr(writing, "ROWS_TO_EDIT", 3)
    if not has_the_fast_writer:
        monkeypatch.setattr(writing, "find_spec", lambda name: None)
    texts = ["=1+1", "{=A1}", "+1", "@SUM(A1)", "https://example.org/", "007", "3/5", "<r><t>a</t></r>", "TRUE", "é🙂"]
    noon = datetime(2030, 5, 3, 12, 0, 1)
    rows = [["given", "level", "time", "late"], *([text, 2, noon.replace(tzinfo=UTC), None] for text in texts)]
    rows[-1][-1] = "=2+2"  # in a column that looked empty
    sheet = openpyxl.load_workbook(io.BytesIO(write_xlsx(rows))).active
    assert list(sheet.values) == [
        tuple(rows[0]),
        *((text, 2, noon, row[3]) for text, row in zip(texts, rows[1:], strict=True)),
    ]
    assert {(each.data_type, each.number_format, each.hyperlink) for each in sheet["A"][1:]} == {("s", "@", None)}
    assert (sheet["D"][-1].data_type, sheet["A2"].quotePrefix, sheet.freeze_panes) == ("s", True, "B2")


def test_a_long_table_keeps_columns_that_have_one_heading(monkeypatch):
    monkeypatch.setattr(writing, "ROWS_TO_EDIT", 2)
    rows = [("wrong", "wrong"), ("a", "b"), ("c", "d")]
    assert list(openpyxl.load_workbook(io.BytesIO(write_xlsx(rows))).active.values) == rows


def test_any_text_comes_back_from_an_export():
    texts = ["_x000D_", "_x005F_", "x005F_", "_x0041_x0042_", "_x0041\r", "a\x01\ufffe", "=_x0041_", "'=_x0041_"]
    for as_shown in (True, False):
        assert list(map(unescape, read_workbook(write_xlsx([["a"], texts]), as_shown)[0].rows[1].cells)) == texts


@pytest.mark.slow
@pytest.mark.parametrize("as_shown", [True, False])
def test_a_date_is_refused_in_any_language(as_shown):
    built_in = [14, *range(27, 37), *range(50, 59), *range(71, 82)]
    for each in [*built_in, "ว/ด/ปปปป", "นน:ทท.0", '[$-411]ggge"年"', "bbbb", "aaa", "[<1]0.00;d/m"]:
        cell = formatted(46086, each, as_shown=as_shown)
        assert isinstance(cell, Broken) and "into a date or time" in cell.why, each


@pytest.mark.slow
@pytest.mark.parametrize(
    ("value", "number_format", "text"),
    [
        # Sections and conditions
        (-5, "0;(0)", "(5)"),
        (-5, "0.00;[Red]\\-0.0", "-5.0"),
        (0, "+0;-0", "+0"),
        (0, '0;-0;"nil"', "nil"),
        (-5, "0.0;@", "-5.0"),
        (-0.001, "0.00", "0.00"),
        (5, '0" a;b"', "5 a;b"),
        (2_500_000, MILLIONS, "2.5M"),
        (1000, MILLIONS, "1.0k"),
        (-5, MILLIONS, "-5"),
        (1, '[=1]0" day";0" days"', "1 day"),
        (-2, '[=1]0" day";0" days"', "-2 days"),
        (-2, '[<0]0" BC";"AD "0', "2 BC"),
        (-2, "[<10]0.0;0", "-2.0"),
        # Figures
        (1250, '0.0,"k"', "1.3k"),
        (1_234_567, "#,##0,", "1235"),
        (1250, "#\\ ##0", "1250"),
        (0.5, "#.#0", ".50"),
        (3, "0.", "3."),
        (5, "0\\%", "5%"),
        (-2.5, 'General" cm"', "-2.5 cm"),
        (5, "G/標準", "5"),
        (160_000, "0.00E+00", "1.60E+05"),
        (99_999, "0.0E-0", "1.0E5"),
        (12_345, "##0.0E+0", "12.3E+3"),
        (1.5, "#\\ ?/?", "1 1/2"),
        (2, "# ?/?", "2"),
        (2, "?/?", "2/1"),
        (0.0625, "# ?/8", "1/8"),
        # Money
        (-1250, ACCOUNTING, "-1250.00 €"),
        (0, ACCOUNTING, "- €"),
        (-5, 7, "($5.00)"),
        (5, 44, "$5.00"),
        (-5, 44, "$(5.00)"),
        # Thai built-ins, and a format that is never defined
        (2.5, 60, "2.50"),
        (0.25, 67, "25%"),
        (2.5, 200, "2.5"),
        # Text
        ("five", '@" cm"', "five cm"),
        ("five", '0;0;0;"<"@">"', "<five>"),
        ("five", '0" cm"', "five"),
        ("five", ACCOUNTING, "five"),
        ("five", 200, "five"),
    ],
)
def test_a_cell_is_read_as_it_shows(value, number_format, text):
    assert formatted(value, number_format) == text


@pytest.mark.parametrize(
    ("value", "number_format", "cause"),
    [
        (5551234, "000\\-0000", "cannot be read"),
        (5, "[DBNum1]General", "cannot be read"),
        (5, '@" cm"', "cannot be read"),
        (5, "0%%", "cannot be read"),
        (5, "00.0E+0", "cannot be read"),
        (5, "[>9]0;[<0]0", "cannot be read"),
        (5, "[>9]0;0.0;0.00", "cannot be read"),
        (-5, "[>0]0;0.0", "cannot be read"),
        (-5, "0.00;[Red]0.00", "cannot be read"),
        (0, "0;-0;", "hides"),
        (0, "#,###", "hides"),
        ("five", ";;;", "hides"),
    ],
)
def test_any_other_format_is_refused_by_name(value, number_format, cause):
    why = formatted(value, number_format).why
    assert cause in why and number_format in why


@pytest.mark.parametrize(
    ("value", "number_format", "number"),
    [(1500, '0.0,"k"', 1500), (-5, "0;(0)", -5), (0.25, 67, 25), (5, "0 gp", 5), (5, "[Red]General", 5)],
)
def test_an_item_has_the_number_that_was_typed(value, number_format, number):
    assert formatted(value, number_format, as_shown=False) == number


@pytest.mark.slow
@given(
    st.floats(allow_nan=False, allow_infinity=False) | st.sampled_from([0, -1, "a"]),
    st.lists(st.sampled_from([*'0#?,.;/ %@"\\_*[]t8', "E+", "General", "[<0]", "[>=1]", "[Red]"])).map("".join),
)
def test_no_format_makes_the_whole_workbook_unreadable(value, number_format):
    assert isinstance(shown(value, number_format), str | Broken)
