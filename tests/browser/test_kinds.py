"""Questions with several parts, by taps, by keyboard and without scripts."""

import pytest
from playwright.sync_api import expect

from tests.browser.people import PHONE
from tests.play.kinds import WITH_PARTS

pytestmark = pytest.mark.slow


def as_sheet(kind):
    fields = WITH_PARTS[kind][0]
    answers = [(f"{side} {at}", each) for side in ("right", "wrong") for at, each in enumerate(fields.get(side, []), 1)]
    columns = {"kind": kind, "question": fields["text"], "right 1": ""} | dict(answers)
    return "\t".join(columns) + "\n" + "\t".join(columns.values())


def fill_in(person, texts):
    person.skip_click_guard()
    for box in person.page.locator("[type=checkbox][name=answer]").all():
        box.set_checked(box.get_attribute("data-answer") in texts)
    for part, text in zip(person.page.locator("[data-part]").all(), texts, strict=False):
        part.select_option(label=text) if part.locator("option").count() else part.fill(text)


def picked(person):
    return [each.input_value() for each in person.page.locator("[data-part]").all()]


@pytest.mark.parametrize("scripts", [True, False])
@pytest.mark.parametrize("kind", WITH_PARTS)
def test_it_is_answered_and_reviewed_on_a_phone(lesson, kind, scripts):
    _fields, right, wrong = WITH_PARTS[kind]
    _, ann = lesson(as_sheet(kind), viewport=PHONE, java_script_enabled=scripts)
    for texts, verdict in ((wrong, "wrong"), (right, "right")):
        while not ann.page.locator("#choice-answer").count():
            ann.choose("defend")
        fill_in(ann, texts)
        if scripts:
            assert ann.clipped_text() == []
            ann.check_access()
        ann.choose("answer")
        assert ann.page.get_attribute("[data-verdict]", "data-verdict") == verdict
        if verdict == "wrong":
            assert ann.page.locator("form [data-marked=wrong], .question [data-marked=wrong]").count() in (1, 2)
            if scripts:
                ann.check_access()
            ann.choose("continue")


def test_words_are_tapped_into_order_taken_back_and_dragged(lesson):
    _, ann = lesson("kind\tquestion\tright\norder\tSay it.\tthe cat saw the dog", viewport=PHONE, has_touch=True)
    ann.choose("attack")
    ann.skip_click_guard()

    def chip(word, which=":not(.used)"):
        return ann.page.locator(f"[data-chip={word}]{which}").first

    for word in ("the", "dog", "saw", "the"):
        chip(word).tap()
    chip("dog", ".used").tap()
    assert picked(ann) == ["the", "", "saw", "the", ""]
    chip("dog").drag_to(ann.page.locator("[name=part-5]"))
    ann.page.click("#choice-answer")
    ann.sees("Fill in every part")
    assert picked(ann) == ["the", "", "saw", "the", "dog"]
    ann.skip_click_guard()
    chip("cat").tap()
    ann.choose("answer")
    assert ann.page.get_attribute("[data-verdict]", "data-verdict") == "right"


@pytest.mark.parametrize("kind", WITH_PARTS)
def test_the_keyboard_alone_answers(lesson, kind):
    _, ann = lesson(as_sheet(kind))
    ann.turn(lambda: ann.page.keyboard.press("a"))
    ann.page.wait_for_timeout(1200)
    wanted = list(WITH_PARTS[kind][1])
    for _stop in range(25):
        focused = ann.page.locator(":focus")
        if focused.get_attribute("id") == "choice-answer":
            break
        if focused.get_attribute("type") == "checkbox" and focused.get_attribute("data-answer") in wanted:
            ann.page.keyboard.press(" ")
        elif focused.get_attribute("data-part"):
            ann.page.keyboard.type(wanted.pop(0))
        ann.page.keyboard.press("Tab")
    ann.turn(lambda: ann.page.keyboard.press("Enter"))
    assert ann.page.get_attribute("[data-verdict]", "data-verdict") == "right"


def test_a_right_to_left_question_begins_at_the_right(lesson):
    _, ann = lesson("מי נובח? {=כלב ~חתול}")
    ann.choose("attack")
    first, second = (ann.page.locator(f"#choice-{letter}").bounding_box()["x"] for letter in "ab")
    assert first > second
    expect(ann.page.locator("#prompt")).to_have_css("direction", "rtl")
