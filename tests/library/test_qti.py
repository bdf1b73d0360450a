import pytest

from game.files.grid import SheetError
from tests.library.files import brief
from tests.library.made_up import assessment, canvas, checked, equal, item, labels, only, refusals, scoring, with_files
from tests.media.samples import picture, stored_picture, zipped

pytestmark = pytest.mark.django_db
ABC = {"1": "a", "2": "b", "3": "c"}
CHOICE = labels("r", ABC), scoring(equal("r", 2))
BOX = '<response_str ident="r"><render_fib fibtype="{}"><response_label ident="x"/></render_fib></response_str>'
SEVERAL = 'rcardinality="Multiple"'


def between(low, high):
    return f'<vargte respident="r">{low}</vargte><varlte respident="r">{high}</varlte>'


def gaps(kind, each=""):
    lists = labels("response_x", ABC, "x", each=each) + labels("response_y", ABC, "y", each=each)
    return item(kind, "[y], [x] [z]", lists, scoring(equal("response_x", 1), 50), scoring(equal("response_y", 2), 50))


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (
            item("multiple_choice_question", "<div>Q?</div>", *CHOICE, scoring(equal("r", 1), 5)),
            ("Q?", "choice", "b", "a|c"),
        ),
        (
            item(
                "multiple_answers_question",
                "Q?",
                labels("r", ABC, attributes=SEVERAL),
                scoring(f"<and>{equal('r', 1, 3)}<not>{equal('r', 2)}</not></and>"),
            ),
            ("Q?", "several", "a|c", "b"),
        ),
        (
            item(
                "", "Q?", labels("r", ABC, attributes=SEVERAL), scoring(equal("r", 1), 25), scoring(equal("r", 2), -10)
            ),
            ("Q?", "several", "a", "b|c"),
        ),
        (
            item("short_answer_question", "Q?", BOX.format("String"), scoring(equal("r", "x", "y"))),
            ("Q?", "typed", "x|y", ""),
        ),
        (gaps("fill_in_multiple_blanks_question"), ("{{a|b|c}}, {{a|b|c}} [z]", "gaps", "", "")),
        (gaps("multiple_dropdowns_question"), ("{{b|~a|~c}}, {{a|~b|~c}} [z]", "gaps", "", "")),
        (gaps("fill_in_multiple_blanks_question", 'answer_type="wordbank"'), ("{{b}}, {{a}} [z]", "gaps", "", "c")),
        (
            item(
                "matching_question",
                "Q?",
                labels("p", ABC, "P") + labels("q", ABC, "Q"),
                scoring(equal("p", 2), 50),
                scoring(equal("q", 1), 50),
            ),
            ("Q?", "match", "P => b|Q => a", "c"),
        ),
        (
            item(
                "categorization_question",
                "Q?",
                labels("p", ABC, "P", SEVERAL) + labels("q", ABC, "Q", SEVERAL),
                scoring(equal("p", 3, 1), 50),
                scoring(equal("q", 2), 50),
            ),
            ("Q?", "match", "a => P|b => Q|c => P", ""),
        ),
    ],
    ids=range(9),
)
def test_each_kind(written, expected):
    assert brief(only(canvas(written))) == expected


def test_an_order_is_that_of_its_condition():
    written = item(
        "ordering_question", "Q?", labels("r", ABC, attributes='rcardinality="Ordered"'), scoring(equal("r", 3, 1, 2))
    )
    assert only(assessment(written)).right == ["c", "a", "b"]


def test_a_number_has_the_range_that_canvas_worked_out():
    exact = scoring(f"<or>{equal('r', '5.0')}<and>{between('4.95', '5.05')}</and></or>")
    question = only(canvas(item("numerical_question", "Q?", BOX.format("Decimal"), exact, scoring(between(5, 5)))))
    assert (question.kind, question.right, question.tolerance) == ("number", ["5"], "0.05")


def test_feedback_for_a_miss_is_kept_and_praise_is_not():
    said = {"1_fb": "Not a.", "2_fb": "Well done.", "correct_fb": "Yes.", "general_fb": "It is b."}
    shown = (scoring(equal("r", key), 0, f"{key}_fb") for key in "12")
    question = only(canvas(item("multiple_choice_question", "Q?", *CHOICE, *shown, feedback=said)))
    assert (question.replies, question.explanation) == (["a => Not a."], "It is b.")


def test_pictures_equations_and_passages():
    text = (
        '<p>Is <img class="equation_image" data-equation-content="x^2 &lt; 1" src="https://canvas.example/e"> so?</p>'
        '<img src="%24IMS-CC-FILEBASE%24/Uploaded%20Media/cell.png?canvas_download=1" alt="cell.png">'
    )
    passage = item("text_only_question", "<p>Read this.</p>", ident="s")
    files = {"web_resources/Uploaded Media/cell.png": picture(), "web_resources/other/cell.png": picture("blue")}
    question = only(
        canvas(passage, item("multiple_choice_question", text, *CHOICE, parent_stimulus_item_ident="s"), **files)
    )
    assert question.text == "Read this.\nIs \\(x^2 < 1\\) so?"
    assert (question.picture, question.picture_description) == (stored_picture(), "")


def test_a_cartridge_gives_each_question_once_from_its_fuller_copy():
    first, second = (item("multiple_choice_question", text, *CHOICE) for text in ("One?", "Two?"))
    files = {
        "a/assessment_qti.xml": assessment(item("", "Reduced?", *CHOICE)),
        "non_cc_assessments/a.xml.qti": assessment(first, second),
        "non_cc_assessments/b.xml.qti": assessment(first, ident="b").replace("assessment", "objectbank"),
        "non_cc_assessments/c.xml.qti": assessment(
            first, "<sourcebank_ref>z</sourcebank_ref>", title="Rocks", ident="c"
        ),
    }
    reading = with_files(zipped(files))
    found = [(each.topic, question.text) for each, question in zip(reading.found, checked(reading), strict=True)]
    assert found == [("Cells", "One?"), ("Cells", "Two?"), ("Rocks", "One?")] and "bank that is not" in reading.notes[0]


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        (item("essay_question", "Discuss.", BOX.format("String")), "Question 1 (“Discuss.”): It is an essay"),
        (item("calculated_question", "[x]?", BOX.format("Decimal")), "calculated"),
        (item("hot_spot_question", "Where?"), "hot_spot"),
        (item("multiple_choice_question", "Survey?", CHOICE[0]), "does not say which"),
        (gaps("fill_in_multiple_blanks_question", 'scoring_algorithm="TextRegex"'), "regular expression"),
        (item("multiple_choice_question", '<img src="/courses/1/files/2/preview">', *CHOICE), "is missing"),
    ],
    ids=range(6),
)
def test_what_is_left_out_is_named(written, cause):
    assert cause in refusals(canvas(written))


def test_a_newer_qti_is_told_what_to_do():
    with pytest.raises(SheetError, match=r"Export it as QTI 1\.2"):
        with_files(zipped({"imsmanifest.xml": "<manifest/>", "q.xml": "<assessmentItem/>"}))


def test_plain_text_is_not_html_and_a_deleted_blank_is_ignored():
    plain = labels("r", {"1": "<b>a</b>", "2": "&lt;"}).replace("text/html", "text/plain")
    question = only(canvas(item("multiple_choice_question", "Q?", plain, scoring(equal("r", 2)))))
    assert (question.right, question.wrong) == (["&lt;"], ["<b>a</b>"])
    assert only(canvas(gaps("multiple_dropdowns_question").replace("[y], ", ""))).text == "{{a|~b|~c}} [z]"


def test_an_order_keeps_the_labels_at_its_ends():
    ends = "".join(f'<material position="{at}"><mattext>{at}</mattext></material>' for at in ("top", "bottom"))
    listed = labels("r", ABC, attributes='rcardinality="Ordered"').replace("<render_choice>", f"<render_choice>{ends}")
    assert (
        only(canvas(item("ordering_question", "Q.", listed, scoring(equal("r", 2, 1, 3))))).text == "Q.\ntop → bottom"
    )
