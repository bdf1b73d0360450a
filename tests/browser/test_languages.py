import pytest

pytestmark = pytest.mark.slow


def test_a_switch_in_mid_run_reaches_a_second_tab_at_its_next_turn(site, person):
    site.set_numbers(ambush_chance=0)
    ann = person(locale="es-MX").sign_up("Ann")
    ann.start("road")
    ann.choose("north")
    ann.sees("Norte")
    other = ann.page.context.new_page()
    other.goto(ann.page.url)
    other.dblclick(".languages [value=de]")
    other.wait_for_selector("html[lang=de] #choice-north")
    other.close()
    ann.choose("south")
    ann.page.wait_for_selector("html[lang=de] [name=turn][value='2']", state="attached")
    ann.page.click("#typing summary")
    ann.page.fill("#typed", "osten")
    ann.turn(lambda: ann.page.press("#typed", "Enter"))
    assert site.sql("SELECT choice FROM game_turn WHERE number > 0 ORDER BY number") == [
        ("north",),
        ("south",),
        ("east",),
    ]
