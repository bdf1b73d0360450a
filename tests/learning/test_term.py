"""What a class is likely to know, and what to teach again."""

import pytest

from game.classes.creating import create_class
from game.dice import QuickDice
from game.models import Answer, Classroom, Membership, PlanEntry, Question, Topic
from game.questions.forgetting import recall, reviewed
from game.questions.generators import GENERATORS
from tests.factories import WorldFactory, plan
from tests.learning.conftest import cells


def known(page):
    return [(each["data-unit"], int(each["data-known"])) for each in page.all("[data-unit]")]


@pytest.mark.slow
def test_each_unit_has_what_is_known_today_and_its_history(register, learning, move_clock):
    r, once = register, reviewed(0, 0, 0, True)[0]
    r["Bo"]
    assert not learning().all("[data-term]")
    r.says("Ann", r.nile, "Nile"), r.says("Bo", r.nile, "Nile"), r.says("Ann", r.france, "Lyon")
    page = learning()
    assert (known(page), page.all("[data-fading]")) == ([("Rivers", 95), ("Capitals", 0)], [])
    move_clock(days=35)
    r.says("Ann", r.peru, "Lima")
    page = learning()
    assert known(page) == [("Capitals", 24), ("Rivers", round(100 * recall(once, 35)))]
    assert page.values("data-fading") == ["Rivers"]
    heights = [int(point.split(",")[1]) for point in page.one("[data-unit=Rivers] polyline")["points"].split()]
    assert len(heights) >= 7 and heights[0] == 72 and heights[1:] == sorted(heights[1:])


@pytest.mark.slow
def test_the_history_follows_marking_again_and_deleted_questions(register, teacher, learning, move_clock):
    r = register
    r.says("Ann", r.france, "Lyon"), r.says("Ann", r.nile, "Nile")
    move_clock(days=20)
    assert learning().texts("[data-unit=Capitals]") == ["Capitals No right answers yet Now"]
    Question.objects.filter(pk=r.france.pk).update(right=["Lyon"])
    teacher.get("/teach/library/marks/").submit()
    (_, half), (_, whole) = known(learning())
    assert (half, whole) == (35, 71)
    r.peru.delete()
    assert len({each["points"] for each in learning().all("[data-unit] polyline")}) == 1


@pytest.mark.slow
def test_across_classes(register, teacher, owner, classroom, class_world, move_clock):
    r = register
    Classroom.objects.update(name="7A")
    club = create_class(classroom.teacher, "Club", class_world)
    plan(club.worlds.get(), r.nile.topic)
    r.says("Ann", r.nile, "Nile"), r["Bo"]
    Membership.objects.create(classroom=club, account=r["Ann"])
    move_clock(days=60)
    page = teacher.get("/teach/").link("What they remember")
    assert page.texts("[data-term=Rivers] h3, [data-term=Rivers] b") == ["7A", "30%", "Club", "60%"]
    assert page.texts("[data-fading] a") == ["7A", "Club"]
    assert not owner.get(page.url).all("[data-unit]")


def test_a_sheet_stands_as_on_its_last_day_and_stops_when_the_pupil_leaves(register, learning, worlds, move_clock):
    r = register
    (first,) = r.says("Ann", r.nile, "Nile")
    move_clock(days=3)
    r.says("Ann", r.nile, "Nile", world=worlds["road"])
    sheet = learning().link("Ann")
    assert sheet.texts("[data-state=secure] li") == [r.nile.text]
    assert not learning(f"until={first.given_at.date()}").link("Ann").all("[data-state]")
    move_clock(days=200)
    assert learning().link("Ann").texts("[data-state=fading] li") == [r.nile.text]
    Membership.objects.update(removed=True)
    assert not sheet.visitor.get(sheet.url).all("[data-state]")


@pytest.mark.slow
def test_what_many_pupils_miss_is_taught_again_first(register, learning):
    r = register
    r.says("Ann", r.nile, *["Amazon"] * 5)
    for name in ("Bo", "Cy", "Di"):
        r.says(name, r.france, "Lyon", *["Paris"] * 4)
    page = learning()
    assert page.values("data-missed") == [r.france.text, r.nile.text]
    assert page.link("All its answers").texts("[data-counts]") == page.texts("[data-teach-again] [data-counts]")
    assert page.texts("[data-counts]")[0] == "Missed in 3 of 15 answers: 3 wrong, 0 “I don’t know”. 3 pupils missed it."


@pytest.mark.slow
def test_a_pupil_who_misses_a_question_in_two_worlds_counts_once(register, classroom, learning):
    r, second = register, WorldFactory(classroom=classroom)
    r.says("Ann", r.nile, "Amazon"), r.says("Ann", r.nile, "Amazon", world=second), r.says("Ann", r.nile, "Amazon")
    r.says("Bo", r.france, "Lyon", "Paris"), r.says("Cy", r.france, "Lyon", "Paris")
    assert learning().values("data-missed") == [r.france.text, r.nile.text]


def sums(register, name, topic, marks):
    for number, mark in enumerate(marks):
        recipe = GENERATORS["times"].ask(2, QuickDice(str(number)), {}).recipe
        ids = {"account": register[name], "world": register.world, "topic_id": topic.pk, "topic": topic.name}
        Answer.objects.create(**ids, recipe=recipe, level=2, given="1", right=mark == "+")


@pytest.mark.slow
def test_a_level_has_the_same_counts_on_its_own_page_and_a_slip_is_no_miss(register, learning):
    r, times = register, plan(register.world, "times")
    for name in ("Ann", "Bo", "Cy", "Di"):
        sums(r, name, times, "-+++++++")
    r.says("Ann", r.nile, "Amazon")
    assert learning().values("data-missed")[0] == r.nile.text
    for name in ("Ann", "Bo"):
        sums(r, name, times, "---")
    page = learning()
    assert page.link("All its answers").texts("[data-counts]") == page.texts("[data-counts]")[:1]
    assert "Missed in 10 of 38 answers" in page.texts("[data-counts]")[0]


@pytest.mark.slow
def test_300_topics_make_a_small_page_and_every_cell_is_on_some_page(register, teacher, classroom, learning):
    topics = Topic.objects.bulk_create(Topic(owner=classroom.teacher, name=f"Unit number {n}") for n in range(298))
    PlanEntry.objects.bulk_create(PlanEntry(classroom=classroom, topic=each) for each in topics)
    Question.objects.bulk_create(Question(topic=each, text="?", right="!") for each in topics)
    pupils = [register[f"Pupil number {number}"] for number in range(32)]
    Answer.objects.bulk_create(
        Answer(account=pupil, world=register.world, topic_id=each.topic_id, question_id=each.pk, right=right)
        for pupil in pupils
        for each in Question.objects.order_by("pk")[:20]
        for right in (False, True)
    )
    page, last = learning(), learning("page=20")
    assert len(page.content) < 300_000
    assert (len(cells(page)), list(cells(last))[-1][1]) == (32 * 15, "Unit number 297")
    assert len(known(page.link("All topics (300)"))) == 60
