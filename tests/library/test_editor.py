"""Writing, correcting, moving and deleting questions on a topic's page, and undoing that."""

import pytest

from game.classes import seasons
from game.models import Answer, ChangeSet, Question
from game.turns.recollections import knowledge_of
from tests.admin.pages import errors_by_field, fresh
from tests.factories import ClassroomFactory, MembershipFactory, QuestionFactory, TopicFactory, plan
from tests.library.files import brief, bring, confirm
from tests.library.pages import (
    LIBRARY,
    act,
    ask_at_every_step,
    ask_to_delete,
    asked_in,
    change_page,
    edit,
    next_question,
    plan_of,
    plan_page,
    save_plan,
    undo,
)
from tests.questions.quiz import OWN_TOPICS
from tests.visitors import TestVisitor


@pytest.fixture
def question(class_world):
    return QuestionFactory(topic__world=class_world, topic__name="Cities", text="Capital?", right="Bogotá")


def write(page, **fields):
    return page.submit("[data-editor]", **fields)


@pytest.mark.slow
def test_adding_several_in_a_row_takes_only_typing_them(teacher, classroom, class_world):
    page = plan_page(teacher, classroom).link("Write a topic").submit(name=" Mixed ", folder="Term 1")
    page = write(page, text="Two\r\nlines", right="a\r\nb", wrong="c\r\n\r\n")
    assert (page.one("[autofocus]")["name"], page.form("[data-editor]")[1]["text"]) == ("text", [""])
    page = write(write(page, text="Sum?", right="0.5"), text="Code?", right="007")
    assert list(map(brief, OWN_TOPICS.get().questions.all())) == [
        ("Two\nlines", "choice", "a|b", "c"),
        ("Sum?", "number", "0.5", ""),
        ("Code?", "typed", "007", ""),
    ]
    assert asked_in(class_world) == ["Mixed"]
    assert "has this question already" in write(page, text="Code? ", right="007").errors
    assert errors_by_field(write(page, text="Q", right="3,145")) == {"right"}
    assert "of that name" in teacher.get(f"{LIBRARY}topics/new/").submit(name="mixed", folder="term 1").errors


@pytest.mark.slow
def test_a_correction_reaches_every_class_at_its_next_question(teacher, classroom, class_world, pupil, question):
    other = MembershipFactory(classroom__teacher=classroom.teacher)
    plan(elsewhere := other.classroom.worlds.get(), question.topic)
    ask_at_every_step()
    pages = [next_question(pupil.start(class_world)), next_question(TestVisitor(other.account).start(elsewhere))]
    edit(teacher, question, text="Of Colombia?", right="Santafé")
    for page in pages:
        answered = page.choose("answer", answer="Bogotá")
        assert answered.values("data-verdict") == ["right"]  # it is marked as it was asked
        assert next_question(answered).values("data-question") == ["Of Colombia?"]


def test_two_editors_never_overwrite_each_other_unasked(teacher, question):
    old = teacher.get(question.get_absolute_url())
    edit(teacher, question, explanation="High up.\r\nVery.")
    write(old, wrong="Lima")
    assert (fresh(question).kind, fresh(question).explanation) == ("choice", "High up.\nVery.")
    clash = write(old, wrong="Cali")
    assert "Somebody changed this to “Lima”" in clash.errors and fresh(question).wrong == ["Lima"]
    write(clash)
    assert fresh(question).wrong == ["Cali"]
    edit(teacher, question)
    assert ChangeSet.objects.count() == 3


def test_an_open_form_follows_a_move_and_outlasts_a_deletion(teacher, question):
    old, other = teacher.get(question.get_absolute_url()), TopicFactory(owner=teacher.account)
    act(teacher, "moved", [question], to=other.pk)
    write(old, right="Lima")
    assert (fresh(question).right, fresh(question).topic) == (["Lima"], other)
    act(teacher, "deleted", [fresh(question)])
    gone = write(old, right="Cali")
    assert "deleted this question while you were editing" in gone.errors
    write(gone)
    assert brief(Question.objects.get()) == ("Capital?", "typed", "Cali", "")


def test_moving_is_one_undo_and_both_topics_feel_it_at_once(teacher, class_world, question):
    other = TopicFactory(world=class_world, name="Capitals")
    assert asked_in(class_world) == ["Cities"]
    act(teacher, "moved", [question], to=other.pk)
    assert asked_in(class_world) == ["Capitals"] and "topic Cities → Capitals" in change_page(teacher).text
    undo(teacher)
    assert asked_in(class_world) == ["Cities"]


@pytest.mark.slow
def test_a_move_that_cannot_be_made_says_why(teacher, question):
    twin = QuestionFactory(topic__owner=teacher.account, text="Capital?", right="Bogotá")
    theirs = QuestionFactory(topic__owner=ClassroomFactory().teacher, topic__shared=True)
    assert "has “Capital?” already" in act(teacher, "moved", [question], to=twin.topic_id).text
    for to in ("", theirs.topic_id):
        assert "Choose the topic" in act(teacher, "moved", [question], to=to).text
    page = teacher.get(question.topic.get_absolute_url())
    assert "Tick some questions" in page.submit("[data-questions]", action="deleted", question=theirs.pk).text
    assert not ChangeSet.objects.exists()


@pytest.mark.slow
def test_a_question_is_retired_and_restored(teacher, class_world, question):
    assert "retired" in act(teacher, "retired", [question]).texts(".written .chip") and asked_in(class_world) == []
    act(teacher, "restored", [question])
    assert asked_in(class_world) == ["Cities"]


@pytest.mark.slow
def test_an_edit_warns_of_a_contest_that_asks_it(teacher, classroom, class_world, question):
    seasons.start_contest(classroom, class_world, 30, 1)
    assert "A contest is open" in edit(teacher, question, right="Lima").text
    assert "A contest is open" not in edit(teacher, QuestionFactory(topic__owner=teacher.account), right="b").text


def test_the_admin_has_no_questions(owner, question):
    edit(owner, question, right="Lima")
    assert [owner.get(f"/admin/game/{each}/").status for each in ("question", "topic")] == [404, 404]
    assert "Capital?" not in owner.get("/admin/game/changeset/").text


@pytest.mark.slow
def test_try_it_marks_as_the_game_does_and_stores_nothing(teacher, question):
    page = edit(teacher, question, **{"try": "yes"})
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
    ask_to_delete(teacher, question.topic).submit()
    assert not Question.objects.exists() and not OWN_TOPICS.exists()
    assert list(Answer.objects.values_list("topic", "text", "given")) == [("Cities", "Capital?", "Lima")]
    undo(teacher)
    assert asked_in(class_world) == ["Cities"]
    assert list(knowledge_of(pupil.account.pk).traces) == [str(Question.objects.get().pk)]


def test_undoing_an_import_keeps_an_edited_question_with_its_topic(teacher, class_world):
    confirm(bring(teacher, class_world, "a\tb\nc\td"))
    imported, kept = ChangeSet.objects.get(), Question.objects.first()
    edit(teacher, kept, right="e")
    assert "still has questions" in undo(teacher, imported).text
    assert list(Question.objects.all()) == [kept] and OWN_TOPICS.exists()


def test_moving_a_topic_along_the_plan_does_not_stop_its_import_being_undone(teacher, class_world):
    confirm(bring(teacher, class_world, "a\tb"))
    imported = ChangeSet.objects.get()
    save_plan(plan_page(teacher, class_world.classroom), {"Questions 1": "revisit"})
    undo(teacher, imported)
    assert not OWN_TOPICS.exists()


def test_an_undo_makes_no_orphan_and_no_twin(teacher, question):
    edit(teacher, question, right="Lima")
    corrected = ChangeSet.objects.get()
    QuestionFactory(topic=question.topic, text="Capital?", right="Bogotá")
    assert "another has taken its old place" in undo(teacher, corrected).text
    act(teacher, "deleted", [question])
    deleted = ChangeSet.objects.first()
    ask_to_delete(teacher, question.topic).submit()
    assert "its topic has been deleted" in undo(teacher, deleted).text
    assert not Question.objects.exists()


def test_undoing_an_import_leaves_a_topic_that_another_class_has_taken_up(teacher, classroom, class_world):
    confirm(bring(teacher, class_world, "a\tb"))
    plan(elsewhere := ClassroomFactory(teacher=classroom.teacher).worlds.get(), OWN_TOPICS.get())
    assert "another plan or some homework uses it" in undo(teacher).text
    assert (plan_of(classroom), asked_in(elsewhere)) == ({}, ["Questions 1"])
