"""Files that are easy to misread, brought in by the command and then answered as a pupil would."""

import pytest
from django.core.management import CommandError

from game.dice import QuickDice
from game.models import Question
from game.questions.kinds import mark, shuffled
from tests.files.made_up import command, workbook
from tests.library.files import SAMPLES, brief, briefs, parsed, read


@pytest.fixture
def bring(worlds):
    def imported(name, *flags):
        printed = command("import_sheet", "road", "questions", SAMPLES / "misread" / name, *flags)
        return printed, list(Question.objects.all())

    return imported


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "answers"),
    [
        ("grouped-fraction.csv", ["2431/10,000"]),
        ("markup-in-typed-key.gift", ["indian ocean"]),
        ("other-digits-in-fraction.txt", ["٣/٤"]),
        ("powers.txt", ["x² + 3x", "H2O", "y^2"]),
        ("sign-in-the-key.txt", ["20", "4.50", "12"]),
        ("alternatives.txt", ["big", "to take"]),
        ("end-punctuation.txt", ["Cómo estás?", "merci"]),
        ("optional-marks.txt", ["елка", "молоко", "كتاب"]),
        ("own-separator.txt", ["a small hunter", "a tall wader", "a small rodent"]),
        ("dash-cards-with-commas.txt", ["small, fierce hunter", "tall, grey wader", "small, brown rodent"]),
        ("comma-cards-two-lines.txt", ["land at a river mouth", "a bend in a river", "where a river starts"]),
        ("anki-header.txt", ["H2O", "sodium chloride"]),
        ("anki-html.txt", ["H2O", "sodium chloride", "iron oxide"]),
        ("anki-false-quote-error.txt", ['a star; "ours", the nearest;', "a satellite"]),
        ("quizizz-instruction-row.xlsx", ["Mars", "pacific"]),
        ("single-dollar-maths.txt", ["3/4", "5", "3"]),
        ("letter-then-text.txt", ["C"]),
    ],
)
def test_a_pupil_who_is_right_is_marked_right(bring, name, answers):
    _printed, questions = bring(name)
    assert [mark(each.asked(each.topic), said) for each, said in zip(questions, answers, strict=True)] == [True] * len(
        answers
    )
    assert all("\n" not in each.right for each in questions), "one right answer each"


def test_an_explanation_stays_with_its_question_and_a_preamble_is_named(bring):
    printed, questions = bring("explanation-lines.txt")
    assert [(each.text, each.explanation) for each in questions] == [
        ("Which of these is a gas?", "Neon is a gas, and iron is a metal."),
        ("Which of these is a metal?", ""),
    ]
    assert "Not used: Line 1: “Here is a short quiz for your class:”" in printed


def test_two_choices_to_a_line(bring):
    assert list(map(brief, bring("two-choices-a-line.txt")[1])) == [
        ("Which of these is a metal?", "choice", "Iron", "Neon|Salt|Sand")
    ]


def test_choices_that_name_letters_keep_their_order(bring):
    printed, questions = bring("choices-naming-letters.txt")
    assert printed.count("will keep their order") == 3
    assert shuffled(questions[1].asked(questions[1].topic), QuickDice("")).lettered() == dict(
        zip("abcd", ["Neon", "Salt", "Helium", "Both (a) and (c)"], strict=True)
    )


@pytest.mark.parametrize(
    "data",
    [
        "Q?\nA. x\nB. y\nC. z\nD. A and C\nANSWER: B",
        "Q? {~x =y ~z ~A and C}",
        "Question,Option 1,Option 2,Option 3,Option 4,Correct\nQ?,x,y,z,A and C,2",
        "question,right,wrong,wrong,wrong,fixed letter\nQ?,y,x,z,A and C,B",
    ],
)
def test_every_format_remembers_where_the_right_choice_stood(data):
    (question,) = parsed(data)
    assert (question.fixed_letter, question.wrong) == ("b", ["x", "z", "A and C"])


@pytest.mark.parametrize(
    ("name", "cause"),
    [("questions-with-no-answers.txt", "Line 3: It has no answer"), ("../moodle-mixed.gift", "essay")],
)
def test_the_command_is_all_or_nothing(bring, worlds, name, cause):
    with pytest.raises(CommandError, match=cause):
        bring(name)
    assert not Question.objects.exists()


def test_the_command_can_be_told_the_format(bring):
    assert bring("anki-html.txt", "--format", "cards")[1][0].right == ["H<sub>2</sub>O"]


def test_a_wrong_answer_never_gets_the_praise_for_a_right_one(bring):
    printed, (prime, moon) = bring("praise-as-explanation.gift")
    said = [prime.strategy.feedback(prime.asked(prime.topic), each) for each in ("8", "9", "")]
    assert said == ["No: 8 is 2 times 4.", "No: 9 is 3 times 3.", ""]
    assert moon.strategy.feedback(moon.asked(moon.topic), "True") == "It orbits the Earth, so it is a moon."
    assert "Not used: Line 1: “Well done, that is right!”" in printed


@pytest.mark.parametrize(
    ("gift", "replies", "explanation"),
    [
        ("Q {=a#Yes ~b#No ~c ####In general.}", "b => No", "In general."),
        ("Q {=cat =%0%kat#With a c. =%0%*#Think of a pet.}", "kat => With a c.", "Think of a pet."),
        ("Q {#=10:0#Yes =%50%10:2#Close}", "10 ± 2 => Close", ""),
        ("Q {TRUE##Well done}", "", ""),
    ],
)
def test_gift_feedback(gift, replies, explanation):
    (question,) = parsed(gift)
    assert ("\n".join(question.replies), question.explanation) == (replies, explanation)


@pytest.mark.parametrize(
    ("gift", "text", "right"),
    [
        ("<p>Who wrote <i>Emma</i>?</p> {=Jane&nbsp;Austen}", "Who wrote Emma?", "Jane Austen"),
        ("[plain]What does <b>x</b> do? {=<b>}", "What does <b>x</b> do?", "<b>"),
        ("[html]Which tag? {=<br>}", "Which tag?", "<br>"),
        ("[html]Name the word in bold: I <b>ran</b>. {=verb}", "Name the word in bold: I **ran**.", "verb"),
        ('[html]I <span style\\="text-decoration: underline;">ran </span>far {=v}', "I _ran_ far", "v"),
        ("[html]<ol><li><p>Mix</p></li><li>Bake</li></ol>Step 2? {=Bake}", "1. Mix\n2. Bake\nStep 2?", "Bake"),
        ('[html]<ol type\\="A" start\\="3"><li>x<ul><li>y</li></ul></li><li>z</li></ol>{=z}', "C. x\n• y\nD. z", "z"),
        ("[markdown]Which is **not** 2*3*4? {=25}", "Which is not 2*3*4?", "25"),
        ("Which letter follows e? {f}\n\nQ {T}", "Which letter follows e?", "f"),
    ],
)
def test_gift_markup(gift, text, right):
    assert briefs(gift)[0][::2] == (text, right)


def test_gift_categories_that_end_alike_stay_apart():
    paths = ["Unit 1/Cells", "Unit 2/Cells", "A/B/Rocks", "C/B/Rocks", "Year 7/Forces", "Unit 3/Quiz"]
    found = read("".join(f"$CATEGORY: $course$/top/{path}\nQ {{T}}\n" for path in paths)).found
    assert [each.topic.replace(" / ", "/") for each in found] == [*paths[:4], "Forces", "Unit 3/Quiz"]


@pytest.mark.parametrize(
    "data",
    [
        "Q? {~%50%a ~%50%b ~c}",
        "Pick two. {=a =b ~c}",
        "Select all that apply.\nA. x\nB. y\nC. z\nAnswer: A, C",
        "Q?\n- [x] a\n- [x] b\n- [ ] c",
        'Question,Question Type,Option 1,Option 2,Option 3,Correct Answer\nQ?,Checkbox,x,y,z,"1,2"',
    ],
)
def test_a_question_that_needs_several_answers_wants_them_all_ticked(data):
    assert [(each.kind, len(each.right), len(each.wrong)) for each in parsed(data)] == [("several", 2, 1)]


@pytest.mark.parametrize("heading", ["Correction", "Correct feedback", "Rights", "Wrong answer explanation"])
def test_a_heading_that_only_begins_like_an_answers_holds_none(heading):
    data = workbook(Sheet=[["Question", "Answer", heading], ["Q?", "a", "b"]])
    assert briefs(data) == [("Q?", "typed", "a", "")] and heading in read(data).notes[0]


@pytest.mark.parametrize(
    ("first", "is_card"),
    [("front\tback", True), ("anglais\tEnglish", True), ("Front\tBack", False), ("French\tEnglish", False)],
)
def test_a_first_line_is_a_card_or_is_named_as_the_headings(first, is_card):
    reading = read(f"{first}\nup\tdown")
    assert (len(reading.found), len(reading.unused)) == ((2, 0) if is_card else (1, 1))


def test_anki_gives_decks_gaps_and_causes():
    notes = [
        'Basic;Lang::French;"two\nlines";a;tag',
        "Cloze;Art;{{c1::Paris}} is in France;More.;",
        "Cloze;Art;{{c1::a}} {{c2::b}};;",
        "Basic;Art;[sound:a.mp3];b;",
        "Basic;Art;alone;;",
    ]
    reading = read(
        "#separator:Semicolon\n#html:false\n#notetype column:1\n#deck column:2\n#tags column:5\n" + "\n".join(notes)
    )
    assert [(each.topic, each.values["text"], each.values["right"]) for each in reading.found] == [
        ("French", "two\nlines", ["a"]),
        ("Art", "_____ is in France", ["Paris"]),
        ("Art", "{{a}} {{b}}", []),
        ("Art", "![](a.mp3)", ["b"]),
    ]
    assert [[each.place.number for each in side] for side in (reading.unsupported, reading.mistakes)] == [[], [11]]


def test_cards_about_html_are_not_ankis():
    assert briefs("bold\t<b>text</b>\nbreak\t<br>") == [
        ("bold", "typed", "<b>text</b>", ""),
        ("break", "typed", "<br>", ""),
    ]


@pytest.mark.parametrize(
    "text", ["1. Capital?\na. Rome\nc. Paris\nb. Oslo\nAnswer: C", "1. Ice is very hot.\tTrue / False"]
)
def test_what_could_give_a_wrong_key_is_refused(text):
    reading = read(text)
    assert not reading.found and reading.mistakes


def test_a_key_goes_by_number_when_the_questions_are_out_of_order():
    text = "".join(f"{n}. Is it {n}?\na) yes\nb) no\n" for n in (1, 3, 2, 4)) + "\nAnswers\n1. a\n2. a\n3. b\n4. b"
    assert [each.values["right"] for each in read(text).found] == [["yes"], ["no"], ["yes"], ["no"]]


@pytest.mark.parametrize(
    ("sheet", "right"),
    [
        ("right 10,right 2,right 1,question,kind\nc,b,a,Q?,order", ["a", "b", "c"]),
        ("question,answer 2,answer 1,correct\nQ?,b,a,1", ["a"]),
    ],
)
def test_numbered_columns_go_by_their_numbers_wherever_they_stand(sheet, right):
    assert [each.values["right"] for each in read(sheet).found] == [right]
