"""Where a goal is shown, and the bosses that goals open."""

import pytest
from django.utils import timezone

from game.models import Classroom, Raid
from game.raids import controls
from game.rules.raid.bosses import PRIZES
from tests.factories import MembershipFactory
from tests.visitors import IN_PAGE


def figures(page):
    return [page.values(name) for name in ("data-goal", "data-goal-done", "data-goal-target")]


def offered(page):
    return [each["value"] for each in page.all("[data-raid] [name=boss] option")][1:]


@pytest.fixture
def next_raid(classroom, class_world):
    def meet():
        raid = controls.start(Classroom.objects.get(pk=classroom.pk), class_world, "short", "")
        controls.close(raid)
        return raid.boss

    return meet


def test_everybody_sees_the_total_and_a_pupil_only_their_own_part(teacher, desk, new_pupil, learn):
    ann, bo = new_pupil(), new_pupil()
    learn(ann, 103)
    learn(bo, 12)
    pages = [teacher.get(desk), teacher.get(f"{desk}projector/", IN_PAGE), ann.get("/"), bo.get("/")]
    assert [figures(page) for page in pages] == [[["1"], ["112"], ["120"]]] * 4
    assert [page.values("data-goal-own") for page in pages] == [[], [], ["100"], ["12"]]
    assert "You have added all 100" in pages[2].text
    assert "raid-kraken-1" in pages[1].one(".goal-prize.unmet img")["src"]
    assert not any("Kraken" in page.text or page.all("[data-goal-reached]") for page in pages)


def test_a_pupil_has_a_goal_in_each_class_and_a_stranger_has_none(pupil, player, visitor):
    MembershipFactory(account=pupil.account)
    assert [each.get("/").values("data-goal") for each in (pupil, player, visitor)] == [["1", "1"], [], []]


@pytest.mark.slow
def test_reaching_it_is_celebrated_until_the_class_meets_the_boss(teacher, desk, pupil, learn, next_raid):
    learn(pupil, 60)
    news = ["Goal reached! The Lost-Property Kraken is waiting in your next raid."]
    for page in (teacher.get(desk), teacher.get(f"{desk}projector/"), pupil.get("/")):
        assert (page.texts("[data-goal-reached]"), figures(page)) == (news, [["2"], ["0"], ["60"]])
    assert next_raid() == "kraken"
    assert not pupil.get("/").all("[data-goal-reached]")


@pytest.mark.slow
def test_the_cheering_stops_and_the_news_goes_stale(move_clock, pupil, learn):
    learn(pupil, 60)
    seen = []
    for wait in ({}, {"minutes": 1}, {"days": 7}, {"days": 1}):
        move_clock(**wait)
        page = pupil.get("/")
        seen.append((len(page.all(".cheering")), len(page.all("[data-goal-reached]"))))
    assert seen == [(1, 1), (0, 1), (0, 1), (0, 0)]


@pytest.mark.slow
def test_a_boss_cannot_be_picked_until_it_is_open(teacher, desk, class_world, unit, pupil, learn):
    unit(size=1)
    assert offered(teacher.get(desk)) == ["golem", "hydra", "invigilator", "ghost"]
    refused = teacher.post(f"{desk}raids/", {"world": class_world.slug, "boss": "kraken", "ticket": "one"})
    assert (bool(refused.errors), Raid.objects.count()) == (True, 0)
    learn(pupil, 60)
    page = teacher.get(desk)
    assert offered(page)[4:] == ["kraken"]
    page.submit("[data-raid]", boss="kraken")
    assert Raid.objects.get().boss == "kraken"


def test_opened_bosses_come_first_and_then_take_their_turn(next_raid):
    assert next_raid() == "golem"
    Classroom.objects.update(goals_reached=2, goal_since=timezone.now())
    met = [next_raid() for _ in range(8)]
    assert met == ["hamster", "kraken", "hamster", "golem", "hydra", "invigilator", "ghost", "kraken"]


@pytest.mark.slow
def test_after_the_last_boss_goals_bring_rematches(pupil, learn, next_raid):
    Classroom.objects.update(goals_reached=len(PRIZES), goal_since=timezone.now())
    assert [next_raid() for _ in PRIZES] == list(reversed(PRIZES))
    assert "Fill it for a rematch: The Lost-Property Kraken." in pupil.get("/").text
    learn(pupil, 60)
    assert pupil.get("/").texts("[data-goal-reached]") == ["Goal reached! The Lost-Property Kraken wants a rematch."]
    assert next_raid() == "kraken"
