"""What the reading aids do to a page. `test_fit` checks that it still fits, and `test_aloud` the voice."""

import json

import pytest
from playwright.sync_api import expect

from game.accounts.reading_aids import AIDS
from tests.browser.people import PHONE
from tests.browser.test_learning import CLASS_WITH_QUESTIONS

pytestmark = pytest.mark.slow


def style(person, selector, name):
    return person.page.locator(selector).first.evaluate("(each, name) => getComputedStyle(each)[name]", name)


def animations(person):
    """All that the page has, whether or not they are over."""
    return person.page.evaluate(
        """[...document.querySelectorAll("*")].flatMap(each => [null, "::after"].map(
            part => getComputedStyle(each, part).animationName)).filter(name => name !== "none")"""
    )


@pytest.mark.parametrize("scripts", [True, False])
def test_a_pupil_sets_them_in_mid_run_and_goes_back(person, scripts):
    ann = person(java_script_enabled=scripts).sign_up("Ann")
    ann.start("quest")
    run = ann.page.url
    ann.click("Quit")
    ann.click("No, keep playing")
    ann.click("Reading support")
    for label in ("Plain, widely spaced letters", "Larger text", "High contrast"):
        ann.page.get_by_label(label).check()
    ann.send()
    ann.sees("Saved.")
    ann.click("Back to where you were")
    assert ann.page.url == run
    assert (style(ann, "html", "fontSize"), style(ann, "body", "color")) == ("20px", "rgb(0, 0, 0)")
    assert (style(ann, ".line", "fontStyle"), style(ann, ".caption", "textTransform")) == ("normal", "none")
    assert style(ann, ".hint", "letterSpacing") != "normal"
    fonts = "[...document.fonts].filter(font => font.status === 'loaded').map(font => font.family)"
    assert "Atkinson Hyperlegible Next" in ann.page.evaluate(f"document.fonts.ready.then(() => {fonts})")


def test_the_browser_can_ask_for_high_contrast(person):
    visitor = person(contrast="more")
    visitor.page.goto("/")
    expect(visitor.page.locator("body")).to_have_css("color", "rgb(0, 0, 0)")
    visitor.check_access(high_contrast=True)


def test_less_motion_stops_what_the_browsers_own_setting_stops(site, person):
    site.set_numbers(monster_percent=500, start_health=500)
    ann = person().sign_up("Ann")
    ann.start("adventure")
    for choice in ("descend", "attack"):
        ann.choose(choice)
    assert "lunge" in animations(ann)
    site.sql("""UPDATE game_account SET reading = '["still"]'""")
    ann.page.reload()
    ann.choose("attack")
    assert animations(ann) == ["cover"]
    ann.start("quest")
    assert set(animations(ann)) == {"cover", "hold-still"}  # which guard against a double click


def test_a_teachers_own_aids_on_their_other_pages(site, person):
    class_id, code = site.python(CLASS_WITH_QUESTIONS).split()
    person().sign_up("Ann", f"/join/{code}/")
    site.sql(f"UPDATE game_account SET reading = '{json.dumps(AIDS)}'")
    teacher, base = person().log_in("Head"), f"/teach/classes/{class_id}/"
    pupil = f"{base}pupils/{site.sql('SELECT account_id FROM game_membership')[0][0]}/"
    for url in ("/teach/", pupil, pupil + "reading/", base + "learning/", base + "projector/", "/nowhere/", "/admin/"):
        teacher.page.goto(url)
        assert style(teacher, "h1", "fontFamily").startswith('"Atkinson')
        assert (url, teacher.clipped_text(), teacher.clipped_at(PHONE)) == (url, [], [])
        teacher.check_access(high_contrast=True)
    teacher.page.goto(base)
    teacher.unfold("raid")
    teacher.click("Start a raid")
    teacher.click("Projector")
    teacher.sees("The Playground Golem")
    assert teacher.clipped_text() == []
