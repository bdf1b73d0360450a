import pytest
from playwright.sync_api import expect

from tests.browser.people import PHONE

pytestmark = pytest.mark.slow


def test_a_picture_is_found_and_chosen_by_keyboard(site, person):
    teacher = person().log_in("Head")
    page = teacher.page
    page.goto("/admin/game/creature/add/")
    page.select_option("[name=world]", index=1)
    page.fill("[name=name]", "Night Owl")
    expect(page.locator("[data-from-name] img[src*=emoji-owl]")).to_be_visible()
    teacher.check_access()
    page.get_by_role("button", name="More pictures").press("Enter")
    expect(page.locator("[data-results] input").nth(24)).to_be_focused()

    search = page.get_by_role("searchbox", name="Search for a picture")
    search.fill("flamingo")
    search.press("Enter")
    expect(page.locator("[data-results] input").first).to_have_value("emoji-flamingo")
    page.get_by_role("radio", name="From its name").press("ArrowRight")
    expect(page.locator("[name=picture]")).to_have_value("emoji-flamingo")
    page.set_viewport_size(PHONE)
    assert teacher.scrolls_sideways() == []
    with page.expect_navigation():
        page.press("[name=picture]", "Enter")
    assert site.sql("SELECT picture FROM game_creature WHERE name = 'Night Owl'") == [("emoji-flamingo",)]

    page.goto("/admin/pictures/?q=cat")
    teacher.check_access()
