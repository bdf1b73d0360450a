import pytest
from playwright.sync_api import expect

from tests.browser.people import PHONE

pytestmark = pytest.mark.slow
CHOICE = r"Is \(\frac{1}{2}\) a half? {=Yes it is ~1 ~2 ~לא ~" + "w" * 200 + "}"


def menu_of(person):
    return person.page.get_attribute("[data-menu]", "data-menu")


def test_a_hammered_key_or_a_number_does_not_answer_but_a_letter_does(lesson):
    _, ann = lesson(CHOICE)
    page = ann.page
    ann.turn(lambda: page.keyboard.press("a"))
    for key in "aaaaaaa12":
        page.keyboard.press(key)
        page.wait_for_timeout(300)
    assert menu_of(ann) == "question"
    expect(page.locator(".echo")).to_be_visible()
    assert page.locator("#announcer mfrac").count() == 1
    ann.check_access()
    letter = page.get_attribute('[data-answer="1"]', "value")
    ann.turn(lambda: page.keyboard.press(letter))
    page.keyboard.press(letter)
    page.wait_for_timeout(200)
    assert menu_of(ann) == "review"
    ann.check_access()
    ann.turn(lambda: page.keyboard.press("x"))
    assert menu_of(ann) == "duel"


@pytest.mark.parametrize("scripts", [True, False])
def test_the_second_half_of_a_double_click_does_not_answer(lesson, scripts):
    _, ann = lesson(CHOICE, java_script_enabled=scripts)
    page = ann.page
    ann.choose("attack")
    box = page.locator("#choice-a").bounding_box()
    page.reload()
    page.mouse.click(box["x"] + 20, box["y"] + 20)
    page.wait_for_timeout(700)
    assert menu_of(ann) == "question"
    page.mouse.click(box["x"] + 20, box["y"] + 20)
    page.wait_for_selector("[data-verdict]")


def test_typing_on_a_phone_with_its_keyboard_open(lesson):
    _, ann = lesson("Which city is the capital of Colombia? {=Bogotá}", viewport=PHONE)
    page = ann.page
    ann.choose("attack")
    expect(page.locator("#answer")).to_be_focused()
    page.set_viewport_size({"width": 360, "height": 260})
    for part in ("#prompt", "#answer", "#choice-answer", "#choice-pass"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    ann.turn(lambda: page.keyboard.type("bogota\n"))
    assert ann.stat("sparks") == 1


def test_buttons_type_letters_where_the_cursor_is_and_a_number_gets_a_pad(lesson):
    _, ann = lesson("pupil - élève\nboy - garçon\ncold - -3\nwarm - 20", viewport=PHONE)
    page, seen = ann.page, set()
    while len(seen) < 2:
        ann.choose("attack" if menu_of(ann) == "duel" else "continue")
        if menu_of(ann) == "question":
            keys = page.locator("[data-insert]")
            page.fill("#answer", "12")
            page.keyboard.press("ArrowLeft")
            ann.skip_click_guard()
            page.wait_for_timeout(600)
            keys.first.dblclick()
            seen.add((page.input_value("#answer"), keys.count(), page.get_attribute("#answer", "inputmode")))
            expect(page.locator("#answer")).to_be_focused()
            ann.choose("pass")
    assert seen == {("1çç2", 3, None), ("1−−2", 1, "decimal")}
