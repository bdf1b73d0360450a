"""Importing into a library and a plan, and downloading again."""

from datetime import timedelta

import pytest
from django.utils import timezone

from game.classes import co_teachers
from game.classes.creating import create_class
from game.library import editing
from game.models import ChangeSet, Classroom, Question
from game.worlds.adding import add_world
from tests.admin.pages import fresh
from tests.factories import ClassroomFactory, QuestionFactory, TopicFactory, plan
from tests.files.made_up import command
from tests.library.files import SAMPLES, brief, bring, confirm
from tests.library.pages import LIBRARY, asked_in, edit, plan_of, undo
from tests.questions.quiz import OWN_TOPICS
from tests.visitors import TestVisitor

CARDS = "cat\tA small animal that ignores you on purpose\ndog\tA friend\nowl\tA bird\nbat\tA friend\nant\tAn insect"


def test_the_preview_shows_each_question_with_its_right_answer_and_one_undo_takes_it_all_back(teacher, class_world):
    preview = bring(teacher, class_world, (SAMPLES / "own.xlsx").read_bytes(), "anything.txt")
    assert len(preview.values("data-question")) == 5 and not Question.objects.exists()
    assert preview.texts(".previews li:first-child .right") == ["✓ Bogotá"]
    assert "2.54 ± 0.05 cm" in preview.text
    assert "5 new" in confirm(preview).text
    assert "all of those questions already" in confirm(preview).text
    assert (Question.objects.count(), ChangeSet.objects.count()) == (5, 1)
    undo(teacher)
    assert not OWN_TOPICS.exists() and not Question.objects.exists()
    undo(teacher)
    assert (Question.objects.count(), asked_in(class_world)) == (5, ["Geography", "Maths", "Science"])


@pytest.mark.slow
def test_cards_can_be_swapped_or_made_into_choices(teacher, class_world):
    preview = bring(teacher, class_world, CARDS)
    assert "1 answer is too long to type" in preview.text
    swapped = preview.submit("[data-preview]", swap="True")
    assert swapped.values("data-question")[1] == "A friend" and "too long" not in swapped.text
    assert "Line 4 is worded like line 2" in swapped.text
    both = swapped.submit("[data-preview]", choices="True")
    confirm(both)
    assert brief(Question.objects.get(right=["dog"])) == ("A friend", "choice", "dog", "ant|cat|owl")
    assert all(len(each.wrong) == 3 for each in Question.objects.all())
    again = bring(teacher, class_world, CARDS).submit("[data-preview]", swap="True", choices="True")
    assert "0 new, 0 changed, 5 unchanged" in again.text


@pytest.mark.slow
def test_a_paste_goes_to_a_new_topic_unless_it_is_a_correction(teacher, class_world):
    for text in ("a\tb\nc\td", "e\tf", "a\tb\nc\tx\ng\th"):
        confirm(bring(teacher, class_world, text))
    assert {each.name: each.questions.count() for each in OWN_TOPICS.all()} == {"Questions 1": 3, "Questions 2": 1}
    confirm(bring(teacher, class_world, "y\tz"), topic=" Fractions ")
    assert "at most 60" in confirm(bring(teacher, class_world, "v\tw"), topic="x" * 61).errors
    assert asked_in(class_world) == ["Fractions", "Questions 1", "Questions 2"]


def test_a_repeated_import_updates_what_it_made_and_keeps_what_it_cannot_hold(teacher, class_world):
    sheet = "question,right,wrong\nCapital?,{},Rome\nSpelt right?,cat,kat\nSpelt right?,{},dgo\n"
    confirm(bring(teacher, class_world, sheet.format("Paaris", "dogg"), "a.csv"))
    capital, cat, dogg = Question.objects.all()
    edit(teacher, capital, explanation="On the Seine.")
    preview = bring(teacher, class_world, sheet.format("Paris", "dog").replace("kat", "catt"), "a.csv")
    assert "1 new, 2 changed, 0 unchanged" in preview.text and "Right answers Paaris → Paris" in preview.text
    edit(teacher, cat, wrong="cta")
    again = confirm(preview)
    assert "has changed since the last preview" in again.errors
    confirm(again)
    assert (fresh(capital).right, fresh(capital).explanation) == (["Paris"], "On the Seine.")
    assert (fresh(cat).wrong, fresh(dogg).right, Question.objects.count()) == (["catt"], ["dogg"], 4)


@pytest.mark.slow
def test_a_long_preview_has_pages_and_an_old_encoding_can_be_named(teacher, class_world):
    preview = bring(teacher, class_world, "".join(f"кот {n}\tcat\n" for n in range(101)).encode("cp1251"), "a.txt")
    preview = preview.submit("[data-preview]", encoding="cp1251")
    assert len(preview.values("data-question")) == 100
    assert preview.submit("[data-preview]", page=2).values("data-question") == ["кот 100"]


AWKWARD = [
    "007",
    "TRUE",
    "None",
    "-3",
    "=",
    "=1+1",
    "+44",
    "@x",
    "'-3",
    "25%",
    "1.6e-19",
    "1½",
    "#N/A",
    "5-Mar",
    'a, "b"',
    "two\n  lines",
    "3,145",
    "_x000D_",
]


@pytest.mark.parametrize("ending", ["csv", "xlsx"])
def test_an_export_and_an_import_lose_nothing(teacher, class_world, worlds, ending, tmp_path):
    topic = TopicFactory(world=class_world, name="=Odd", exact_accents=True, exact_capitals=True)
    for answer in AWKWARD:
        QuestionFactory(topic=topic, text=answer, right=[answer], kind="typed", explanation=answer)
    plain = TopicFactory(world=class_world, name="2024", exact_capitals=True)
    QuestionFactory(
        topic=plain,
        right="a",
        wrong=AWKWARD[:5],
        retired=True,
        fixed_letter="c",
        replies="007 => No.\nTRUE => Nor␤this.",
    )
    QuestionFactory(topic=plain, right="-1/2\n3.145\n7", tolerance="0,5", unit="°C", text="א\u200f (b)")
    file = tmp_path / f"all.{ending}"
    file.write_bytes(teacher.get(f"{LIBRARY}download.{ending}?folder={topic.pk}").content)
    assert ending == "xlsx" or b",=" not in file.read_bytes()
    command("import_sheet", "road", "questions", file)
    fields = [
        "topic__name",
        "topic__exact_accents",
        "topic__exact_capitals",
        "replies",
        "fixed_letter",
        "text",
        "kind",
        "right",
        "wrong",
        "tolerance",
        "unit",
        "explanation",
        "retired",
    ]
    copied, original = (Question.objects.filter(topic__owner=each).values_list(*fields) for each in (None, topic.owner))
    assert sorted(copied) == sorted(original) and len(copied) == 20
    command("export_sheet", "road", "questions", file)
    assert "0 new, 0 changed, 20 unchanged" in command("import_sheet", class_world.slug, "questions", file)


def test_a_sheet_with_fewer_columns_leaves_exactness_alone_and_drops_a_unit_that_no_longer_fits(teacher, class_world):
    question = QuestionFactory(
        topic__world=class_world, topic__name="a", topic__exact_accents=True, text="Q", right="5", unit="cm"
    )
    confirm(bring(teacher, class_world, "Q\tfive", "a.txt"))
    assert (fresh(question).kind, fresh(question).unit, fresh(question.topic).exact_accents) == ("typed", "", True)


def test_pasted_text_is_never_taken_for_a_file(teacher, class_world):
    confirm(bring(teacher, class_world, "%PDF Ã©\t日本\n<html>\tЁж"))
    assert sorted(Question.objects.values_list("text", "right")) == [("%PDF Ã©", ["日本"]), ("<html>", ["Ёж"])]


def sheet(topic, *cards):
    return "topic,question,right\n" + "".join(f"{topic},{card.replace('=', ',')}\n" for card in cards)


@pytest.fixture
def by_command(tmp_path):
    def run(world, text):
        (file := tmp_path / "sheet.csv").write_text(text)
        return command("import_sheet", world.slug, "questions", file)

    return run


@pytest.fixture
def second(classroom):
    return ClassroomFactory(teacher=classroom.teacher, name="8C").worlds.get()


@pytest.mark.slow
def test_pasting_each_weeks_questions_is_all_that_a_plan_needs(teacher, worlds):
    classroom = create_class(teacher.account, "7B", worlds["quest"])
    world, maths = classroom.worlds.get(), plan_of(classroom)
    assert maths == {"Times tables and division": "now", "Chance": "now"}
    confirm(bring(teacher, world, sheet("Week 1", "a=b", "c=d")))
    assert plan_of(classroom) == {"Week 1": "now"}
    confirm(bring(teacher, world, sheet("Week 2", "e=f")))
    confirm(bring(teacher, world, sheet("Week 1", "a=b", "c=corrected")))
    assert plan_of(classroom) == {"Week 1": "revisit", "Week 2": "now"}
    assert asked_in(world) == ["Week 1", "Week 2"] and plan_of(None) == maths
    for change_set in ChangeSet.objects.all():
        undo(teacher, change_set)
    assert plan_of(classroom) == maths and not OWN_TOPICS.exists()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arrival", "old", "new"),
    [
        ("now", "revisit", ["now", "now"]),
        ("only", "later", ["now", "now"]),
        ("weekly", "revisit", ["now", "later"]),
        ("revisit", "now", ["revisit", "revisit"]),
        ("later", "now", ["later", "later"]),
    ],
)
def test_the_teacher_chooses_when_they_are_asked(teacher, classroom, class_world, arrival, old, new):
    plan(class_world, "fractions")
    confirm(bring(teacher, class_world, sheet("Unit 10", "a=b") + "Unit 2,c,d"), arrival=arrival)
    assert plan_of(classroom) == {"Fractions": old, "Unit 2": new[0], "Unit 10": new[1]}
    days = list(classroom.plan.exclude(starts_on=None).values_list("starts_on", flat=True))
    assert days == [timezone.localdate() + timedelta(weeks=1)] * (arrival == "weekly")


@pytest.mark.slow
def test_one_import_fills_a_folder_and_several_plans(teacher, classroom, second):
    TopicFactory(owner=teacher.account, folder="Year 8")
    preview = teacher.get(LIBRARY).link("Bring in questions").submit("[data-bring]", text=sheet("Cells", "a=b"))
    strangers = ClassroomFactory()
    assert confirm(preview, classes=strangers.pk).errors and not Question.objects.exists()
    page = confirm(preview, classes=[classroom.pk, second.classroom_id], folder="year  8")
    assert (page.values("data-used-by"), Question.objects.get().topic.folder) == (["8C", classroom.name], "Year 8")
    assert asked_in(second) == ["Cells"]


def test_the_command_fills_the_leads_library_and_makes_that_world_ask(by_command, classroom, class_world, worlds):
    quiet = add_world(classroom, worlds["road"])
    by_command(class_world, sheet("Cells", "a=b"))
    by_command(worlds["road"], sheet("Atoms", "c=d"))
    assert list(OWN_TOPICS.values_list("name", "owner", "shared")) == [
        ("Cells", classroom.teacher_id, False),
        ("Atoms", None, True),
    ]
    everywhere = (class_world, quiet, worlds["road"], worlds["quest"], worlds["town"])
    assert list(map(asked_in, everywhere)) == [["Cells"], [], ["Atoms"], ["Atoms"], []]


def test_the_same_file_for_a_second_class_is_one_topic_and_a_correction_reaches_both(by_command, class_world, second):
    for world in (class_world, second):
        by_command(world, sheet("Cells", "a=b", "c=d"))
    assert "0 new, 1 changed, 1 unchanged" in by_command(second, sheet("Cells", "a=b", "c=e"))
    assert (OWN_TOPICS.count(), asked_in(class_world), asked_in(second)) == (1, ["Cells"], ["Cells"])


def test_an_unrelated_topic_of_the_same_name_is_never_overwritten(by_command, class_world, second):
    by_command(class_world, sheet("Animals", "dog=chien", "cat=chat"))
    assert "will be “Animals (8C)”" in by_command(second, sheet("Animals", "dog=perro", "cat=gata"))
    assert "0 new, 2 changed" in by_command(second, sheet("Animals", "dog=el perro", "cat=el gato"))
    assert {each.name: sorted(each.questions.values_list("right", flat=True)) for each in OWN_TOPICS.all()} == {
        "Animals": [["chat"], ["chien"]],
        "Animals (8C)": [["el gato"], ["el perro"]],
    }


@pytest.mark.slow
def test_a_name_in_another_folder_or_with_another_ending_is_another_topic(teacher, class_world):
    QuestionFactory(topic__world=class_world, topic__name="Verbs (past)", text="to be", right="fus")
    confirm(bring(teacher, class_world, sheet("Verbs", "to be=suis")), folder="Year 7")
    confirm(bring(teacher, class_world, sheet("Verbs", "to be=serai")), folder="Year 8")
    assert sorted(Question.objects.values_list("topic__folder", "right")) == [
        ("", ["fus"]),
        ("Year 7", ["suis"]),
        ("Year 8", ["serai"]),
    ]


def test_so_is_another_ending_with_many_of_the_same_questions(by_command, class_world):
    for name, last in (("Cells (Foundation)", "oxygen"), ("Cells (Higher)", "O2"), ("Cells (Higher)", "O₂")):
        by_command(class_world, sheet(name, "a=b", "c=d", f"gas={last}"))
    by_command(class_world, sheet("Atoms", "a=b"))
    by_command(class_world, sheet("Atoms (Higher)", "a=b", "c=d"))
    assert [*Question.objects.filter(text="gas").values_list("right", flat=True)] == [["oxygen"], ["O₂"]]
    assert OWN_TOPICS.count() == 4


def test_so_is_a_namesake_that_the_plan_has_no_longer(by_command, teacher, class_world, second):
    by_command(class_world, sheet("Unit 1", "cat=chat"))
    plan(second, OWN_TOPICS.get(), "off")
    for answer in ("Katze", "die Katze"):
        by_command(second, sheet("Unit 1", f"cat={answer}"))
    assert [each.right for each in Question.objects.all()] == [["chat"], ["die Katze"]]


def test_a_corrected_colleagues_topic_takes_its_place_in_the_plan(by_command, classroom, class_world):
    by_command(class_world, sheet("Cells", "a=wrong", "c=d", "e=f"))
    co_teachers.hand_over(classroom, successor := ClassroomFactory().teacher)
    assert "will take its place" in by_command(class_world, sheet("Cells", "a=b", "c=d"))
    assert [each.topic.owner for each in classroom.plan.planned()] == [successor]
    co_teachers.hand_over(Classroom.objects.get(pk=classroom.pk), ClassroomFactory().teacher)
    by_command(class_world, sheet("Cells", "g=h"))
    assert asked_in(class_world) == ["Cells", "Cells"]


def test_namesakes_in_a_plan_are_exported_apart_and_import_back_to_themselves(class_world, tmp_path):
    for folder in ("Year 7", "Year 8"):
        QuestionFactory(topic__world=class_world, topic__name="Unit 1", topic__folder=folder, text="Q", right=folder)
    QuestionFactory(topic__world=class_world, topic__state="off")
    assert "Wrote 2 questions" in command("export_sheet", class_world.slug, "questions", file := tmp_path / "all.csv")
    assert "0 new, 0 changed, 2 unchanged" in command("import_sheet", class_world.slug, "questions", file)


def test_an_import_never_edits_a_colleagues_topic(by_command, teacher, classroom, class_world):
    colleague = ClassroomFactory().teacher
    theirs = QuestionFactory(topic__owner=colleague, topic__shared=True, topic__name="Cells", text="a", right="b")
    plan(class_world, theirs.topic)
    by_command(class_world, sheet("Cells", "a=b", "c=d"))
    assert theirs.topic.questions.count() == 1
    assert teacher.get(f"{LIBRARY}import/?topic={theirs.topic_id}").status == 404
    theirs.topic.editors.add(classroom.teacher)
    confirm(teacher.get(theirs.topic.get_absolute_url()).link("Bring in more").submit("[data-bring]", text="e - f"))
    assert theirs.topic.questions.count() == 2


def test_a_co_teachers_import_goes_to_their_own_library_and_the_owners_to_the_leads(classroom, class_world, owner):
    classroom.co_teachers.add(deputy := ClassroomFactory().teacher)
    confirm(bring(TestVisitor(deputy), class_world, "a - b"))
    confirm(bring(owner, class_world, "c - d"))
    assert [each.owner for each in OWN_TOPICS.all()] == [deputy, classroom.teacher]


@pytest.mark.slow
def test_topics_and_libraries_have_limits_whichever_way_questions_arrive(teacher, class_world, monkeypatch):
    for module in ("editing", "import_plan"):
        monkeypatch.setattr(f"game.library.{module}.MOST_QUESTIONS", 2)
    assert "can hold 2 questions" in bring(teacher, class_world, "a\tb\nc\td\ne\tf").errors
    confirm(bring(teacher, class_world, "a\tb\nc\td"))
    added = teacher.get(OWN_TOPICS.get().get_absolute_url()).submit("[data-editor]", text="e", right="f")
    assert "can hold 2 questions" in added.errors and added.form("[data-editor]")[1]["text"] == ["e"]
    monkeypatch.setattr(editing, "MOST_TOPICS_IN_A_LIBRARY", 1)
    assert "A library can hold 1 topics" in confirm(bring(teacher, class_world, "g\th")).errors
    monkeypatch.setattr("game.library.import_plan.MOST_TOPICS", 1)
    assert "One import can have 1" in bring(teacher, class_world, sheet("A", "a=b") + "B,c,d").errors
    assert (Question.objects.count(), OWN_TOPICS.count()) == (2, 1)
