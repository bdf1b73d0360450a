"""Pause and Today's world: what they hold, for how long, and how an open page hears of them."""

import json
from datetime import timedelta

import pytest
from django.utils import timezone

from game.models import Classroom, World
from game.worlds.adding import add_world
from tests.factories import ClassroomFactory, MembershipFactory
from tests.visitors import IN_PAGE, TestVisitor


@pytest.fixture
def second(classroom, worlds):
    return add_world(classroom, worlds["road"])


@pytest.fixture
def today(teacher, desk):
    return lambda world: teacher.get(desk).submit("[data-today]", world=world.slug)


def bell(page):
    heard = page.visitor.get(page.one("#bell")["data-url"], IN_PAGE)
    return json.loads(heard.content) if heard.status == 200 else None


def is_played(page):
    runs = page.visitor.account.players
    before = sum(runs.values_list("turn", flat=True))
    page.choose("north")
    return sum(runs.values_list("turn", flat=True)) > before


def two_hours_pass(less=0):
    then = timezone.now() - timedelta(hours=2, minutes=-less)
    Classroom.objects.update(today_since=then, pause_pressed_at=then)


@pytest.mark.parametrize("is_made_by_the_class", [True, False])
@pytest.mark.parametrize("button", ["today", "pause"])
def test_what_is_held(new_pupil, classroom, class_world, second, today, switch, button, is_made_by_the_class):
    pupil = new_pupil(managed_by=classroom if is_made_by_the_class else ClassroomFactory())
    another = MembershipFactory(account=pupil.account).classroom.worlds.get()
    pages = [pupil.start(world) for world in (class_world, second, "road", another)]
    start_form = pupil.get("/worlds/town/")
    today(class_world) if button == "today" else switch("pause")
    assert [is_played(page) for page in pages] == [button == "today", False, not is_made_by_the_class, True]
    start_form.submit()
    assert pupil.account.players.filter(world__slug="town").exists() != is_made_by_the_class


@pytest.mark.parametrize("button", ["today", "pause"])
@pytest.mark.slow
def test_the_holds_lapse(pupil, teacher, desk, class_world, second, today, switch, button):
    pages = [pupil.start(world) for world in (second, "road")]
    today(class_world) if button == "today" else switch("pause")
    two_hours_pass(less=1)
    assert [is_played(page) for page in pages] == [False, False]
    two_hours_pass()
    assert [is_played(page) for page in pages] == [True, True]
    assert teacher.get(desk).values("data-lesson") == ["playing"]
    assert "Paused" not in pupil.get("/").text + teacher.get(desk + "projector/").text
    assert pupil.get("/").url == "/"


@pytest.mark.slow
def test_a_held_run_leads_to_todays_world_and_waits(pupil, class_world, second, today, switch):
    held = pupil.start(second)
    today(class_world)
    assert held.choose("north").url == pupil.get("/worlds/road/").url == class_world.get_absolute_url()
    assert held.choose("north", headers=IN_PAGE).headers["HX-Redirect"] == class_world.get_absolute_url()
    switch("end_today")
    assert held.choose("north").turn == 1


@pytest.mark.slow
def test_logging_in_leads_straight_there_and_home_can_still_be_opened(pupil, class_world, second, today):
    today(second)
    again = TestVisitor()
    assert again.log_in(pupil.account.username).url == second.get_absolute_url()
    home = again.get("/")
    assert "Today’s world" in home.texts(".featured")[0]
    assert len(home.all("[data-held]")) == len(home.all(".world")) - 1


@pytest.mark.slow
def test_teachers_and_removed_pupils_are_not_held(teacher, pupil, classroom, class_world, second, today, switch):
    MembershipFactory(classroom=classroom, account=teacher.account)
    pages = [teacher.start(second), teacher.start("road"), pupil.start("road")]
    pupil.account.memberships.update(removed=True)
    today(class_world)
    switch("pause")
    assert [is_played(page) for page in pages] == [True] * 3


@pytest.mark.slow
@pytest.mark.parametrize("how", ["closed", "moved", "deleted"])
def test_a_world_that_has_gone_holds_nothing(pupil, teacher, desk, class_world, second, today, how):
    page = pupil.start(class_world)
    today(second)
    if how == "deleted":
        teacher.get(f"{desk}worlds/{second.slug}/delete/").submit()
    else:
        World.objects.filter(pk=second.pk).update(
            **{"visible": False} if how == "closed" else {"classroom": ClassroomFactory()}
        )
    assert is_played(page)


def test_only_the_classs_own_world_can_be_todays(today, worlds):
    assert "this class’s worlds" in today(worlds["road"]).errors
    assert Classroom.objects.get().today is None


@pytest.mark.slow
def test_a_contest_takes_todays_world_along(teacher, desk, pupil, class_world, second, today):
    today(class_world)
    teacher.get(desk).submit("[data-contest]", world=second.slug)
    assert is_played(pupil.start(second))
    assert "The contest in The Open Road is on hold" in today(class_world).text


@pytest.mark.slow
def test_open_pages_hear_of_a_pause(pupil, class_world, second, switch):
    another = MembershipFactory(account=pupil.account).classroom.worlds.get()
    pages = [pupil.start(class_world), pupil.start("road"), pupil.get("/me/"), pupil.start(another)]
    reloading = ["/", second.get_absolute_url()]
    before = [pupil.get(url) for url in reloading]
    assert [bell(page)["paused"] for page in pages] == [False] * 4
    assert [bell(page)["state"] for page in before] == [page.one("#bell")["data-state"] for page in before]
    switch("pause")
    assert [bell(page)["paused"] for page in pages] == [True, True, True, False]
    for old, new in zip(before, map(pupil.get, reloading), strict=True):
        assert old.one("#bell")["data-state"] != bell(old)["state"] == new.one("#bell")["data-state"]
    assert pupil.get(pages[0].url + "?pausing", IN_PAGE).all("[data-paused]")
    assert pupil.get(pages[0].url, IN_PAGE).status == 204


@pytest.mark.slow
def test_open_pages_are_sent_to_todays_world(pupil, class_world, second, today):
    another = MembershipFactory(account=pupil.account).classroom.worlds.get()
    held, inside, elsewhere = (pupil.start(world) for world in (second, class_world, another))
    board, there = pupil.get("/leaderboard/"), class_world.get_absolute_url()
    today(class_world)
    assert [bell(page).get("go") for page in (elsewhere, board, board, inside, held, held)] == [
        None,
        there,
        None,
        None,
        there,
        there,
    ]


def test_a_page_stops_asking_if_there_is_no_class(player, pupil, teacher):
    assert bell(player.get("/")) is None
    assert not teacher.get("/").all("#bell")
    page = pupil.get("/")
    pupil.log_out()
    assert bell(page) is None
