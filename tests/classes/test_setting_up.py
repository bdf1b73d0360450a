import re

import pytest
import segno

from game.classes.joining import key_for
from game.models import Account, Classroom, Item, World
from game.web.reach import Reach
from tests.factories import ClassroomFactory
from tests.visitors import TestVisitor


@pytest.mark.slow
@pytest.mark.full_lists
@pytest.mark.parametrize(("sent", "copied"), [({}, "quest"), ({"world": "town"}, "town")])
def test_a_new_class_needs_only_a_name_and_gets_its_own_world(worlds, owner, sent, copied):
    page = owner.get("/teach/classes/new/").submit(name="7B", **sent)
    (code,), (slug,) = page.values("data-join-code"), page.values("data-world")
    assert re.fullmatch(r"[A-Z2-9]{6}", code)
    assert not set(code) & set("O0I1LS5Z2")
    copy, original = World.objects.get(slug=slug), worlds[copied]
    assert copy.name == original.name
    for kind in ("items", "creatures", "scenes"):
        assert getattr(copy, kind).count() == getattr(original, kind).count()
    assert {c.drop.world for c in copy.creatures.exclude(drop=None)} == {copy}
    shop = page.link("Game").link("Shop")
    assert len(shop.texts("#result_list tbody tr")) == Item.objects.filter(world=copy).count()


@pytest.mark.parametrize("slug", ["nowhere", "own"])
def test_a_new_class_can_only_start_from_a_built_in_world(teacher, class_world, slug):
    page = teacher.get("/teach/classes/new/").submit(name="7B", world=class_world.slug if slug == "own" else slug)
    assert "Choose one of the games" in page.errors and page.one("[name=name]")["value"] == "7B"


def test_a_teacher_copies_built_in_worlds_and_their_own_but_no_others(teacher, desk, class_world, settings):
    def add(slug):
        return teacher.get(f"{desk}game/").submit("form:has([name=source])", source=slug)

    assert "valid choice" in add(ClassroomFactory().worlds.get().slug).errors
    add("road")
    assert add(class_world.slug).texts("[data-world] h2") == ["The Adventure", "The Open Road", "The Adventure 2"]
    settings.WORLDS_PER_TEACHER = 3
    assert "can have 3 worlds" in add("road").text
    assert "can have 3 worlds" in teacher.get("/teach/classes/new/").submit(name="8C").errors
    assert teacher.account.classrooms.count() == 1


def test_a_newcomer_signs_up_on_the_way_in(classroom, class_world, visitor):
    code = classroom.code.lower()
    form = visitor.get("/join/").submit(code=f" {code[:3]}-{code[3:]} ")
    home = visitor.sign_up("Ann", url=form.url)
    assert class_world.get_absolute_url() in home.values("href")
    assert Account.objects.get(username="Ann").managed_by == classroom


def test_somebody_logged_in_joins_by_a_button_and_can_be_in_several_classes(classroom, pupil):
    other = ClassroomFactory()
    page = pupil.get(f"/join/{other.code}/")
    assert pupil.account.memberships.count() == 1
    page.submit()
    pupil.account.refresh_from_db()
    assert (pupil.account.memberships.count(), pupil.account.managed_by) == (2, classroom)


def test_the_projector_shows_the_link_as_a_qr_code(teacher, desk, classroom, settings):
    settings.REACH = Reach("--host", "192.168.1.20", 8000, lan=True)
    page = teacher.get(desk + "projector/")
    expected = segno.make(f"http://192.168.1.20:8000/join/{classroom.code}/?key={key_for(classroom.code)}").svg_inline(
        border=3
    )
    assert re.search(r'd="([^"]+)"', expected)[1] in page.html
    assert page.values("data-join-code") == [classroom.code]


@pytest.mark.slow
def test_closing_joining_and_changing_the_code(classroom, switch, visitor):
    url = f"/join/{classroom.code}/"
    open_form = visitor.get(url)
    switch("close_joining")
    assert (
        "not taking new pupils"
        in open_form.submit(username="Ann", password1="x-7 otters", password2="x-7 otters").notice
    )
    assert not Account.objects.filter(username="Ann").exists()
    switch("open_joining")
    (new,) = switch("new_code").values("data-join-code")
    assert (visitor.get(url).status, visitor.get(f"/join/{new}/").status) == (404, 200)


def test_a_guesser_is_slowed_and_classmates_are_not(classroom, visitor):
    form = visitor.get("/join/")
    assert [form.submit(code="WRONG").status for _ in range(11)] == [200] * 10 + [429]
    assert form.submit(code=classroom.code).status == 429
    assert TestVisitor().get(f"/join/{classroom.code}/").status == 200


@pytest.mark.slow
def test_a_guesser_who_drops_cookies_is_slowed_too(db):
    guesser, statuses = TestVisitor(), []
    for _ in range(301):
        guesser.client.cookies.clear()
        statuses.append(guesser.get("/join/WRONG/").status)
    assert statuses == [404] * 300 + [429]


def test_new_slips_are_for_those_who_have_not_played(teacher, desk, pupil, new_pupil):
    pupil.start("road")
    new_pupil(username="Absent")
    assert teacher.get(desk + "slips/").submit().texts("[data-username]") == ["Absent"]


def test_a_class_can_require_generated_names(teacher, desk, pupil, class_world):
    teacher.get(desk + "settings/").submit(generated_names="on")
    assert Classroom.objects.get().generated_names
    assert "Pick one of the names" in pupil.start(class_world, name="My Real Name").errors
    assert pupil.start(class_world).menu == "main"
