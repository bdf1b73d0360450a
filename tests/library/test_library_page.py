"""The library's list, its search, and what is done to several topics at once."""

from datetime import timedelta
from urllib.parse import urlencode

import pytest
from django.utils import timezone

from game.classes import deleting
from game.models import ChangeSet, Membership, Topic
from tests.factories import AnswerFactory, ClassroomFactory, PlayerFactory, QuestionFactory, TopicFactory, plan
from tests.learning.conftest import csv_rows
from tests.library.pages import LIBRARY, asked_in, plan_of, undo
from tests.questions.quiz import OWN_TOPICS
from tests.web.test_queries import queries


@pytest.fixture
def term(teacher):
    names = ("Unit 10", "unit 2", "Unit 1")
    return [
        QuestionFactory(topic__owner=teacher.account, topic__folder="Year 9", topic__name=each).topic for each in names
    ]


def test_topics_are_listed_in_folders_in_natural_order(teacher, term):
    for folder, name in (("Year 10", "Zinc"), ("Year 10", "Éclairs"), ("", "Loose")):
        TopicFactory(owner=teacher.account, folder=folder, name=name)
    TopicFactory(owner=ClassroomFactory().teacher, name="Private")
    TopicFactory(owner=ClassroomFactory().teacher, name="Shared", shared=True)
    page = teacher.get(LIBRARY)
    assert page.values("data-folder") == ["", "Year 9", "Year 10", ""]
    assert page.values("data-topic") == ["Loose", "Unit 1", "unit 2", "Unit 10", "Éclairs", "Zinc", "Shared"]


@pytest.mark.slow
def test_each_has_its_size_its_classes_and_how_their_pupils_did(teacher, classroom, class_world, new_pupil):
    question = QuestionFactory(topic__world=class_world, right="a")
    QuestionFactory(topic=question.topic, retired=True)
    plan(ClassroomFactory(teacher=teacher.account).worlds.get(), question.topic, "off")
    ann, gone = new_pupil().account, new_pupil().account
    Membership.objects.filter(account=gone).update(removed=True)
    for account, answers in ((ann, "aab"), (gone, "b"), (teacher.account, "b")):
        run = PlayerFactory(account=account, world=class_world)
        for given in answers:
            AnswerFactory(player=run, question=question, given=given)
    page = teacher.get(LIBRARY)
    assert page.texts(".shelved") == [
        f"{question.topic.name} 1 question {classroom.name} · now 66% right, of 3 answers"
    ]
    assert page.link(question.topic.name).texts(".written [data-asked]") == ["66% right, of 3 answers"]


@pytest.mark.slow
def test_the_queries_do_not_grow_with_the_library(teacher, desk, class_world):
    urls, counts = [LIBRARY, f"{LIBRARY}?q=question", f"{LIBRARY}?q=topic", f"{desk}plan/", desk, "/teach/"], []
    for more in (2, 10):
        QuestionFactory.create_batch(more, topic__world=class_world)
        QuestionFactory.create_batch(more, topic__owner=ClassroomFactory().teacher, topic__shared=True)
        plan(ClassroomFactory(teacher=teacher.account).worlds.get(), OWN_TOPICS.first())
        counts.append({url: len(queries(lambda url=url: teacher.get(url))) for url in urls})
    assert counts[0] == counts[1]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("ÉLÈVE", 1),
        ("eleve pupil", 1),
        ("кот", 1),
        ("because", 1),
        ("100%", 1),
        ("%", 1),
        ("_", 0),
        ("eleve dog", 0),
    ],
)
def test_search_ignores_case_and_accents_and_takes_signs_as_they_are(teacher, typed, found):
    words = {"text": "Un élève?", "right": "A pupil", "wrong": "КОТ", "explanation": "Because 100%"}
    QuestionFactory(topic__owner=teacher.account, **words)
    QuestionFactory(topic__owner=ClassroomFactory().teacher, **words)
    assert teacher.get(f"{LIBRARY}?{urlencode({'q': typed})}").values("data-question") == ["Un élève?"] * found


@pytest.mark.slow
def test_search_finds_topics_by_name_follows_an_edit_and_keeps_its_words_from_page_to_page(teacher, term, monkeypatch):
    monkeypatch.setattr("game.library.views.library_page.MATCHES_A_PAGE", 2)
    assert teacher.get(f"{LIBRARY}?q=unit+10").values("data-topic") == ["Unit 10"]
    last = teacher.get(f"{LIBRARY}?q=indeed").link("Next")
    last.link(last.values("data-question")[0]).submit("[data-editor]", right="zebra")
    assert teacher.get(f"{LIBRARY}?q=zebra").values("data-question") == last.values("data-question")


@pytest.mark.slow
def test_a_whole_folder_goes_to_several_classes_at_once(teacher, classroom, class_world, term, monkeypatch):
    classes = [classroom, *ClassroomFactory.create_batch(2, teacher=teacher.account)]
    TopicFactory(world=class_world, name="Earlier", folder="Z")
    form = teacher.get(LIBRARY).link("Add all to classes")
    assert "at least one class" in form.submit().errors and form.submit(classes=ClassroomFactory().pk).errors
    form.submit(classes=[each.pk for each in classes[:2]], arrival="weekly")
    weekly = {"Unit 1": "now", "unit 2": "later", "Unit 10": "later"}
    assert list(map(plan_of, classes)) == [weekly | {"Earlier": "revisit"}, weekly, {}]
    assert asked_in(classes[1].worlds.get()) == ["Unit 1"]
    assert "have these topics already" in form.submit(classes=classroom.pk, arrival="weekly").text
    today = timezone.localdate()
    for weeks, states in ((1, ["revisit", "now", "later"]), (5, ["revisit", "revisit", "now"])):
        monkeypatch.setattr(timezone, "localdate", lambda weeks=weeks: today + timedelta(weeks=weeks))
        assert plan_of(classes[1]) == dict(zip(weekly, states, strict=True))


@pytest.mark.slow
def test_topics_are_moved_and_shared_together(teacher, term):
    form = teacher.get(f"{LIBRARY}organise/?topic={term[0].pk}&topic={term[1].pk}")
    form.submit(folder="Revision", shared="yes")
    assert list(OWN_TOPICS.values_list("folder", "shared")) == [("Revision", True)] * 2 + [("Year 9", False)]
    TopicFactory(owner=teacher.account, folder="Taken", name="Unit 10")
    assert "there twice" in form.submit(folder="Taken", shared="no").errors
    undo(teacher, ChangeSet.objects.get())
    assert list(OWN_TOPICS.values_list("folder", "shared"))[:2] == [("Year 9", True)] * 2


def test_a_selection_reaches_nothing_private_and_changes_nothing_of_a_colleagues(teacher, term):
    private, shared = (
        QuestionFactory(topic__owner=ClassroomFactory().teacher, topic__shared=each).topic for each in (False, True)
    )
    for page in ("add/", "organise/", "download.csv"):
        assert "Tick some topics" in teacher.get(f"{LIBRARY}{page}?topic={private.pk}&folder={private.pk}&topic=x").text
    assert "only your own" in teacher.post(f"{LIBRARY}organise/?topic={shared.pk}", {"shared": "no"}).text
    rows = csv_rows(teacher.get(f"{LIBRARY}download.csv?folder={term[0].pk}&topic={shared.pk}"))
    assert [row["topic"] for row in rows] == ["Unit 1", "unit 2", "Unit 10", shared.name]
    assert Topic.objects.get(pk=shared.pk).shared


def test_deleting_a_class_deletes_no_topic(teacher, classroom, class_world):
    question = QuestionFactory(topic__world=class_world)
    deleting.delete_class(classroom)
    assert teacher.get(LIBRARY).link(question.topic.name).values("data-question") == [question.text]
