"""Who can read, use and edit a topic, and the copy that a class keeps when it loses one."""

import pytest
from django.utils import timezone

from game.classes import co_teachers, deleting
from game.library import sharing
from game.models import Account, Answer, ChangeSet, Homework, Question, Topic, World
from game.turns.recollections import knowledge_of
from tests.admin import pages as admin
from tests.admin.pages import fresh
from tests.factories import (
    AnswerFactory,
    ClassroomFactory,
    MembershipFactory,
    PlayerFactory,
    QuestionFactory,
    RaidFactory,
    TopicFactory,
    plan,
)
from tests.learning.conftest import cells
from tests.library.files import bring, confirm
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
    settings_of,
    share,
    undo,
)
from tests.questions.quiz import OWN_TOPICS
from tests.visitors import TestVisitor
from tests.web.routes import stored


@pytest.fixture
def author(db):
    return TestVisitor(ClassroomFactory(name="Hidden class").teacher)


@pytest.fixture
def question(author):
    return QuestionFactory(topic__owner=author.account, topic__name="Cells", text="Powerhouse?", right="mitochondrion")


@pytest.fixture
def topic(question):
    return question.topic


def name_editor(author, topic, colleague):
    return settings_of(author, topic).submit("[data-add-editor]", colleague=colleague.username)


def test_a_topic_is_private_until_it_is_shared(author, topic, teacher, classroom, class_world):
    def reach():
        pages = (teacher.get(LIBRARY), plan_page(teacher, classroom), teacher.get(f"{LIBRARY}?q=powerhouse"))
        return [*("Cells" in page.text for page in pages), teacher.get(topic.get_absolute_url()).status == 200]

    assert reach() == [False] * 4
    teacher.post(f"/teach/classes/{classroom.pk}/plan/", {f"state.{topic.pk}.off": "now"})
    assert plan_of(classroom) == {}
    share(author, topic)
    assert reach() == [True] * 4
    save_plan(plan_page(teacher, classroom), {"Cells": "now"})
    assert (asked_in(class_world), OWN_TOPICS.count()) == (["Cells"], 1)


def test_only_the_owner_and_those_named_edit_it(author, topic, question, teacher):
    share(author, topic)
    edit(author, question, explanation="It is.")
    change, before = ChangeSet.objects.get(), stored()
    values = {
        "text": "Mine",
        "right": "x",
        "name": "Mine",
        "action": "deleted",
        "question": question.pk,
        "shared": "no",
    }
    below = ["", "questions/", f"questions/{question.pk}/", "questions/999999/", "settings/", "sharing/", "delete/"]
    assert [teacher.post(topic.get_absolute_url() + each, values).status for each in below] == [403] * 7
    assert change_page(teacher, change).status == 404 and stored() == before
    assert not teacher.get(topic.get_absolute_url()).all("[data-editor]")
    assert teacher.get(question.get_absolute_url()).all("[data-try]")

    assert "No teacher has" in name_editor(author, topic, MembershipFactory().account).errors
    name_editor(author, topic, teacher.account)
    edit(teacher, question, right="mitochondria")
    undo(teacher, change)
    assert (fresh(question).right, fresh(question).explanation) == (["mitochondria"], "")
    assert [teacher.post(topic.get_absolute_url() + each, values).status for each in below[-2:]] == [403, 403]
    settings_of(author, topic).submit("[data-sharing]", remove=teacher.account.pk)
    assert change_page(teacher).status == 404


def test_nobody_sees_anothers_pupils_or_classes_through_it(author, topic, teacher, classroom, class_world, pupil):
    share(author, topic)
    name_editor(author, topic, teacher.account)
    hidden = author.account.classrooms.get()
    confirm(
        bring(
            author, hidden.worlds.get(), "topic,question,right\nCells,Powerhouse?,mitochondrion\nCells,b,c\nOther,d,e"
        )
    )
    page = change_page(teacher)
    assert page.texts(".told dt") == ["b"]
    plan(class_world, topic)
    ask_at_every_step()
    next_question(pupil.start(class_world)).choose("answer", answer="my secret")
    for url in (LIBRARY, topic.get_absolute_url(), f"{topic.get_absolute_url()}delete/", f"{LIBRARY}marks/"):
        seen = author.get(url)
        assert not seen.all("[data-asked]")
        assert not [each for each in (classroom.name, pupil.account.username, "my secret") if each in seen.text]
    assert "1 colleague’s class" in author.get(LIBRARY).text and "Hidden class" not in teacher.get(LIBRARY).text
    page.submit("[data-undo]")
    assert (Question.objects.count(), set(plan_of(hidden))) == (2, {"Cells", "Other"})


def unshare(author, topic):
    assert "1 class that was using it keeps a copy" in share(author, topic, "no").text


def delete(author, topic):
    page = ask_to_delete(author, topic)
    assert "1 colleague’s class uses it, and keeps a copy" in page.text and "comes back private" in page.text
    page.submit()


def empty_it(author, topic):
    page = act(author, "deleted", topic.questions.all())
    assert "1 colleague’s class uses it, and keeps a copy" in page.text
    page.submit("[data-confirm]")


def leave_the_school(author, topic):
    deleting.delete_class(author.account.classrooms.get())
    deleting.delete_accounts(Account.objects.filter(pk=author.account.pk))


def copy_it(author, topic):
    colleague = TestVisitor(Account.objects.get(classrooms__memberships__isnull=False))
    page = colleague.get(topic.get_absolute_url())
    assert "uses it in place of the original" in page.submit("[data-copy]").text
    assert "done once" in page.submit("[data-copy]").text


@pytest.mark.parametrize("lose", [unshare, delete, empty_it, leave_the_school, copy_it])
def test_a_class_keeps_a_copy_and_its_pupils_notice_nothing(
    author, topic, teacher, classroom, class_world, desk, pupil, lose
):
    share(author, topic)
    plan(class_world, topic, "revisit")
    ask_at_every_step()
    Homework.objects.create(world=class_world, topics=[topic.pk], target=2, due=timezone.localdate())
    missed = next_question(pupil.start(class_world)).choose("pass").choose("continue")
    run = next_question(next_question(missed).choose("answer", answer="mitochondrion"))
    practice = pupil.get(f"/classes/{classroom.pk}/practice/?topic={topic.pk}").choose("pass")
    raid = pupil.get(RaidFactory(world=class_world).get_absolute_url()).choose("k")
    lose(author, topic)
    copy = Question.objects.get(topic__owner=classroom.teacher)
    assert (plan_of(classroom), copy.topic.shared, copy.topic != topic) == ({"Cells": "revisit"}, False, True)
    assert list(knowledge_of(pupil.account.pk).traces) == [str(copy.pk)]
    for page in (run, raid, practice.choose("continue")):
        assert page.choose("answer", answer="mitochondrion").values("data-verdict") == ["right"]
    assert set(Answer.objects.values_list("topic_id", "question_id")) == {(copy.topic_id, copy.pk)}
    assert pupil.get("/").values("data-homework-done") == ["2"]
    assert cells(teacher.get(f"{desk}learning/")) == {(pupil.account.username, "Cells"): (4, 6)}


def test_a_leads_classes_share_one_copy_and_the_owners_own_keep_the_original(author, topic, classroom, class_world):
    share(author, topic)
    TopicFactory(owner=classroom.teacher, name="Cells")
    own, second, unused = (
        author.account.classrooms.get(),
        ClassroomFactory(teacher=classroom.teacher),
        ClassroomFactory(),
    )
    for each, state in ((own, "now"), (classroom, "now"), (second, "later"), (unused, "off")):
        plan(each.worlds.get(), topic, state)
    share(author, topic, "no")
    assert list(map(plan_of, (own, classroom, second))) == [
        {"Cells": "now"},
        {"Cells (2)": "now"},
        {"Cells (2)": "later"},
    ]
    assert OWN_TOPICS.count() == 3 and TestVisitor(unused.teacher).get(topic.get_absolute_url()).status == 404


def test_a_co_teacher_reads_the_plans_topics_but_no_others_and_edits_none(author, topic, question, teacher):
    hidden, other = author.account.classrooms.get(), TopicFactory(owner=author.account, name="Other")
    plan(hidden.worlds.get(), topic)
    co_teachers.add(hidden, teacher.account)
    assert [teacher.get(each.get_absolute_url()).status for each in (topic, other)] == [200, 404]
    assert teacher.post(question.get_absolute_url(), {"text": "a", "right": "b"}).status == 403
    assert "Other" not in save_plan(plan_page(teacher, hidden), {"Cells": "off"}).text
    save_plan(plan_page(teacher, hidden), {"Cells": "now"})
    assert plan_of(hidden) == {"Cells": "now"}


def test_handing_a_class_over_keeps_it_working(author, topic, question, teacher):
    hidden = author.account.classrooms.get()
    plan(world := hidden.worlds.get(), topic)
    co_teachers.add(hidden, teacher.account)
    co_teachers.hand_over(hidden, teacher.account)
    assert (asked_in(world), OWN_TOPICS.count()) == (["Cells"], 1)
    author.get(f"/teach/classes/{hidden.pk}/teachers/").submit("[data-co-teacher] form")
    edit(author, question, text="Changed?")
    assert asked_in(world) == ["Cells"]
    assert teacher.get(LIBRARY).link("Cells").values("data-question") == ["Powerhouse?"]


def test_so_does_the_owners_handing_it_over_and_a_co_teachers_copy_for_next_year(author, topic, teacher, owner):
    hidden, successor = author.account.classrooms.get(), ClassroomFactory().teacher
    plan(hidden.worlds.get(), topic)
    co_teachers.add(hidden, teacher.account)
    teacher.get(f"/teach/classes/{hidden.pk}/year/").submit(name="Next")
    admin.edit(owner, hidden, teacher=successor.pk)
    assert [each.owner for each in OWN_TOPICS.all()] == [author.account, teacher.account, successor]
    assert not topic.entries.exists()


def test_a_class_that_had_a_topic_through_an_editor_keeps_a_copy_when_they_stop(author, topic, teacher, class_world):
    name_editor(author, topic, teacher.account)
    plan(class_world, topic)
    share(author, topic, "no")
    assert OWN_TOPICS.count() == 1
    settings_of(author, topic).submit("[data-sharing]", remove=teacher.account.pk)
    assert (asked_in(class_world), teacher.account.topics.count()) == (["Cells"], 1)


def test_an_editor_cannot_move_questions_out_of_the_owners_library(author, topic, question, teacher):
    name_editor(author, topic, teacher.account)
    assert "Choose the topic" in act(teacher, "moved", [question], to=TopicFactory(owner=teacher.account).pk).text


def test_the_sites_topics_are_the_owners_and_reach_a_new_class(owner, teacher, worlds):
    confirm(bring(owner, worlds["road"], "a - b"), topic="Everybody")
    topic = Topic.objects.get(name="Everybody", owner=None)
    assert teacher.get(f"{LIBRARY}import/?class=site").status == 404
    assert settings_of(teacher, topic).status == 403
    World.objects.filter(slug="road").update(asks_questions=True)
    teacher.get("/teach/classes/new/").submit(name="New", world="road")
    assert teacher.get("/teach/classes/new/").submit(name="Maths").values("data-now")[0] == "Chance"
    new = teacher.account.classrooms.get(name="New")
    assert plan_of(new) == {"Everybody": "now"}
    share(owner, topic, "no")
    assert (asked_in(worlds["quest"]), teacher.account.topics.count(), OWN_TOPICS.count()) == (["Everybody"], 1, 2)


def test_an_editor_cannot_delete_a_topic_by_undoing_its_import(author, teacher):
    confirm(author.get(f"{LIBRARY}import/").submit("[data-bring]", text="a - b"))
    name_editor(author, OWN_TOPICS.get(), teacher.account)
    assert "only its owner can delete it" in undo(teacher).text
    assert OWN_TOPICS.count() == 1


def test_no_undo_shares_a_topic(owner):
    ask_to_delete(owner, TopicFactory(owner=None, shared=False)).submit()
    undo(owner)
    assert not OWN_TOPICS.get().shared


def test_a_pupil_who_has_seen_a_whole_topic_can_be_asked_it_again_after_a_copy(
    author, topic, teacher, classroom, class_world, pupil
):
    QuestionFactory(topic=topic, right="yes")
    topic.questions.update(right=["yes"])
    share(author, topic)
    plan(class_world, topic)
    ask_at_every_step()
    page = pupil.start(class_world)
    for _ in range(3):
        page = next_question(page).choose("answer", answer="yes")
    copy, _count = sharing.make_own_copy(topic, teacher.account)
    sharing.delete_topic(copy, teacher.account)
    plan(class_world, topic)
    assert next_question(pupil.get(page.url)).values("data-question")


def test_a_second_class_goes_over_to_the_copy_that_the_first_was_given(author, topic, classroom, class_world):
    for world in (class_world, ClassroomFactory(teacher=classroom.teacher).worlds.get()):
        share(author, topic)
        plan(world, topic)
        share(author, topic, "no")
    assert [each.entries.count() for each in classroom.teacher.topics.all()] == [2]


def test_the_owners_pupils_answers_stay_with_the_original(author, topic, question, class_world):
    share(author, topic)
    for world in (class_world, author.account.classrooms.get().worlds.get()):
        plan(world, topic)
        AnswerFactory(player=PlayerFactory(world=world), question=question)
    share(author, topic, "no")
    assert [each.question_id == question.pk for each in Answer.objects.order_by("pk")] == [False, True]
