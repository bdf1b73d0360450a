import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow


def test_the_hero_changes_as_parts_are_chosen_and_then_stands_in_the_camp(person):
    ann = person().sign_up("Ann")
    ann.page.goto("/me/hero/")
    ann.skip_click_guard()
    for name in ("Braids", "Tone 6"):
        ann.page.get_by_role("radio", name=name).check()
    made = "hero-none-smile-brown-braids-brown-own-own.svg"
    expect(ann.page.locator(f"[data-mirror] img[src*='{made}']")).to_be_visible()
    expect(ann.page.locator("#id_face img[src*='wink-brown-braids']")).to_be_visible()
    ann.send()
    expect(ann.page.locator(f"[data-camp] image[href*='{made}']")).to_be_visible()
