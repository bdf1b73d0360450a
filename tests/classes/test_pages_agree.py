"""Pause, Send everyone in, a raid and a contest, in pairs, on a pupil's page, the projector and the class page."""

import json
from itertools import permutations

import pytest

from game.models import Account, Raid
from game.web.tickets import new_ticket
from game.worlds.adding import add_world
from tests.factories import PlayerFactory, QuestionFactory, TopicFactory
from tests.visitors import IN_PAGE


@pytest.fixture
def press(teacher, desk, classroom, class_world):
    """Each of the teacher's buttons, by name. Gives the class page that follows."""
    QuestionFactory(topic=TopicFactory(world=class_world), right="Right", wrong="Wrong")
    forms = {
        "pause": ("switch/", {"action": "pause"}),
        "resume": ("switch/", {"action": "resume"}),
        "today": ("today/", {"world": class_world.slug}),
        "raid": ("raids/", {"world": class_world.slug}),
        "contest": ("contests/", {"world": class_world.slug, "steps": 5}),
    }
    return lambda name: teacher.post(desk + forms[name][0], forms[name][1] | {"ticket": new_ticket()})


def poll(page, selector):
    """What an open page is told when it next asks."""
    asking = page.one(selector)
    included = f"?showing={page.one(asking['hx-include'])['value']}" if "hx-include" in asking else ""
    return page.visitor.get(asking["hx-get"] + included, IN_PAGE)


@pytest.mark.slow
@pytest.mark.parametrize(("first", "second"), list(permutations(["pause", "today", "raid", "contest"], 2)))
def test_every_pair(press, teacher, desk, pupil, class_world, first, second):
    board = pupil.get("/leaderboard/")
    open_desk = press(first)
    new_desk = press(second)
    both = {first, second}
    is_paused = "pause" in both and second != "raid"  # starting a raid lifts Pause
    expected = "paused" if is_paused else next(each for each in ("raid", "contest", "today") if each in both)

    projector = teacher.get(desk + "projector/")
    assert new_desk.values("data-lesson") == projector.values("data-lesson") == [expected]
    assert poll(open_desk, ".register").values("data-lesson") == [expected]
    assert poll(new_desk, ".register").values("data-lesson") == []
    assert bool(new_desk.all("#resume")) == bool(projector.all(".paused, [data-paused]")) == is_paused
    assert bool(new_desk.all("[data-raid-on]")) == bool(projector.all(".raid-screen")) == ("raid" in both)
    assert (": contest" in projector.text) == ("contest" in both and "raid" not in both)

    heard = json.loads(pupil.get(board.one("#bell")["data-url"], IN_PAGE).content)
    is_sent = "today" in both and "raid" not in both
    assert heard.get("go") == (class_world.get_absolute_url() if is_sent else None)
    home = pupil.get("/")
    assert (not home.all("#bell .note[hidden]")) == is_paused
    assert bool(home.all("[data-raid-link]")) == ("raid" in both)
    assert ("Contest on now" in home.text) == ("contest" in both and not is_paused)

    said = " ".join(new_desk.texts("main > .note"))
    assert ("on their way" in said) == (second == "today" and is_sent)
    assert ("A raid is on" in said) == (first == "raid" and second != "pause")
    assert ("press Resume" in said) == (first == "pause" and second != "raid")


@pytest.mark.slow
@pytest.mark.parametrize("button", ["pause", "today", "raid", "contest"])
def test_a_raids_ending_hears_what_comes_next(press, teacher, desk, pupil, class_world, button):
    press("raid")
    Raid.objects.update(ending="won")
    ending, screen = pupil.get(Raid.objects.get().get_absolute_url()), teacher.get(desk + "projector/")
    assert poll(ending, "[data-lesson]").status == poll(screen, "[hx-get]").status == 204
    press(button)
    heard, projector = poll(ending, "[data-lesson]"), teacher.get(desk + "projector/")
    assert poll(screen, "[hx-get]").headers["HX-Refresh"] == "true"
    assert bool(projector.all("[data-ended]")) == (button == "pause")
    if button == "today":
        assert heard.headers["HX-Redirect"] == class_world.get_absolute_url()
    else:
        assert heard.all({"pause": "[data-paused]", "raid": "[data-raid-link]", "contest": "[data-next-world]"}[button])
        assert projector.values("data-lesson") == heard.values("data-lesson")


@pytest.mark.slow
def test_todays_world_waits_until_a_won_raid_has_been_enjoyed(press, teacher, desk, pupil, class_world):
    press("raid")
    press("today")
    Raid.objects.update(ending="won")
    ending = pupil.get(Raid.objects.get().get_absolute_url())
    assert (ending.ended, poll(ending, "[data-lesson]").status) == ("won", 204)
    teacher.get(desk + "projector/").submit("form.below", action="put_away")
    assert poll(ending, "[data-lesson]").headers["HX-Redirect"] == class_world.get_absolute_url()


@pytest.mark.slow
def test_a_pupil_who_sat_out_a_rematch_is_not_left_on_the_old_ending(press, pupil, class_world):
    press("raid")
    Raid.objects.update(ending="won")
    ending = pupil.get(Raid.objects.get().get_absolute_url())
    press("raid")
    press("today")
    assert poll(ending, "[data-lesson]").all("[data-raid-link]")
    Raid.objects.open().update(ending="closed")
    assert poll(ending, "[data-lesson]").headers["HX-Redirect"] == class_world.get_absolute_url()


@pytest.mark.slow
def test_closing_asks_first_and_a_podium_can_be_shown_over_a_raid(press, teacher, desk, pupil, class_world):
    press("contest")
    PlayerFactory(account=pupil.account, world=class_world, score=3)
    question = press("raid").link("Close the contest")
    assert class_world.seasons.open().contests().exists()
    closed = question.submit()
    assert "podium is on the projector" not in closed.text
    assert closed.link("Show it anyway").all("[data-podium]")

    question = teacher.get(desk + "projector/").submit("[data-raid-controls]", action="close")
    assert (question.href("Cancel"), Raid.objects.open().count()) == (desk + "projector/", 1)
    assert question.submit().ended == "closed"


@pytest.mark.slow
def test_a_contest_that_todays_world_holds_is_not_what_the_class_is_doing(press, teacher, desk, classroom, worlds):
    press("contest")
    page = teacher.post(desk + "today/", {"world": add_world(classroom, worlds["road"]).slug})
    projector = teacher.get(desk + "projector/")
    assert page.values("data-lesson") == projector.values("data-lesson") == ["today"]
    assert projector.texts("h2") == ["The Open Road"]


@pytest.mark.slow
def test_resuming_on_the_projector_reaches_the_class_page(press, teacher, desk):
    press("raid")
    open_desk = press("pause")
    teacher.get(desk + "projector/").submit("[data-raid-controls]", action="resume")
    heard = poll(open_desk, ".register")
    assert (heard.values("data-lesson"), bool(heard.all("#pause")), heard.all(".chip.bad")) == (["raid"], True, [])


def test_a_removed_pupil_is_told_so(press, pupil, new_pupil, class_world):
    press("raid")
    run, raid = pupil.start(class_world), pupil.get(Raid.objects.get().get_absolute_url())
    pupil.account.memberships.update(removed=True)
    for page, choice in ((run, "north"), (raid, "k")):
        assert page.choose(choice, headers=IN_PAGE).headers["HX-Refresh"] == "true"
        assert pupil.get(page.url).all("[data-removed]")
    assert pupil.get(class_world.get_absolute_url()).all("[data-removed]")
    assert not pupil.get(new_pupil().start(class_world).url).all("[data-removed]")


@pytest.mark.slow
def test_the_projector_speaks_the_classs_language_and_the_class_page_the_teachers(press, teacher, desk, classroom):
    classroom.language = "de"
    classroom.save()
    Account.objects.filter(pk=teacher.account.pk).update(language="fr")
    press("raid")
    projector = teacher.get(desk + "projector/")
    pages = [projector, poll(projector, ".fight"), projector.submit("[data-raid-controls]", action="close")]
    assert [page.headers["Content-Language"] for page in (*pages, teacher.get(desk))] == ["de", "de", "de", "fr"]
