from datetime import UTC, date, datetime, timedelta

import pytest
from django.utils import timezone

from game.models import Homework, Membership, Question, Topic, World
from game.web import addresses
from game.worlds.adding import add_world
from rpgsite import environment
from tests.factories import ClassroomFactory, MembershipFactory, TopicFactory
from tests.learning.conftest import answer
from tests.library.pages import plan_of
from tests.visitors import TestVisitor

DAY = timedelta(days=1)


@pytest.fixture
def set_homework(teacher, desk):
    return lambda **fields: teacher.get(desk).submit("[data-homework]", **fields)


def progress(visitor):
    cards = visitor.get("/").all("[data-homework-done][data-homework-target]")
    return [(int(each["data-homework-done"]), int(each["data-homework-target"])) for each in cards]


def states(teacher, desk):
    page = teacher.get(desk).link("right answers by")
    return {each["data-pupil"]: (each["data-state"], int(each["data-done"])) for each in page.all("[data-state]")}


def generated(key):
    return Topic.objects.get(generator=key).pk


@pytest.mark.slow
def test_right_answers_count_from_then_on_across_runs_and_devices(register, set_homework, pupil, teacher, desk):
    World.objects.update(question_every=1, ambush_chance=0)
    Question.objects.exclude(pk=register.france.pk).delete()
    page = answer(pupil.start(register.world), "Paris")
    assert (progress(pupil), page.all("[data-towards-homework]")) == ([], [])
    fields = {"world": register.world.slug, "target": 3, "due": timezone.localdate().isoformat()}
    assert "home pages" in teacher.post(teacher.get(desk).form("[data-homework]")[0], fields).text
    assert progress(pupil) == [(0, 3)]
    page = answer(answer(answer(page, "Lyon"), ""), "Paris")
    assert page.texts("[data-towards-homework]") == ["Homework: 1 of 3"]
    assert page.go_to("quit").choose("yes").values("data-homework-done") == ["1"]
    at_home = TestVisitor(pupil.account)
    page = answer(answer(at_home.get("/").link("Do the homework").submit(), "Paris"), "Paris")
    assert page.texts("[data-towards-homework]") == ["✓ Homework done"]
    answer(page, "Paris")
    assert progress(pupil) == [(3, 3)]
    assert states(teacher, desk) == {pupil.account.username: ("done", 3)}


@pytest.mark.slow
def test_done_started_not_started_and_late(register, set_homework, teacher, desk, classroom):
    elsewhere = add_world(classroom, register.world)
    set_homework(world=register.world.slug, target=2)
    Homework.objects.update(set_at=timezone.now() - 30 * DAY)
    week_ago = timezone.now() - 7 * DAY
    register.says("Ann", register.france, "Paris", "Paris", given_at=week_ago)
    register.says("Bo", register.france, "Lyon", given_at=week_ago)
    register.says("Cy", register.france, "Paris", "Paris", given_at=week_ago, world=World.objects.get(slug="road"))
    register.says("Ed", register.france, "Paris", given_at=week_ago)
    register.says("Ed", register.france, "Paris", given_at=week_ago, world=elsewhere)
    register.says("Di", register.france, "Paris", "Paris")
    assert states(teacher, desk) == {
        "Ann": ("done", 2),
        "Bo": ("started", 0),
        "Cy": ("not_started", 0),
        "Di": ("done", 2),
        "Ed": ("done", 2),
    }
    assert teacher.get(desk).texts("[data-count]") == ["Done 3", "Started 1", "Not started 1"]
    Homework.objects.update(due=timezone.localdate() - DAY)
    Membership.objects.update(joined_at=week_ago - 30 * DAY)
    assert states(teacher, desk) == {
        "Ann": ("done", 2),
        "Bo": ("late", 0),
        "Cy": ("late", 0),
        "Di": ("late", 2),
        "Ed": ("done", 2),
    }
    assert progress(TestVisitor(register["Ann"])) == []
    assert "you can still finish it" in TestVisitor(register["Bo"]).get("/").text
    Homework.objects.update(due=timezone.localdate() - 8 * DAY)
    assert progress(TestVisitor(register["Bo"])) == []
    old = teacher.get(desk).link("Results").link("All homework").link("right answers by")
    assert old.one("[data-pupil=Di]")["data-done"] == "0"


@pytest.mark.slow
@pytest.mark.parametrize(("second", "state"), [(-1, "done"), (0, "late")])
def test_the_due_date_ends_at_midnight_in_the_sites_zone(register, teacher, desk, settings, second, state):
    settings.TIME_ZONE = "America/New_York"  # whose clocks went forward on that day
    set_at, midnight = datetime(2026, 3, 1, tzinfo=UTC), datetime(2026, 3, 9, 4, tzinfo=UTC)
    work = Homework.objects.create(world=register.world, target=1, due=date(2026, 3, 8), set_at=set_at)
    register.says("Ann", register.france, "Paris", given_at=midnight + timedelta(seconds=second))
    Membership.objects.update(joined_at=None)  # as for a pupil from an earlier release
    assert teacher.get(f"{desk}homework/{work.pk}/").values("data-state") == [state]
    assert "midnight, America/New_York time" in teacher.get(desk).text


@pytest.mark.slow
def test_only_ticked_topics_count_and_the_plan_is_left_alone(register, set_homework, classroom):
    set_homework(topics=[register.nile.topic_id, generated("times")])
    assert plan_of(classroom) == {"Capitals": "now", "Rivers": "now"}
    register.says("Ann", register.france, "Paris")
    register.says("Ann", register.nile, "Nile")
    ann = TestVisitor(register["Ann"])
    assert progress(ann) == [(1, 20)]
    assert "Times tables and division, Rivers" in ann.get("/").text


@pytest.mark.slow
def test_a_double_click_sets_it_once(register, teacher, desk):
    page = teacher.get(desk)
    for _ in range(2):
        page.submit("[data-homework]", topics=generated("chance"))
    assert Homework.objects.count() == 1


@pytest.mark.slow
def test_mistakes_are_named_and_nothing_is_lost(register, teacher, desk):
    form, ticks, chance = teacher.get(desk), "topics", str(generated("chance"))
    for fields, cause in [
        ({"target": 0}, "from 1 to 1000"),
        ({"target": 1001}, "from 1 to 1000"),
        ({"due": ""}, "Choose a day"),
        ({"due": "03/04/2030"}, "year first"),
        ({"due": timezone.localdate() - DAY}, "That day is over"),
        ({"due": "9999-12-31"}, "within a year"),
        ({"world": ClassroomFactory().worlds.get().slug}, "this class’s worlds"),
        ({ticks: [chance, "999999"]}, "has been deleted"),
        ({ticks: [chance, TopicFactory().pk]}, "has been deleted"),
        ({ticks: [chance, "9" * 30]}, "has been deleted"),
        ({ticks: [chance, TopicFactory(world=register.world).pk]}, "has no questions"),
    ]:
        page = form.submit("[data-homework]", **{"target": 7, ticks: chance, **fields})
        assert cause in page.errors
        kept = page.form("[data-homework]")[1]
        assert (kept["target"], kept[ticks][-1]) == ([str(fields.get("target", 7))], chance)
    assert not Homework.objects.exists()


@pytest.mark.slow
def test_an_empty_plan_needs_a_topic(set_homework):
    assert "nothing to ask yet" in set_homework().errors


@pytest.mark.slow
def test_there_is_a_limit(register, set_homework, monkeypatch):
    monkeypatch.setattr("game.learning.homework.MOST_AT_ONCE", 1)
    set_homework()
    assert "at once" in set_homework(topics=generated("chance")).text
    assert Homework.objects.count() == 1


@pytest.mark.slow
def test_changing_it_and_withdrawing_it(register, set_homework, pupil):
    page = set_homework().link("right answers by")
    assert "That day is over" in page.submit(due="2020-01-01").errors
    page.submit(target=4)
    assert progress(pupil) == [(0, 4)]
    page.link("Withdraw it").submit()
    assert progress(pupil) == []


def test_only_the_classs_pupils_see_it(register, set_homework, teacher, pupil, desk):
    set_homework()
    assert progress(TestVisitor(MembershipFactory().account)) == progress(teacher) == []
    teacher.get(f"{desk}pupils/{pupil.account.pk}/").submit(action="remove")
    assert (progress(pupil), states(teacher, desk)) == ([], {})


@pytest.mark.slow
def test_a_pupil_who_joins_after_the_due_date_is_not_late(register, teacher, desk):
    Homework.objects.create(world=register.world, target=2, due=timezone.localdate() - DAY)
    register["Ann"].memberships.update(joined_at=timezone.now() - 2 * DAY)
    newcomer = TestVisitor(register["Bo"])
    assert (states(teacher, desk), progress(newcomer)) == ({"Ann": ("late", 0)}, [])


@pytest.mark.slow
def test_a_forgotten_pause_is_pointed_out(register, set_homework):
    register.classroom.pause()
    assert "while the class is paused" in set_homework().text


@pytest.mark.parametrize(
    ("host", "reach"),
    [
        *((host, "computer") for host in ("127.0.0.1:8000", "[::1]", "localhost", "game.localhost")),
        *((host, "network") for host in ("192.168.1.20:8000", "100.64.3.3", "[fd00::1]", "laptop", "game.local")),
        *((host, "anywhere") for host in ("game.school.example", "8.8.8.8")),
    ],
)
def test_who_can_reach_an_address(host, reach):
    assert addresses.scope_of_url(f"http://{host}") == reach


@pytest.mark.slow
def test_the_form_says_if_pupils_cannot_reach_the_site(teacher, desk, settings):
    for url, warned in (("http://192.168.1.20:8000", True), ("http://game.school.example", False)):
        settings.SITE_URL = url
        assert bool(teacher.get(desk).all("[data-homework] [data-out-of-reach]")) == warned


def test_the_time_zone_is_the_machines_unless_one_is_set(monkeypatch):
    monkeypatch.setattr("tzlocal.get_localzone_name", lambda: "Asia/Kolkata")
    assert environment.time_zone() == "UTC"
    monkeypatch.delenv("RPGSITE_TIME_ZONE")
    assert environment.time_zone() == "Asia/Kolkata"
    monkeypatch.setattr("tzlocal.get_localzone_name", lambda: None)
    assert environment.time_zone() == "UTC"
