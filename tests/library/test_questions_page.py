"""The Questions page: importing, switching, downloading and sending."""

import pytest

from game.models import ChangeSet, Question, Topic
from game.models.question import packed
from game.worlds import changes
from tests.admin.pages import edit, fresh, undo
from tests.factories import ClassroomFactory, QuestionFactory, TopicFactory
from tests.files.made_up import command
from tests.library.files import SAMPLES, brief, bring, confirm
from tests.questions.quiz import OWN_TOPICS
from tests.visitors import IN_PAGE

CARDS = "cat\tA small animal that ignores you on purpose\ndog\tA friend\nowl\tA bird\nbat\tA friend\nant\tAn insect"


@pytest.fixture
def page(teacher, classroom):
    return lambda: teacher.get(f"/teach/classes/{classroom.pk}/").link("Questions")


def on(world):
    return sorted(world.topics.filter(retired=False).values_list("name", flat=True))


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
    assert (Question.objects.count(), on(class_world)) == (5, ["Geography", "Maths", "Science"])


@pytest.mark.slow
def test_ask_only_these_is_part_of_the_same_undo(teacher, class_world, page):
    page().submit("[data-topics]", **{"on-times": "yes"})
    TopicFactory(world=class_world, name="Tudors", retired=True)
    preview = bring(teacher, class_world, "a\tb", "tudors (2).txt")
    assert "It switches off: Times tables and division . It switches on: Tudors" in preview.text
    confirm(preview, only_these="on")
    assert on(class_world) == ["Tudors"]
    undo(teacher)
    assert on(class_world) == ["Times tables and division"]


def test_cards_can_be_swapped_or_made_into_choices(teacher, class_world):
    preview = bring(teacher, class_world, CARDS)
    assert "1 answer is too long to type" in preview.text
    swapped = preview.submit("[data-preview]", swap="True")
    assert swapped.values("data-question")[1] == "A friend" and "too long" not in swapped.text
    assert "Line 4 is worded like line 2" in swapped.text
    both = swapped.submit("[data-preview]", choices="True")
    confirm(both)
    assert brief(Question.objects.get(right="dog")) == ("A friend", "choice", "dog", "ant|cat|owl")
    assert all(len(each.wrong.split("\n")) == 3 for each in Question.objects.all())
    again = bring(teacher, class_world, CARDS).submit("[data-preview]", swap="True", choices="True")
    assert "0 new, 0 changed, 5 unchanged" in again.text


@pytest.mark.slow
def test_a_paste_goes_to_a_new_topic_unless_it_is_a_correction(teacher, class_world):
    for text in ("a\tb\nc\td", "e\tf", "a\tb\nc\tx\ng\th"):
        confirm(bring(teacher, class_world, text))
    assert {each.name: each.questions.count() for each in OWN_TOPICS.all()} == {"Questions 1": 3, "Questions 2": 1}
    confirm(bring(teacher, class_world, "y\tz"), topic=" Fractions ")
    assert "at most 60" in confirm(bring(teacher, class_world, "v\tw"), topic="x" * 61).errors
    assert on(class_world) == ["Fractions", "Questions 1", "Questions 2"]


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
    assert (fresh(capital).right, fresh(capital).explanation) == ("Paris", "On the Seine.")
    assert (fresh(cat).wrong, fresh(dogg).right, Question.objects.count()) == ("catt", "dogg", 4)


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
def test_an_export_and_an_import_lose_nothing(teacher, class_world, worlds, page, ending, tmp_path):
    topic = TopicFactory(world=class_world, name="=Odd", exact_accents=True, exact_capitals=True)
    for answer in AWKWARD:
        QuestionFactory(topic=topic, text=answer, right=packed([answer]), kind="typed", explanation=answer)
    plain = TopicFactory(world=class_world, name="2024", exact_capitals=True)
    QuestionFactory(
        topic=plain,
        right="a",
        wrong=packed(AWKWARD[:5]),
        retired=True,
        fixed_letter="c",
        replies="007 => No.\nTRUE => Nor␤this.",
    )
    QuestionFactory(topic=plain, right="-1/2\n3.145\n7", tolerance="0,5", unit="°C", text="א\u200f (b)")
    file = tmp_path / f"all.{ending}"
    file.write_bytes(teacher.get(f"{page().url}download.{ending}").content)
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
    assert list(worlds["road"].questions.values_list(*fields)) == list(class_world.questions.values_list(*fields))
    command("export_sheet", "road", "questions", file)
    assert "0 new, 0 changed, 20 unchanged" in command("import_sheet", class_world.slug, "questions", file)


def test_a_world_has_limits_whichever_way_questions_arrive(teacher, class_world, monkeypatch):
    monkeypatch.setitem(changes.MOST_ROWS, Question, 2)
    assert "can hold 2 questions" in bring(teacher, class_world, "a\tb\nc\td\ne\tf").errors
    confirm(bring(teacher, class_world, "a\tb\nc\td"))
    added = teacher.get("/admin/game/question/add/").submit(topic_name="More", text="e", right="f")
    assert "can hold 2 questions" in added.text and (Question.objects.count(), OWN_TOPICS.count()) == (2, 1)


def test_each_generated_topic_is_a_tick_on_the_class_page_and_an_old_tab_undoes_nothing(
    teacher, classroom, class_world, page
):
    old = teacher.get(f"/teach/classes/{classroom.pk}/")
    assert len(old.all("[data-topics] [type=checkbox]")) == 7
    TopicFactory(world=class_world, name="Fractions")
    assert old.submit("[data-topics]", **{"on-times": "yes"}).url == old.url
    old.submit("[data-topics]", **{"on-fractions": "yes"})
    assert on(class_world) == ["Fractions", "Fractions", "Times tables and division"]
    own = class_world.topics.get(generator="")
    page().submit(
        "[data-topics]",
        **{"on-times": None, "levels-chance": "2-3", "levels-adding": "3-9", f"exact_accents-{own.pk}": "yes"},
    )
    assert on(class_world) == ["Fractions", "Fractions"] and fresh(own).exact_accents and not fresh(own).exact_capitals
    assert list(class_world.topics.filter(lowest_level__gt=1).values_list("generator", "highest_level")) == [
        ("chance", 3)
    ]


def test_a_tick_that_saves_itself_changes_only_itself(class_world, page):
    old, headers = page(), IN_PAGE | {"HX-Trigger-Name": "on-times"}
    assert "Switched on" in old.submit("[data-topics]", headers=headers, **{"on-times": "yes", "on-chance": "yes"}).text
    assert on(class_world) == ["Times tables and division"]
    assert "Switched off" in old.submit("[data-topics]", headers=headers).text
    assert on(class_world) == []


def test_a_topic_is_sent_and_sent_again_after_any_correction(teacher, classroom, class_world, page):
    other, strangers = ClassroomFactory(teacher=classroom.teacher).worlds.get(), ClassroomFactory().worlds.get()
    confirm(bring(teacher, class_world, "Captial?\tParis\nRiver?\tSeine\nDull?\tyes", "France.txt"))
    form = page().link("Send to other classes")
    assert [each["value"] for each in form.all("[name=worlds]")] == [other.slug]
    assert form.submit(worlds=strangers.slug).errors and not strangers.topics.exists()
    form.submit(worlds=other.slug)
    copies = list(other.questions.all())
    QuestionFactory(topic=other.topics.get(), text="Their own")
    typo, _river, dull = class_world.questions.all()
    edit(teacher, typo, text="Capital?", right="Paris\nParee")
    edit(teacher, class_world.topics.get(), name="La France", exact_capitals="on")
    teacher.get(f"/admin/game/question/{dull.pk}/delete/").submit()
    assert "1 changed, 1 unchanged, 1 deleted" in page().link("Send to other classes").submit().text
    assert [each.text for each in other.questions.all()] == ["Capital?", "River?", "Their own"]
    assert fresh(copies[0]).right == "Paris\nParee" and other.topics.get().exact_capitals
    assert "up to date already" in page().link("Send to other classes").submit().text
    undo(teacher)
    assert [each.text for each in other.questions.all()] == ["Captial?", "River?", "Dull?", "Their own"]


def test_a_copy_of_a_world_has_its_questions(teacher, classroom, class_world, page):
    confirm(bring(teacher, class_world, (SAMPLES / "own.csv").read_bytes(), "own.csv"))
    page().submit("[data-topics]", **{"on-times": "yes", "levels-times": "2-3"})
    teacher.post(f"/teach/classes/{classroom.pk}/worlds/", {"source": class_world.slug, "ticket": "one"})
    copy = classroom.worlds.last()
    assert list(map(brief, copy.questions.all())) == list(map(brief, class_world.questions.all()))
    assert copy != class_world and {each.topic.world for each in copy.questions.all()} == {copy}
    assert copy.topics.get(generator="times").source().levels == (2, 3)


def test_a_sheet_with_fewer_columns_leaves_exactness_alone_and_drops_a_unit_that_no_longer_fits(teacher, class_world):
    question = QuestionFactory(
        topic__world=class_world, topic__name="a", topic__exact_accents=True, text="Q", right="5", unit="cm"
    )
    confirm(bring(teacher, class_world, "Q\tfive", "a.txt"))
    assert (fresh(question).kind, fresh(question).unit, fresh(question.topic).exact_accents) == ("typed", "", True)


def test_a_deletion_that_was_undone_is_not_sent(teacher, classroom, class_world, page):
    other = ClassroomFactory(teacher=classroom.teacher).worlds.get()
    confirm(bring(teacher, class_world, "a\tb\nc\td"))
    page().link("Send to other classes").submit(worlds=other.slug)
    moved = class_world.questions.first()
    teacher.get(f"/admin/game/question/{moved.pk}/delete/").submit()
    undo(teacher)
    edit(teacher, moved, topic_name="Elsewhere")
    page().link("Send to other classes").submit()
    assert other.questions.count() == 2


def test_another_teachers_rows_cannot_be_reached_through_ones_own_world(teacher, class_world, page):
    theirs = QuestionFactory(topic__world=ClassroomFactory().worlds.get())
    for below in (f"{theirs.pk}/try/", f"topics/{theirs.topic_id}/send/"):
        assert teacher.get(page().url + below).status == 404
    page().submit("[data-topics]", **{f"was-on-{theirs.topic_id}": "yes"})
    assert not fresh(theirs.topic).retired


@pytest.mark.parametrize("headers", [None, IN_PAGE | {"HX-Trigger-Name": "on-times"}])
def test_a_tick_that_cannot_be_saved_says_why(class_world, page, monkeypatch, headers):
    monkeypatch.setitem(changes.MOST_ROWS, Topic, 0)
    answer = page().submit("[data-topics]", headers=headers, **{"on-times": "yes"})
    assert "can hold 0 topics" in answer.texts(".note.error")[0] and on(class_world) == []


def test_pasted_text_is_never_taken_for_a_file(teacher, class_world):
    confirm(bring(teacher, class_world, "%PDF Ã©\t日本\n<html>\tЁж"))
    assert sorted(Question.objects.values_list("text", "right")) == [("%PDF Ã©", "日本"), ("<html>", "Ёж")]
