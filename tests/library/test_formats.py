"""Files as teachers really make them."""

import io
import unicodedata

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.files.grid import SheetError
from game.models import Question, Topic
from game.questions.kinds import mark
from tests.files.made_up import workbook
from tests.library.files import SAMPLES, briefs, parsed, read

KAHOOT = "Question,Answer 1,Answer 2,Answer 3,Answer 4,Time limit,Correct answer(s)\n"


def remarks(data):
    reading = read(data)
    return " ".join(map(str, reading.mistakes + reading.unsupported))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("value", "number_format", "text"),
    [
        (0.25, "0%", "25%"),
        (0.125, "0.0%", "12.5%"),
        (1.6e-19, "General", "1.6e-19"),
        (1.6e-19, "0.00E+00", "1.60E-19"),
        (0.00001, "General", "0.00001"),
        (0.1 + 0.2, "General", "0.3"),
        (7, "000", "007"),
        (2.5, "0.00", "2.50"),
        (3.14159, "0.00", "3.14"),
        (0.6, "# ?/?", "3/5"),
        (1.5, "# ?/?", "1 1/2"),
        (0.5, "# ?/8", "4/8"),
        (-3, "General", "-3"),
        (1250, "#,##0", "1250"),
        (5, '"£"#,##0.00', "£5.00"),
        (-5, "[$€-407]\\ #,##0.00;[Red]\\-#,##0.00", "-5.00"),
        (5, '0" cm"', "5 cm"),
        (1500, "@", "1500"),
        (True, "General", "TRUE"),
        ("1½", "General", "1½"),
        ("None", "General", "None"),
    ],
)
def test_a_cell_is_read_as_it_shows(value, number_format, text):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Question", "Answer"])
    book.active.append(["Line one_x000D_\n  line two", value])
    book.active["B2"].number_format = number_format
    book.save(file)
    (question,) = parsed(file.getvalue())
    assert (question.text, question.right) == ("Line one\n  line two", [text])


@pytest.mark.parametrize(
    ("answer", "kind"),
    [("12", "number"), ("-3", "number"), ("0.5", "number"), ('"0,5"', "number"), ("3.142", "number")]
    + [(text, "typed") for text in ("007", "3/5", "25%", "TRUE", "=", "1e5", "1 1/2", "+44")],
)
def test_with_no_kind_named_only_a_plain_number_is_a_number(answer, kind):
    assert briefs(f"question,answer\nQ?,{answer}") == [("Q?", kind, answer.strip('"'), "")]


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (
            '"To be"\t"Hamlet", act 3\n<b>\t\'-3',
            [('"To be"', "typed", '"Hamlet", act 3', ""), ("<b>", "typed", "'-3", "")],
        ),
        ('"Two\nlines"\tyes\nOne\tno', [("Two\nlines", "typed", "yes", ""), ("One", "typed", "no", "")]),
        ('Question\tAnswer\n"Hamlet" is by?\tHim', [('"Hamlet" is by?', "typed", "Him", "")]),
        (
            'Q,A\n"Hamlet" is by?,"Him"\n"a, b" ,c',
            [('"Hamlet" is by?', "typed", "Him", ""), ("a, b", "typed", "c", "")],
        ),
        ('"a"\t"b ""c"""', [("a", "typed", 'b "c"', "")]),
        ("```csv\nquestion,answer\na,b\n```\n", [("a", "typed", "b", "")]),
        ("a\u00a0b\t\u200bc\u00a0", [("a b", "typed", "c", "")]),
        ("When?\t'5-Mar", [("When?", "typed", "5-Mar", "")]),
        (f",{KAHOOT}typing,Q?,3/5,,,,20,", [("Q?", "typed", "3/5", "")]),
        ("Yes, or no?;2,5\nWhy;so", [("Yes, or no?", "number", "2,5", ""), ("Why", "typed", "so", "")]),
        ("a\tb\nword\tmeaning", [("a", "typed", "b", ""), ("word", "typed", "meaning", "")]),
        ("Week 3\n\nTerm,Definition\na,b\nTerm,Definition", [("a", "typed", "b", "")]),
        (r"\(\frac{F}{m}\),a", [(r"\(\frac{F}{m}\)", "typed", "a", "")]),
        ("Answer: a\tb\nA. Lincoln\tc", [("Answer: a", "typed", "b", ""), ("A. Lincoln", "typed", "c", "")]),
        ("question,kind,right\nHalf?,Numeric,50%", [("Half?", "number", "50", "")]),
        ("question,right,wrong 1,wrong 2\nCobalt?,Co,CO,CO", [("Cobalt?", "choice", "Co", "CO")]),
        ("Question,A,B,C,Answer\nQ?,x,y,z,b", [("Q?", "choice", "y", "x|z")]),
        ("Question,Option 1,Option 2,Correct\nQ?,10,20,20", [("Q?", "choice", "20", "10")]),
        (
            "Which?\nI. Newton said so\na) one\nb) two\nd) four\nAnswer: b, d",
            [("Which?\nI. Newton said so", "choice", "four|two", "one")],
        ),
    ],
)
def test_texts(data, expected):
    assert briefs(data) == expected


@pytest.mark.parametrize(
    ("named", "right"),
    [
        ("2", "9"),
        ("1.0", "2"),
        ('"1, 4"', "2|x"),
        ("1.4", "2|x"),
        ("1 and 4", "2|x"),
        ("1;4", "2|x"),
        ("x", "x"),
        ("D", "x"),
    ],
)
def test_how_teachers_name_the_right_answer_in_a_template(named, right):
    assert briefs(f"{KAHOOT}Q?,2,9,15,x,20,{named}")[0][2] == right


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (f"{KAHOOT}Q?,2,9,15,x,20,15", "Row 2: “15” does not say which"),
        (f"{KAHOOT}Q?,2,9,7,x,20,7", "number 7, which is blank"),
        ("Question,Option 1,Option 2,Correct\nQ?,2,1,2", "could be a position or the answer"),
        ("question,answer\nQ?,1,250", "Row 2: The row has more cells"),
        ("question,answer\nQ?,05-Mar", "turned this cell into a date"),
        ("Q?\t05-Mar", "Line 1: The spreadsheet has turned"),
        ("question,answer\nQ?,#DIV/0!", "spreadsheet error"),
        ("question;answer\nQ?;1.250", "Write 1250 if it is thousands, or 1.2500 if"),
        ("question,answer,kind\nQ?,a,choise", "Did you mean “choice”"),
        ("question,answer,kind\nQ?,a,Essay", "Its kind is “Essay”"),
        ("question,answer,exact\nQ?,a,maybe", "yes or no"),
        (
            "a\tb\nc, d\ne\tf\tg\nh\ti",
            "Line 2: It has only one side. Each card is a question and its answer, on one line. Line 3",
        ),
        (
            "Q1\nA. x\nB. y\nQ2\nA. x\nB. y\nANSWER: C",
            "Line 1: It does not say which answer is right. Line 4: The answer “C” is none of its choices: A, B.",
        ),
        ("Q {=a ~b}\nR {=c ~d}", "Line 1: It needs one pair of braces"),
        ("Q {=a\n\n~b}", "Line 1: It needs one pair of braces"),
        ("Q {=2+2 ~1+1=3 ~4}", "Write it as \\="),
        ("Q {\n=a\n~1 + 1 = 3\n}", "Write it as \\="),
        ("Q {#3,145:0,001}\n\nR {#a..b}", "Line 3: “a” is not a number"),
        ('[html]Q <video src\\="a.mp4"> {T}', "video"),
        ("Just words\n\nR {T}", "Line 1: It is text with no answers"),
    ],
)
def test_causes(data, cause):
    assert cause in remarks(data)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"right": "3,145"}, "Write 3145 if it is thousands, or 3.1450 if it is a decimal"),
        ({"right": "5", "tolerance": "-1"}, "less than 0"),
        ({"right": "5", "tolerance": "5%"}, "“5%” is not a number"),
        ({"wrong": "b", "unit": "cm"}, "Only a number question"),
        ({"wrong": "b", "kind": "typed"}, "has no wrong answers"),
        ({"wrong": "b\nc\nd\ne\nf\ng\nh\ni"}, "9 choices, and the most is 8"),
        ({"text": "x" * 2001}, "2,001 characters, and the most is 2,000"),
        ({"right": "x" * 501}, "501 characters, and the most is 500"),
        ({"text": "a\0b"}, "control character"),
        ({"text": " "}, "empty"),
    ],
)
def test_what_a_question_may_not_be(fields, cause):
    question = Question(**{"text": "Q?", "right": "a", **fields})
    question.normalise()
    assert cause in " ".join(question.field_errors().values())


@pytest.mark.parametrize(
    ("gift", "expected"),
    [
        (
            "[html]<p>10<sup>2</sup> &lt; H<sub>2</sub>O,</p><p><u>so</u> e<sup>xy</sup></p>{T}",
            ("10² < H₂O,\n_so_ e^(xy)", "choice", "True", "False"),
        ),
        ("What does <b> do?\\nSay. {=bold}", ("What does <b> do?\nSay.", "typed", "bold", "")),
        (
            r"Is \(\frac{1}{2} \neq x\)? {=\(x=1\) ~\\(\\frac\{1\}\{3\}\\)}",
            (r"Is \(\frac{1}{2} \neq x\)?", "choice", r"\(x=1\)", r"\(\frac{1}{3}\)"),
        ),
        ("{=Paris~Rome} is in France", ("_____ is in France", "choice", "Paris", "Rome")),
        ("Q {~a~b=c}", ("Q", "choice", "c", "a|b")),
        ("Q { = a ~ b = c }", ("Q", "choice", "a|c", "b")),
        ("Year? {=1969}", ("Year?", "typed", "1969", "")),
        ("Q {#-0.1..0.2}", ("Q", "number", "0.05", "")),
        ("C\\:\\\\new {=a->b}", ("C:\\new", "typed", "a->b", "")),
    ],
)
def test_gift(gift, expected):
    assert briefs(gift) == [expected]


def test_gift_categories():
    reading = read("$CATEGORY: $course$/top\nA {T}\n$CATEGORY: top/Either//or\nB {T}")
    assert [found.topic for found in reading.found] == ["", "Either/or"]


def test_every_sheet_with_headings_is_read_and_whatever_is_not_used_is_named():
    rows = [["Class", "7B"], ["Question", "Answer", "Source"], ["a", "b", "book", "stray"]]
    reading = read(workbook(Notes=[["Read me"]], One=rows, Two=[rows[1], ["c", "d"]]))
    assert [str(found.place) for found in reading.found] == ["Row 3 of “One”", "Row 2 of “Two”"]
    notes = " ".join(map(str, reading.notes + reading.unused))
    assert all(
        each in notes
        for each in ("“Source”", "Row 1 of “One”: “Class | 7B” It is above", "no heading, which", "“Notes”")
    )


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["aiken.txt", "quizlet.txt", "moodle-mixed.gift", "blooket.csv"])
def test_encodings_and_line_endings_make_no_difference(name, encoding):
    text = (SAMPLES / name).read_text(encoding="utf-8")
    assert read(text.replace("\n", "\r\n").encode(encoding)).found == read(text).found


def test_another_encoding_can_be_named():
    assert read("кот\tcat".encode("cp1251"), encoding="cp1251").found[0].values["text"] == "кот"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (" \n", "no questions in it"),
        ("question,answer\n", "no questions in it"),
        ("Once upon a time\nthere was\nno question", "No questions were found"),
        ("a,b,c\nd,e,f", "needs headings"),
        ("Question,Answer 1,Answer 2\nQ?,a,b", "Row 1: No column says which"),
        ("Question,Prompt,Answer\nQ?,a,b", "mean the same"),
        ("Nothing to ask here\n" * 20_001, "More than 20,000 of its lines"),
        ("<?xml version='1.0'?><quiz/>", "XML"),
        ("a\tb\n" * 5001, "more than 5,000"),
        ("question,answer\n" + "a,b\n" * 5001, "more than 5,000"),
        ("a {T}\n\n" * 5001, "more than 5,000"),
        ("\n" * 200_001, "200,000 lines"),
        ("a\tb\n" + "," * 100_001, "Line 2 is far too long"),
        ("a" * (5 * 2**20 + 1), "5 MB"),
    ],
    ids=range(14),
)
def test_a_file_that_is_refused_whole(data, cause):
    with pytest.raises(SheetError, match=cause):
        read(data)


PIECES = [
    *"{}=~#:\\%,;\t\"'\0\1<>*",
    *[
        r"\(",
        r"\)",
        r"$$",
        r"::",
        r"..",
        r"->",
        r"%50%",
        r"[html]",
        r"<sup>",
        r"$CATEGORY:",
        r"//",
        r"A.",
        r"B)",
        r"ANSWER:",
        r"T",
        r"1",
        r"3,145",
        r"é",
        r"x",
    ],
]
STARTS = ["", "question,kind,right,wrong,tolerance,exact\n", KAHOOT, "Q {", "Q {#", "Q\nA. a\n"]


@pytest.mark.slow
@settings(max_examples=600)
@given(
    st.sampled_from(STARTS),
    st.lists(st.sampled_from([*PIECES, "\n", "\n\n", " "]), max_size=25),
    st.sampled_from(["", "}"]),
)
def test_any_text_gives_playable_questions_or_a_message(start, pieces, end):
    try:
        reading = read(start + "".join(pieces) + end)
    except SheetError as error:
        assert str(error)
        return
    assert all(remark.text and remark.place.number > 0 for remark in reading.mistakes + reading.unsupported)
    for found in reading.found:
        question = Question(**found.values)
        question.normalise()
        if not question.field_errors():
            asked = question.asked(Topic(pk=1))
            assert all(mark(asked, right) for right in asked.right)


def test_a_tower_of_accents_is_never_sorted_whole(monkeypatch):
    lengths, normalize = [], unicodedata.normalize
    monkeypatch.setattr(unicodedata, "normalize", lambda form, text: lengths.append(len(text)) or normalize(form, text))
    read("e\u0301\t" + "\u0301\u0316" * 900)
    assert max(lengths) <= 200 and briefs("e\u0301\tb")[0][0] == "é"
