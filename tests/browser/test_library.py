"""The library and the class page in a browser, with every click counted."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.people import LAPTOP, PHONE, Person
from tests.factories import PASSWORD

pytestmark = pytest.mark.slow
TERM = "topic,question,right\n" + "".join(f"Unit {n},Question {n}?,yes\n" for n in range(1, 13))
FIVE_CLASSES = """
from game.classes.creating import create_class
for name in "ABCDE":
    create_class(Account.objects.get(username="Head"), f"8{name}", World.objects.get(slug="quest"))
"""
COUNT_CLICKS = (
    """addEventListener("pointerdown", () => { sessionStorage.clicks = +(sessionStorage.clicks ?? 0) + 1; }, true)"""
)
CONTROLS_IN_VIEW = """(within) =>
    [...document.querySelectorAll(`:is(${within}) :is(a, button, input, select, textarea, summary)`)]
    .filter((each) => each.checkVisibility() && each.getBoundingClientRect().top < innerHeight).length"""


def counted(somebody):
    somebody.page.add_init_script(COUNT_CLICKS)
    return somebody


def clicks(somebody):
    """Since it was last asked."""
    return int(
        somebody.page.evaluate("() => { const n = sessionStorage.clicks; sessionStorage.clicks = 0; return n; }")
    )


def type_in(somebody, name, text):
    """A box that lacks the focus costs a click."""
    somebody.wait_for_autofocus()
    box = somebody.page.locator(f"[name={name}]")
    if not box.evaluate("box => box === document.activeElement"):
        somebody.skip_click_guard()
        box.click()
    box.fill(text)


def sign_up(somebody, name):
    type_in(somebody, "username", name)
    for box in ("password1", "password2"):
        somebody.page.fill(f"[name={box}]", PASSWORD)  # reached with Tab
    somebody.send()


def test_from_a_new_site_to_a_pupil_answering_pasted_questions(empty_site, chromium):
    server = empty_site.serve()
    teacher, ann = (counted(Person(chromium, server.url)) for _ in range(2))
    teacher.page.goto(re.search(r"/invite/\S+/", server.output)[0])
    sign_up(teacher, "Head")
    teacher.click("New class")
    type_in(teacher, "name", "7B")
    teacher.click("Make the class")
    teacher.click("Bring in questions")
    type_in(teacher, "text", "dog - chien\ncat - chat")
    teacher.click("Preview")
    teacher.click("Import")
    ann.page.goto(f"/join/{teacher.page.get_attribute('[data-join-code]', 'data-join-code')}/")  # by the QR code
    sign_up(ann, "Ann")
    if not ann.page.locator("[name=role]").count():
        ann.click("Play")
    ann.send()
    to_play = clicks(ann)
    while not ann.page.locator("[data-question]").count():
        ann.turn(ann.page.locator("[data-menu] button:not([aria-disabled])").first.click)
    assert ann.page.get_attribute("[data-question]", "data-question") in ("dog", "cat")
    assert clicks(teacher) + to_play <= 12


def test_a_term_goes_into_five_classes_and_one_correction_reaches_them_all(site, person, tmp_path):
    site.python(FIVE_CLASSES)
    (file := tmp_path / "term.csv").write_text(TERM)
    teacher = counted(person()).log_in("Head")
    page = teacher.page
    page.goto("/teach/")
    clicks(teacher)
    teacher.click("Library")
    teacher.click("Bring in questions")
    teacher.skip_click_guard()
    with page.expect_file_chooser() as chooser:
        page.click("[name=file]")
    chooser.value.set_files(file)
    teacher.click("Preview")
    for name in "ABCDE":
        page.get_by_role("checkbox", name=f"8{name}").click()
    teacher.click("Import")
    assert clicks(teacher) <= 10
    assert site.sql("SELECT COUNT(*) FROM game_planentry WHERE state = 'now' AND classroom_id > 0") == [(60,)]
    teacher.check_access()

    page.goto("/teach/classes/3/")
    teacher.click("Unit 2")
    teacher.click("Question 2?")
    teacher.wait_for_autofocus()
    page.keyboard.press("Enter")
    page.keyboard.press("Control+a")
    with page.expect_navigation():
        page.keyboard.type("no\n")
    assert clicks(teacher) <= 3
    assert dict(site.questions("text", "right"))["Question 2?"] == ["no"]


def test_type_enter_next(site, person):
    teacher = person().log_in("Head")
    page = teacher.page
    page.goto("/teach/library/topics/new/")
    for keys in (["Verbs\n"], ["to be\nêtre\n"], ["to have\navoir", "aller\nfaire\n\n"]):
        teacher.wait_for_autofocus()
        with page.expect_navigation():
            page.keyboard.type(keys[0])
            for more in keys[1:]:
                page.keyboard.press("Tab")
                page.keyboard.type(more)
    page.go_back()
    page.reload()
    assert site.questions("text", "right", "wrong") == [
        ("to be", ["être"], []),
        ("to have", ["avoir"], ["aller", "faire"]),
    ]
    teacher.check_access()
    page.get_by_role("checkbox", name="to be").check()
    with page.expect_navigation():
        page.get_by_role("button", name="Delete").dblclick()
    teacher.click("See it, or undo it")
    teacher.check_access()
    teacher.click("Undo")
    expect(page.locator("[data-question]")).to_have_count(2)


def test_a_plan_is_saved_without_javascript_on_a_phone(site, person):
    site.python(FIVE_CLASSES)
    teacher = person(java_script_enabled=False, viewport=PHONE).log_in("Head")
    teacher.page.goto("/teach/classes/1/plan/")
    row = teacher.page.get_by_role("group", name="Fractions")
    expect(row.get_by_label("Becomes now on")).to_be_hidden()
    row.get_by_role("radio", name="Not yet").check()
    row.get_by_label("Becomes now on").fill("2930-01-31")
    expect(teacher.page.get_by_role("button", name="Save the plan")).to_be_in_viewport()
    teacher.click("Save the plan")
    teacher.click("Today")
    teacher.sees("Next is Fractions")


@pytest.mark.looks
def test_the_class_page_has_twenty_controls_on_one_screen(site, person):
    site.python(FIVE_CLASSES)
    teacher = person(viewport=LAPTOP).log_in("Head")
    page = teacher.page
    page.goto("/teach/classes/1/")
    assert page.get_by_role("link", name="Open the site to the network").count() == 1  # on a closed laptop only
    assert page.evaluate(CONTROLS_IN_VIEW, "header, main") <= 20 + 1
    assert page.evaluate("document.querySelector('main').getBoundingClientRect().bottom") <= LAPTOP["height"]
