"""Questions in the admin."""

import json

import pytest

from game.models import Answer, ChangeSet, Question
from tests.admin.pages import address, bulk, edit, errors_by_field, fresh, undo
from tests.factories import ClassroomFactory, QuestionFactory
from tests.files.made_up import command
from tests.library.files import brief, bring, confirm
from tests.questions.quiz import OWN_TOPICS


@pytest.fixture
def question(class_world):
    return QuestionFactory(topic__world=class_world, topic__name="Cities", text="Capital?", right="Bogotá")


def test_adding_several_in_a_row_takes_only_typing_them(teacher, class_world):
    page = teacher.get(f"/teach/worlds/{class_world.slug}/questions/").link("Write questions")
    page = page.submit(_addanother="", topic_name="Mixed", text="Two\r\nlines", right="a\r\nb", wrong="c\r\n\r\n")
    assert page.one("[autofocus]")["name"] == "text"
    page = page.submit(_addanother="", text="Sum?", right="0.5").submit(_addanother="", text="Code?", right="007")
    assert list(map(brief, class_world.topics.get().questions.all())) == [
        ("Two\nlines", "choice", "a|b", "c"),
        ("Sum?", "number", "0.5", ""),
        ("Code?", "typed", "007", ""),
    ]
    assert "has this question already" in page.submit(text="Code? ", right="007").errors
    assert errors_by_field(page.submit(text="Q", right="3,145")) == {"right"}
    assert errors_by_field(page.submit(text="Q", right="a", world=ClassroomFactory().worlds.get().pk)) == {"world"}


def test_an_edit_saves_only_what_changed_and_the_kind_follows_the_answers(teacher, question):
    old = teacher.get(address(question))
    edit(teacher, question, explanation="High up.\r\nVery.")
    old.submit(wrong="Lima")
    assert (fresh(question).kind, fresh(question).explanation) == ("choice", "High up.\nVery.")
    assert "Somebody changed this" in old.submit(wrong="Cali").errors
    assert "Nothing needed changing" in edit(teacher, question).text
    undo(teacher)
    assert brief(fresh(question)) == ("Capital?", "typed", "Bogotá", "")


def test_moving_to_a_new_topic_is_one_undo(teacher, question):
    edit(teacher, question, topic_name="Capitals")
    assert fresh(question).topic.name == "Capitals"
    assert "topic Cities → Capitals" in teacher.get(address(ChangeSet.objects.get())).text
    undo(teacher)
    assert fresh(question).topic.name == "Cities"


def test_search_and_the_filter_by_topic(teacher, class_world, question):
    other = QuestionFactory(topic__world=class_world)
    QuestionFactory(topic__name="Somebody else’s")
    listed = "#result_list .field-question"
    assert teacher.get("/admin/game/question/?q=Bogot%C3%A1").texts(listed) == ["Capital?"]
    page = teacher.get(f"/admin/game/question/?topic={other.topic_id}")
    assert page.texts(listed) == [other.text] and "Somebody else" not in page.text


def test_try_it_marks_as_the_game_does_and_stores_nothing(teacher, question):
    page = edit(teacher, question, _try="")
    assert page.values("data-question") == ["Capital?"] and "Bogot" not in page.html

    def verdict(query):
        return teacher.get(f"{page.url}?{query}").values("data-verdict")

    assert [verdict(f"choice=answer&answer={each}") for each in ("bogota", "Lima", "")] == [["right"], ["wrong"], []]
    edit(teacher, question, wrong="Lima\nCali")
    for button in teacher.get(f"{page.url}?order=1").all("[data-answer]"):
        assert verdict(f"order=1&choice={button['value']}") == [
            "right" if button["data-answer"] == "Bogotá" else "wrong"
        ]
    assert not Answer.objects.exists()


def test_editing_or_deleting_keeps_the_answers_and_an_undo_finds_them_again(teacher, pupil, class_world, question):
    type(class_world).objects.update(question_every=1, ambush_chance=0)
    pupil.start(class_world).choose("north").choose("answer", answer="Lima")
    edit(teacher, question, text="Changed?")
    teacher.get(address(question.topic, "delete")).submit()
    assert not Question.objects.exists() and not OWN_TOPICS.exists()
    assert list(Answer.objects.values_list("topic", "text", "given")) == [("Cities", "Capital?", "Lima")]
    undo(teacher)
    assert list(Answer.objects.memory().waiting) == [str(Question.objects.get().pk)]


def test_undoing_an_import_keeps_an_edited_question_with_its_topic(teacher, class_world):
    confirm(bring(teacher, class_world, "a\tb\nc\td"))
    imported, kept = ChangeSet.objects.get(), Question.objects.first()
    edit(teacher, kept, right="e")
    assert "still has questions" in undo(teacher, imported).text
    assert list(Question.objects.all()) == [kept] and not OWN_TOPICS.get().retired


def test_switching_a_topic_does_not_stop_its_import_being_undone(teacher, class_world):
    confirm(bring(teacher, class_world, "a\tb"))
    imported = ChangeSet.objects.get()
    edit(teacher, OWN_TOPICS.get(), retired="on")
    undo(teacher, imported)
    assert not OWN_TOPICS.exists()


def test_an_undo_makes_no_orphan_and_no_twin(teacher, question):
    edit(teacher, question, right="Lima")
    corrected = ChangeSet.objects.get()
    QuestionFactory(topic=question.topic, text="Capital?", right="Bogotá")
    assert "has the old question again" in undo(teacher, corrected).text
    bulk(teacher, "delete_selected", [question], post="yes")
    deleted = ChangeSet.objects.first()
    bulk(teacher, "delete_selected", [question.topic], post="yes")
    assert "its topic has been deleted" in undo(teacher, deleted).text
    assert not Question.objects.exists()


def test_simulate_takes_an_accuracy(class_world, question):
    def simulated(world, accuracy):
        arguments = ["--role", "knight", "--runs", 6, "--accuracy", accuracy, "--json"]
        return json.loads(command("simulate", world, *arguments))[0]

    none, every = simulated(class_world.slug, 0), simulated(class_world.slug, 100)
    assert every["mean_score"] > none["mean_score"] + 60 and every["mean_questions"] > 30 and every["won"] == 0
    assert simulated("adventure", 100)["mean_questions"] == 0


@pytest.mark.slow
def test_the_balance_preview_takes_an_accuracy(teacher, class_world, question, small_previews):
    def score(accuracy):
        page = edit(
            teacher, class_world, _preview="", accuracy=accuracy, step_limit=10, question_every=1, question_score=50
        )
        assert page.values("data-accuracy") == [accuracy.rstrip("%")]
        return int(page.texts(".study-columns tbody tr:first-child td")[-1])

    assert score("100%") > score("0") + 300
    assert "less than or equal to 100" in edit(teacher, class_world, _preview="", accuracy=101).errors
