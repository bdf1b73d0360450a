"""The plan page, and what a plan makes its class's worlds ask."""

from datetime import timedelta

import pytest
from django.utils import timezone

from game.classes.creating import add_world, create_class
from game.models import ChangeSet, PlanEntry, Topic, World
from game.turns.catalogues import catalogue_of
from tests.admin import pages as admin
from tests.factories import QuestionFactory, RaidFactory, TopicFactory
from tests.library.pages import asked_in, plan_of, plan_page, save_plan, undo
from tests.questions.quiz import OWN_TOPICS
from tests.worlds.files import SMALL, edited

DAY = timedelta(days=1)
MATHS = {"Times tables and division": "now", "Chance": "now"}


@pytest.fixture
def page(teacher, classroom):
    for name in "ABCD":
        QuestionFactory(topic__owner=teacher.account, topic__name=name)
    return lambda: plan_page(teacher, classroom)


@pytest.fixture
def quest(teacher, worlds):
    return create_class(teacher.account, "7B", worlds["quest"])


@pytest.mark.slow
def test_each_topic_has_four_states_and_the_first_two_are_asked(page, classroom, class_world):
    assert [each["value"] for each in page().all('form[data-plan] [type=radio][data-topic="A"]')] == [
        "now",
        "revisit",
        "later",
        "off",
    ]
    assert len(page().all("[data-topic][checked][value=off]")) == 4 + 10
    saved = save_plan(page(), {"A": "now", "B": "revisit", "C": "later", "Fractions": "now"})
    assert [each["value"] for each in saved.all("[data-topic][checked]")][:4] == ["now", "revisit", "later", "off"]
    assert asked_in(class_world) == ["A", "B", "Fractions"]
    save_plan(saved, {"A": "off"})
    assert asked_in(class_world) == ["B", "Fractions"]
    undo(saved.visitor)
    assert plan_of(classroom) == {"A": "now", "B": "revisit", "C": "later", "Fractions": "now"}


def test_an_old_tab_and_a_double_click_undo_nothing(page, classroom):
    old = page()
    save_plan(old, {"A": "now"})
    assert "Nothing needed changing" in save_plan(old, {"A": "now"}).text
    OWN_TOPICS.filter(name="C").delete()
    assert "has been deleted" in save_plan(old, {"B": "revisit", "C": "now"}).text
    assert (plan_of(classroom), ChangeSet.objects.count()) == ({"A": "now", "B": "revisit"}, 2)


@pytest.mark.slow
def test_a_topic_becomes_now_on_its_day_with_nothing_written(page, teacher, desk, classroom, class_world, monkeypatch):
    today = timezone.localdate()
    saved = save_plan(page(), {"A": "later", "B": "now"}, days=dict.fromkeys("AB", today + DAY))
    assert asked_in(class_world) == ["B"] and "Next is A" in teacher.get(desk).text
    assert [each["value"] for each in saved.all("[type=date]")][:2] == [str(today + DAY), ""]
    monkeypatch.setattr(timezone, "localdate", lambda: today + DAY)
    assert asked_in(class_world) == ["A", "B"] and teacher.get(desk).values("data-now") == ["A", "B"]
    save_plan(page(), {"A": "later"})
    assert asked_in(class_world) == ["B"]


def test_a_wrong_date_is_named_and_the_other_choices_are_kept(page, classroom):
    refused = save_plan(page(), {"A": "later", "B": "now"}, days={"A": "03/04/2030"})
    assert "A · Give a real day" in refused.errors and plan_of(classroom) == {}
    save_plan(refused, days={"A": "2930-04-03"})
    assert plan_of(classroom) == {"A": "later", "B": "now"}


@pytest.mark.slow
def test_levels_are_set_beside_a_maths_topic_for_that_class_alone(page, class_world, worlds):
    save_plan(page(), {"Chance": "now", "Fractions": "now"}, levels={"Chance": "2-3", "Fractions": "3-9"})
    own, public = (
        {each.name: each.levels for each in catalogue_of(admin.fresh(world)).bank.topics}
        for world in (class_world, worlds["quest"])
    )
    assert (own["Chance"], own["Fractions"][0], public["Chance"]) == ((2, 3), 1, (1, 4))


@pytest.mark.slow
def test_the_first_maths_steps_aside_for_the_teachers_own_unless_it_was_chosen(teacher, quest, page):
    assert plan_of(quest) == MATHS
    saved = save_plan(plan_page(teacher, quest), {"Fractions": "now"}, levels={"Chance": "1-2"})
    assert plan_of(quest) == MATHS | {"Fractions": "now"}
    save_plan(saved, {"A": "now"})
    assert plan_of(quest) == {"Chance": "now", "Fractions": "now", "A": "now"}


@pytest.mark.slow
def test_it_stays_until_a_dated_topic_is_due(teacher, quest, page, monkeypatch):
    today, world = timezone.localdate(), quest.worlds.get()
    saved = save_plan(plan_page(teacher, quest), {"A": "later"}, days={"A": today + DAY})
    save_plan(saved, days={"A": today + 2 * DAY})
    monkeypatch.setattr(timezone, "localdate", lambda: today + DAY)
    assert asked_in(world) == sorted(MATHS)
    monkeypatch.setattr(timezone, "localdate", lambda: today + 2 * DAY)
    assert (asked_in(world), plan_of(quest)) == (["A"], {"A": "now"})
    save_plan(plan_page(teacher, quest), {"A": "revisit"}, levels={"Chance": "1-2"})
    assert asked_in(world) == ["A"]
    save_plan(plan_page(teacher, quest), {"Chance": "now"})
    assert asked_in(world) == ["A", "Chance"]


@pytest.mark.slow
def test_each_world_has_one_switch(teacher, quest, worlds):
    asking, road = quest.worlds.get(), add_world(quest, worlds["road"])
    assert (asked_in(asking), asked_in(road)) == (sorted(MATHS), [])
    game = teacher.get(f"/teach/classes/{quest.pk}/game/")
    game.submit(f"[data-world={road.slug}] [data-asks]", asks="yes")
    game.submit(f"[data-world={asking.slug}] [data-asks]", asks="no")
    save_plan(plan_page(teacher, quest), {"Fractions": "now"})
    assert (asked_in(asking), len(asked_in(road))) == ([], 3)
    admin.undo(teacher, ChangeSet.objects.get(world=asking))
    assert asked_in(asking) == asked_in(road)


@pytest.mark.slow
def test_a_raid_asks_the_plan_even_in_a_world_that_asks_nothing(teacher, desk, class_world, pupil):
    assert "nothing to ask yet" in teacher.get(desk).submit("[data-raid]").errors
    question = QuestionFactory(topic__world=class_world)
    World.objects.update(asks_questions=False)
    assert "Questions are switched off" in teacher.get(desk).text
    assert pupil.get(RaidFactory(world=class_world).get_absolute_url()).choose("k").values("data-question") == [
        question.text
    ]


@pytest.mark.slow
def test_public_worlds_have_the_sites_plan(owner, quest, worlds):
    save_plan(owner.get("/teach/").link("The site’s plan"), {"Chance": "off", "Fractions": "revisit"})
    assert asked_in(worlds["quest"]) == ["Fractions", "Times tables and division"]
    assert (asked_in(worlds["adventure"]), plan_of(quest)) == ([], MATHS)
    PlanEntry.objects.of(None).update(state="off")
    assert plan_of(create_class(owner.account, "New", worlds["quest"])) == MATHS


def test_a_second_world_adds_nothing_to_a_plan_that_is_in_use(classroom, class_world, worlds):
    TopicFactory(world=class_world, name="Own")
    add_world(classroom, worlds["quest"])
    assert plan_of(classroom) == {"Own": "now"}


def test_a_worlds_file_brings_its_questions_and_changes_no_stored_one(teacher, quest):
    def upload(data):
        teacher.get(f"/teach/classes/{quest.pk}/upload/").submit(file=("a.toml", data)).submit()

    for data in (SMALL.encode(), SMALL.encode()):
        upload(data)
    assert plan_of(quest) == {"Capitals": "now"} and asked_in(quest.worlds.last()) == ["Capitals"]
    upload(edited('["Lima"]', '["Cusco"]'))
    assert [(each.folder, each.owner, each.questions.get().right) for each in OWN_TOPICS.all()] == [
        ("Café Crawl", teacher.account, ["Lima"]),
        ("Café Crawl 3", teacher.account, ["Cusco"]),
    ]
    assert Topic.objects.generated().count() == 10


def test_adding_a_folder_again_keeps_its_dates_and_next_years_class_has_none(page, teacher, desk, classroom):
    def add(topics, arrival):
        address = "/teach/library/add/?" + "&".join(f"topic={each.pk}" for each in topics)
        return teacher.get(address).submit("[data-add]", classes=classroom.pk, arrival=arrival)

    add(OWN_TOPICS.all()[:3], "weekly")
    add(OWN_TOPICS.all(), "now")
    assert "have these topics already" in add(OWN_TOPICS.all(), "later").text
    assert plan_of(classroom) == {"A": "revisit", "B": "later", "C": "later", "D": "now"}
    teacher.get(f"{desk}year/").submit(name="Next")
    new = teacher.account.classrooms.get(name="Next")
    assert plan_of(new) == plan_of(classroom)
    assert [each.plan.exclude(starts_on=None).count() for each in (classroom, new)] == [2, 0]


@pytest.mark.slow
def test_the_class_page_says_when_its_topics_are_empty(teacher, desk, classroom):
    teacher.get(f"/teach/library/topics/new/?class={classroom.pk}").submit(name="Empty")
    assert "no questions yet" in teacher.get(desk).text
    QuestionFactory(topic=OWN_TOPICS.get())
    assert "no questions yet" not in teacher.get(desk).text
