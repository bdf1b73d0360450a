import pytest
from playwright.sync_api import expect

from tests.browser.test_learning import CLASS_WITH_QUESTIONS

pytestmark = pytest.mark.slow
SMALL_PHONE = {"width": 360, "height": 560}


@pytest.fixture
def lesson(site, person):
    """The teacher at the class page, the projector, and the link by which pupils join the class."""
    class_id, code = site.python(CLASS_WITH_QUESTIONS).split()
    teacher, projector = person().log_in("Head"), person().log_in("Head")
    teacher.page.goto(f"/teach/classes/{class_id}/")
    projector.page.goto(f"/teach/classes/{class_id}/projector/")
    return teacher, projector, f"/join/{code}/"


def answer(pupil, text):
    pupil.page.fill("#answer", text)
    pupil.turn(lambda: pupil.page.press("#answer", "Enter"))


def test_a_raid_reaches_every_screen_from_start_to_victory(site, person, lesson):
    teacher, projector, link = lesson
    ann, bob = person(viewport=SMALL_PHONE).sign_up("Ann", link), person().sign_up("Bob", link)
    ann.start(teacher.page.get_attribute("[data-world]", "data-world"))
    run, north = ann.page.url, ann.page.locator("#choice-north").bounding_box()
    teacher.unfold("raid")
    with teacher.page.expect_navigation():
        teacher.page.get_by_role("button", name="Start a raid").dblclick()
    expect(teacher.page.locator("[data-raid]")).to_be_hidden()
    projector.sees("The Playground Golem")
    ann.sees("Join the raid")  # with no click
    assert ann.page.locator("#choice-north").bounding_box() == north
    for pupil, role in ((ann, "k"), (bob, "w")):
        pupil.click("Join the raid")
        pupil.choose(role)
    ann.page.fill("#answer", "Par")
    answer(bob, "Paris")
    bob.check_access()
    bob.turn(bob.page.locator("#choice-special").dblclick)
    projector.sees("casts a spell")
    projector.check_access()
    teacher.check_access()
    projector.click("Pause the raid")
    expect(ann.page.locator("#answer")).to_be_hidden()
    teacher.click("Resume the raid")
    expect(ann.page.locator("#answer")).to_be_visible()
    expect(ann.page.locator("#answer")).to_have_value("Par")
    answer(ann, "Lyon")
    ann.choose("continue")
    answer(ann, "Paris")
    for box in ann.page.locator("#front, #choices button").evaluate_all(
        "parts => parts.map(part => part.getBoundingClientRect().toJSON())"
    ):
        assert 0 <= box["top"] <= box["bottom"] - 44 <= SMALL_PHONE["height"] - 44
    site.sql("UPDATE game_raid SET boss_hp = 10")
    ann.turn(lambda: ann.page.keyboard.press("1"))
    bob.sees("Victory!")
    expect(projector.page.locator(".fanfare")).to_be_hidden()  # since it now asks for less motion
    expect(projector.page.locator("[data-most-missed]")).to_contain_text("Capital of France?")
    for each in (projector, ann):
        each.check_access()
    ann.click("Back to your run")
    assert ann.page.url == run


def test_without_javascript_and_with_back_and_a_second_tab(person, lesson):
    teacher, _, link = lesson
    ann = person(java_script_enabled=False).sign_up("Ann", link)
    teacher.unfold("raid")
    teacher.click("Start a raid")
    ann.page.goto("/")
    ann.click("Join the raid")
    ann.click("Thief")
    answer(ann, "Paris")
    other = ann.page.context.new_page()
    other.goto(ann.page.url)
    ann.click("Strike")
    other.click("#choice-strike")
    expect(other.locator("[data-notice]")).to_contain_text("out of date")
    ann.page.go_back()
    ann.page.reload()
    assert (ann.page.get_attribute("[data-menu]", "data-menu"), ann.stat("dealt")) == ("question", 8)
