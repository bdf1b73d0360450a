import pytest

from tests.library.files import brief
from tests.library.made_up import checked, document, drawing, only, para, refusals, run, table, with_files
from tests.media.samples import picture, stored_picture

pytestmark = pytest.mark.django_db
GAS = ("Which is a gas?", "choice", "Neon", "Iron|Tin")
ASKS = "1. Which is a gas?"


def striped(rows):
    fill = '<w:tc><w:tcPr><w:shd w:fill="F2F2F2"/></w:tcPr>'
    return "<w:tr>".join(row.replace("<w:tc>", fill) if at % 2 else row for at, row in enumerate(rows.split("<w:tr>")))


def briefs(data):
    reading = with_files(data)
    assert (reading.mistakes, reading.unsupported) == ([], [])
    return list(map(brief, checked(reading)))


@pytest.mark.slow
@pytest.mark.parametrize(
    "choices",
    [
        *(
            ["A. Iron", para(run("B. Ne", look), run("on", look)), "C. Tin"]
            for look in ("bold", "highlight", "shade", "underline", "red")
        ),
        *(["A. Iron", para(run("B", look), ". Neon"), "C. Tin"] for look in ("bold", "highlight", "underline", "red")),
        ["A. Iron", para("B. ", run("Neon", "highlight")), "C. Tin"],
        ["A. Iron", "*B. Neon", "C. Tin"],
        ["A. Iron", para(run("B. Neon", "styled")), "C. Tin"],
        [para(run("A. Iron", "red")), para(run("B. Neon", "green")), "C. Tin"],
        [table(["a.", "Iron", "c.", "Tin"], ["b.", "Neon", "", ""]), "ANS: B"],
        [table(["Iron", ""], ["Neon", "✓"], ["Tin", ""])],
        [striped(table(["A. Iron"], [para(run("B. Neon", "bold"))], ["C. Tin"]))],
        ["A. Iron", para("B. ", run("Lead", "struck"), "Neon *"), "C. Tin"],
        ["a) Iron", "b) Neon *", "c) Tin"],
        ["A. Iron", "B. Neon", "C. Tin", para(run("Answer:", "bold"), " B")],
        [para(run("A.", "bold"), " Iron"), para(run("B. Neon", "bold")), para(run("C.", "bold"), " Tin")],
        [para(run("A. Iron", "bold")), para(run("B. Neon", "bold", "highlight")), para(run("C. Tin", "bold"))],
        [para(run("A. Iron", "blue")), para(run("B. Neon", "blue", "bold")), para(run("C. Tin", "blue"))],
        [para("A. Iron\t", run("B. Neon", "highlight"), "\tC. Tin")],
        [table(["A. Iron", para(run("B. Neon", "bold"))], ["C. Tin", ""])],
        [table(["A", "Iron"], ["B", para(run("Neon", "highlight"))], ["C", "Tin"])],
        [para("Iron", level=1), para(run("Neon", "bold"), level=1), para("Tin", level=1)],
    ],
    ids=range(26),
)
def test_ways_to_mark_the_right_choice(choices):
    assert briefs(document(ASKS, *choices)) == [GAS]


@pytest.mark.parametrize(
    "key",
    [["1. b", "2. a", "3. c"], *([table(*rows)] for rows in (["123", "BAC"], ["1B", "2A", "3C"], ["1B3C", "2A"]))],
    ids=range(4),
)
def test_words_own_numbers_are_those_that_a_key_names(key):
    choices = [para(each, level=1) for each in ("Iron", "Neon", "Tin")]
    lines = [each for text in (GAS[0], "Fe?", "Sn?") for each in (para(text, level=0), *choices)]
    others = [("Fe?", "choice", "Iron", "Neon|Tin"), ("Sn?", "choice", "Tin", "Iron|Neon")]
    assert briefs(document(*lines, "Answer key", *key)) == [GAS, *others]


@pytest.mark.parametrize(
    "rows",
    [
        [["Question", "A", "B", "C", "Answer"], [GAS[0], "Iron", "Neon", "Tin", "B"]],
        [["Question", "A", "B", "C"], [GAS[0], "Iron", para(run("Neon", "bold")), "Tin"]],
        [["1", para(GAS[0]) + para("A. Iron") + para(run("B. Neon", "bold")) + para("C. Tin")]],
    ],
    ids=range(3),
)
def test_a_table_of_questions(rows):
    assert briefs(document("My quiz", table(*rows))) == [GAS]


def test_questions_in_columns_get_the_answers_of_their_numbers():
    def cell(number):
        return "".join(map(para, (f"{number}. Is it {number}?", "a) yes", "b) no")))

    data = document(table(map(cell, (1, 3)), map(cell, (2, 4))), "Answer key", "1. a", "2. a", "3. b", "4. b")
    assert [(text[-2], right) for text, _kind, right, _wrong in briefs(data)] == [
        *zip("1234", ["yes", "yes", "no", "no"], strict=True)
    ]


def test_marks_that_disagree_are_not_guessed_between():
    choices = para(run("A. Iron", "highlight")), para(run("B. Neon", "bold")), "C. Tin"
    assert "does not say which" in refusals(document(ASKS, *choices))


@pytest.mark.parametrize(
    "blocks",
    [
        [para("1. Ice is hot.\tTrue / ", run("False", "bold"))],
        [para("1. Ice is hot. (T / ", run("F", "highlight"), ")")],
        ["1. Ice is hot.", para("True\t\t", run("False", "underline"))],
        [table(["Statement", "T/F"], ["Ice is hot.", "F"])],
    ],
    ids=range(4),
)
def test_true_or_false(blocks):
    assert briefs(document(*blocks, "2. Which is a gas?", "A. Iron", "B. Neon *", "C. Tin")) == [
        ("Ice is hot.", "choice", "False", "True"),
        GAS,
    ]
    assert "no answer" in refusals(document("1. Ice is hot.\tTrue / False"))


@pytest.mark.parametrize(
    "blocks",
    [
        [table(["1. cat", "A. calf"], ["2. cow", "B. kitten"], ["", "C. foal"]), "Answer key", "1. B", "2. A"],
        ["__B__ 1. cat\tA. calf", "__A__ 2. cow\tB. kitten", "\tC. foal"],
        [table(["Term", "Answer", "Young"], ["cat", "B", "A. calf"], ["cow", "A", "B. kitten"], ["", "", "C. foal"])],
    ],
    ids=range(3),
)
def test_a_matching_exercise(blocks):
    assert briefs(document("Match them.", *blocks)) == [("Match them.", "match", "cat => kitten|cow => calf", "foal")]


@pytest.mark.parametrize(
    "rows", [[["cat", "calf"], ["cow", "kitten"]], [["1. cat", "a. calf"], ["2. cow", "b. kitten"]]]
)
def test_a_matching_exercise_with_no_key_is_not_taken_for_cards(rows):
    reading = with_files(document("Draw a line to match them.", table(*rows)))
    assert not reading.found and reading.mistakes + reading.unsupported


def test_signs_in_the_symbol_typeface():
    assert (
        only(document(para("1. What is 6 ", run("\uf0b4 p", "symbol"), "?"), "Answer: much")).text == "What is 6 × π?"
    )


def test_a_table_of_cards():
    data = document(table(["French", "English"], ["chat", "cat"], ["chien", "dog"]))
    assert briefs(data) == [("chat", "typed", "cat", ""), ("chien", "typed", "dog", "")]


def test_pictures_and_figures_go_to_the_question_that_they_stand_in_or_before():
    choices = ["A. Iron", "B. Neon *"]
    data = document(
        *("1. One?", para(drawing("red", "A cell")), *choices),
        *(para(drawing("blue")), "2. Two?", *choices),
        *(
            "3. Three?",
            table(["x", "1"], ["y", "2"]),
            para("A. ", drawing("red")),
            "B.",
            para(drawing("blue")),
            "Answer: B",
        ),
        red=picture(),
        blue=picture("blue"),
    )
    first, second, third = checked(with_files(data))
    red, blue = stored_picture(), stored_picture("blue")
    assert (first.text, first.picture, first.picture_description, second.picture) == ("One?", red, "A cell", blue)
    assert (third.text, third.right, third.wrong) == ("Three?\n| x | 1 |\n| y | 2 |", [f"![]({blue})"], [f"![]({red})"])


def test_equations_powers_and_blanks_are_not_lost():
    def maths(text):
        return f"<m:r><m:t>{text}</m:t></m:r>"

    root = f"<m:rad><m:deg/><m:e><m:sSup><m:e>{maths('x')}</m:e><m:sup>{maths('2')}</m:sup></m:sSup></m:e></m:rad>"
    equation = f"<m:oMath><m:f><m:num>{maths('1')}</m:num><m:den>{root}</m:den></m:f></m:oMath>"
    data = document(
        para("1. ", equation, " is ", run("     ", "underline"), "of 10", run("2", "raised"), "?"), "Answer: a bit"
    )
    assert " ".join(only(data).text.split()) == r"\(\frac{1}{\sqrt{x^{2}}}\) is _______ of 10²?"


@pytest.mark.parametrize(
    ("shown", "cause"),
    [
        (drawing("web", how="link"), "only links to it"),
        (drawing("", kind="chart"), "made in Word"),
        (drawing("old"), "EMF or WMF"),
    ],
    ids=range(3),
)
def test_a_picture_that_cannot_be_used_is_named(shown, cause):
    pictures = {"web": "http://example.org/a.png", "old": b"\xd7\xcd\xc6\x9a" + bytes(40)}
    assert cause in refusals(document(ASKS, para(shown), "Answer: Neon", **pictures))


def test_an_open_question_is_left_out_and_an_empty_number_is_no_fault():
    reading = with_files(document(ASKS, "A. Iron", "B. Neon *", "2.", "3. Explain why it glows."))
    assert (len(reading.found), reading.mistakes) == (1, [])
    assert list(map(str, reading.unsupported)) == ["Line 5 (“Explain why it glows.”): It has no answer."]
