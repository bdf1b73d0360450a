from base64 import b64encode
from xml.etree.ElementTree import fromstring

import pytest

from game.files.grid import SheetError
from game.library.exporting import moodle as exporting
from game.models import Question
from tests.factories import QuestionFactory, TopicFactory
from tests.library.files import brief, bring, confirm, parsed, read
from tests.library.made_up import answer, category, checked, embedded, html, moodle, only, quiz, refusals, with_files
from tests.media.samples import content_of, picture, stored_picture, stored_sound, wav
from tests.play.kinds import WITH_PARTS

pytestmark = pytest.mark.django_db
A_OR_B = answer("<p>a</p>", 100) + answer("b", 0)


def pair(left, right):
    return html("subquestion", left, f"<answer><text>{right}</text></answer>")


def options(tag, *words):
    return "".join(f"<{tag}><text>{word}</text><group>{group}</group></{tag}>" for word, group in words)


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        (moodle("multichoice", "Q?", A_OR_B, answer("c", 50)), ("Q?", "choice", "a", "b|c")),
        (
            moodle(
                "multichoice",
                "Which is?",
                "<single>false</single>",
                answer("a", 70),
                answer("b", 30),
                answer("c", -100),
            ),
            ("Which is?", "several", "a|b", "c"),
        ),
        (moodle("multichoice", "Q?", "<single>0</single>", A_OR_B), ("Q?", "several", "a", "b")),
        (moodle("truefalse", "So.", answer("true", 0), answer("false", 100)), ("So.", "choice", "False", "True")),
        (
            moodle("shortanswer", "Q?", answer("&lt;a&gt; 2\\*3", 100), answer("*", 0)),
            ("Q?", "typed", "&lt;a&gt; 2*3", ""),
        ),
        (
            moodle("matching", "Q?", pair("<p>A</p>", "x"), pair("B", "y &amp;amp; z"), pair("", "w")),
            ("Q?", "match", "A => x|B => y & z", "w"),
        ),
        (moodle("ordering", "Q?", answer("b", 1), answer("a", 2)), ("Q?", "order", "a|b", "")),
        (
            moodle("cloze", r"<p>{1:SA:=a\}#Yes~%100%b~%50%c} {:MCS:x~=y &amp; z#Good} {2:NUMERICAL:=3.1:0.1}</p>"),
            (r"{{a\}|b}} {{y & z|~x}} {{3.1 ± 0.1}}", "gaps", "", ""),
        ),
        (moodle("cloze", "2 + 2 = {1:NM:=4}"), ("2 + 2 =", "number", "4", "")),
        (moodle("cloze", "Even? {1:MULTIRESPONSE:=2~3~=4}"), ("Even?", "several", "2|4", "3")),
        (
            moodle("gapselect", "[[2]] and [[1]]", options("selectoption", ("a", 1), ("b", 1), ("c", 1))),
            ("{{b}} and {{a}}", "gaps", "", "c"),
        ),
        (
            moodle("ddwtos", "[[1]] [[2]]", options("dragbox", ("a", 1), ("b", 2), ("c", 1), ("d", 2))),
            ("{{a|~c}} {{b|~d}}", "gaps", "", ""),
        ),
        (
            moodle(
                "multichoice",
                "<table><tr><th>x</th><td><p>1|2</p></td></tr><tr><td></td><td>3</td></tr></table>Q?",
                A_OR_B,
            ),
            ("| x | 1 2 |\n|  | 3 |\nQ?", "choice", "a", "b"),
        ),
        (moodle("multichoice", "Q?<pre>if x:\n    y</pre>", A_OR_B), ("Q?\nif x:\n    y", "choice", "a", "b")),
    ],
)
def test_each_kind(question, expected):
    assert brief(only(quiz(question))) == expected


def test_numbers_feedback_and_a_fixed_order():
    units = "<units><unit><unit_name>m</unit_name></unit></units><unitgradingtype>1</unitgradingtype>"
    wrong = answer("3", 0, "<tolerance>1</tolerance>" + html("feedback", "Too few."))
    number = only(quiz(moodle("numerical", "Q?", answer("5", 100, "<tolerance>0.5</tolerance>"), wrong, units)))
    assert (number.tolerance, number.unit, number.asks_unit, number.replies) == (
        "0.5",
        "m",
        True,
        ["3 ± 1 => Too few."],
    )
    fixed = moodle("multichoice", "Q?", "<shuffleanswers>0</shuffleanswers>", answer("c", 0), A_OR_B)
    assert only(quiz(fixed)).fixed_letter == "b"


def test_categories_become_topics_and_what_cannot_be_asked_is_named():
    choice = moodle("multichoice", "Q?", A_OR_B)
    others = (moodle(kind, "Say.") for kind in ("essay", "calculated", "ddmarker"))
    reading = with_files(quiz(category("$course$/top/Bio/Cells"), choice, category("top/" + "x" * 99), choice, *others))
    assert [each.topic for each in reading.found] == ["Cells", "x" * 30 + "…" + "x" * 29]
    assert list(map(str, reading.unsupported)) == [
        "Question 3 (“Its name”): It is an essay question.",
        "Question 4 (“Its name”): It is a calculated question.",
        "Question 5 (“Its name”): Its kind is “ddmarker”.",
    ]


def test_each_text_gets_its_own_file_though_they_share_a_name():
    def image(colour, alt=""):
        return f'<img src="@@PLUGINFILE@@/my%20cell%20(1).png?time=1" alt="{alt}">', embedded(
            "my cell (1).png", picture(colour)
        )

    (asked, file), (choice, its_file) = image("red", "A cell"), image("blue", "my cell (1).png")
    sound = '<audio controls><source src="@@PLUGINFILE@@/a.wav">@@PLUGINFILE@@/a.wav</audio>'
    inline = f'<img src="data:image/png;base64,{b64encode(picture("green")).decode()}">'
    parts = answer(choice, 100, its_file), answer("b", 0), html("generalfeedback", inline)
    question = only(
        quiz(moodle("multichoice", f"<p>Q?</p>{asked}{sound}", *parts, files=file + embedded("a.wav", wav())))
    )
    assert (question.text, question.picture, question.picture_description) == ("Q?", stored_picture(), "A cell")
    assert (question.right, question.sound) == ([f"![]({stored_picture('blue')})"], stored_sound())
    assert question.explanation == f"![]({stored_picture('green')})"


@pytest.mark.parametrize(
    ("text", "files", "cause"),
    [
        ('<img src="https://example.org/a.png">', "", "“https://example.org/a.png” is missing: it is only a link"),
        ('<img src="@@PLUGINFILE@@/a.png">', "", "“a.png” is missing"),
        ('<img src="@@PLUGINFILE@@/a.svg">', embedded("a.svg", b"<svg>" * 20), "“a.svg” cannot be used. It is an SVG"),
        ('<video src="a.mp4"></video>', "", "video"),
        (r"\(x = {1:NM:=3}\) and {1:SA:=b}", "", "inside a formula"),
    ],
)
def test_a_question_that_lacks_something_is_left_out(text, files, cause):
    assert cause in refusals(quiz(moodle("cloze", text + " {1:SA:=a}", files=files)))


@pytest.mark.slow
def test_the_preview_can_import_it_without_its_picture(teacher, class_world):
    data = quiz(moodle("matching", 'Q? <img src="http://example.org/a.png">', pair("A", "x"), pair("B", "y")))
    preview = bring(teacher, class_world, data, "bank.xml")
    assert preview.values("data-format") == ["moodle"] and "No question is ready" in confirm(preview).errors
    confirm(preview, **{preview.one("[name^=without]")["name"]: "yes"})
    assert list(Question.objects.values_list("text", "kind", "files")) == [("Q?", "match", "")]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (quiz(moodle("essay", "x"))[:-20], "damaged or cut short, at line 2"),
        ('<!DOCTYPE quiz [<!ENTITY a "b">]><quiz><question type="x">&a;</question></quiz>', "declares entities"),
        (quiz(moodle("essay", "x", "<a>" * 5000 + "</a>" * 5000)), "nested too deeply"),
    ],
    ids=["cut", "entities", "deep"],
)
def test_a_file_that_cannot_be_read(data, cause):
    with pytest.raises(SheetError, match=cause):
        with_files(data)


def test_a_chatbots_reply_and_other_encodings_are_read():
    data = quiz(moodle("multichoice", "Où ?", A_OR_B))
    forms = [f"Here it is:\n```xml\n{data}\n```\nEnjoy!", "\n " + data, data.encode("utf-16"), data.encode("utf-8-sig")]
    assert {only(each).text for each in forms} == {"Où ?"}


def test_gift_matches_and_has_embedded_answers():
    match, gaps = parsed("Q? {=cat -> chat =a -> b -> c = -> chien}\n\n::t::A {1:SA:=b} and {1:MC:=c~d}.")
    assert (match.right, match.wrong, gaps.text) == (["cat => chat", "a => b -> c"], ["chien"], "A {{b}} and {{c|~d}}.")


def test_an_export_is_read_again_as_it_was():
    topic = TopicFactory(name="A / B", folder="Year 7", exact_capitals=True)
    written = [
        *({"kind": kind, "right": [], **fields} for kind, (fields, _right, _wrong) in WITH_PARTS.items()),
        {"text": "A {{b}} and {{c}}.", "right": [], "wrong": ["<d>"]},
        {"text": r"{{=a\}#|~%b\|~}} {{3 ± 0.5}}", "right": []},
        {"text": "Is 1 < 2 & \\(x^2\\)?\n| a | b |\n| c | d |", "wrong": ["no", "x"], "fixed_letter": "b"},
        {"text": "Type.", "right": ["2*3"], "replies": ["7 => No."], "explanation": "Two\nlines"},
        {"text": "Far?", "right": ["2.5"], "tolerance": "0.1", "unit": "m", "asks_unit": True},
        {"picture": stored_picture(), "picture_description": 'A "cell"', "sound": stored_sound()},
        {"right": [f"![round]({stored_picture('blue')})"], "wrong": ["none"]},
    ]
    questions = [QuestionFactory(topic=topic, **each) for each in written]
    QuestionFactory(topic=topic, retired=True)
    reading = with_files(exporting.write([topic]))
    names = [each.name for each in Question._meta.fields if each.name not in ("id", "topic")]
    for copy, question in zip(checked(reading), questions, strict=True):
        assert {name: getattr(copy, name) for name in names} == {name: getattr(question, name) for name in names}
    assert {each.topic for each in reading.found} == {"A / B"}
    assert {"exact_capitals": True} in [each.settings for each in reading.found]


def test_an_export_has_only_marks_that_moodle_takes_and_draws_the_letters():
    topic = TopicFactory()
    for count in (3, 11):
        QuestionFactory(topic=topic, kind="several", right=list("abcdefghijk")[:count], wrong=["z"])
    QuestionFactory(topic=topic, picture=stored_picture(), picture_letters="50,50")
    three, eleven, lettered = fromstring(exporting.write([topic]))[1:]
    assert [each.get("fraction") for each in three.iter("answer")] == ["33.33333"] * 3 + ["-100"]
    assert [each.get("fraction") for each in eleven.iter("answer")] == ["10"] * 9 + ["5", "5", "-100"]
    assert lettered.findtext(".//file") not in ("", b64encode(content_of(stored_picture())).decode())


def test_gift_orders_and_notes_a_wildcard_in_a_gap():
    reading = read("::a::Count.{>3 ALL VERTICAL\none\ntwo\nthree\n}\n\nIt is {1:SA:=Rom*} or {1:SA:=a}.")
    assert (checked(reading)[0].kind, checked(reading)[0].right) == ("order", ["one", "two", "three"])
    assert reading.notes == ["Line 7: * is not a wildcard here, so pupils must type it."]
