"""One double click is one action. These use the mouse itself: a locator's click would wait for its button."""

import pytest
from playwright.sync_api import expect

from tests.browser.people import PHONE

pytestmark = pytest.mark.slow
GAP_MS = 200
with_and_without_scripts = pytest.mark.parametrize("scripts", [True, False], ids=["with JavaScript", "without"])
CLASS_IN_A_RAID = """
from tests.factories import ClassroomFactory, QuestionFactory, RaidFactory
classroom = ClassroomFactory(teacher=Account.objects.get(username="Head"))
world = classroom.worlds.get()
QuestionFactory.create_batch(3, topic__world=world, right="Right", wrong="Wrong")
print(classroom.code, RaidFactory(world=world).get_absolute_url())
"""


def middle_of(person, selector):
    person.skip_click_guard()
    control = person.page.locator(selector).first
    control.scroll_into_view_if_needed()
    box = control.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def double_click(person, selector, second_count=1, gap=GAP_MS):
    """Gives the posts that it made. A browser counts the second click as 2, unless the pointer has slipped."""
    page, posts = person.page, []
    page.mouse.move(*middle_of(person, selector))
    page.on("request", lambda request: request.method == "POST" and posts.append(request.url))
    for count, wait in ((1, gap), (second_count, 700)):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        page.wait_for_timeout(wait)
    page.wait_for_load_state()
    return posts


def turns_of(site, table="game_player"):
    return site.sql(f"SELECT turn FROM {table}")[0][0]


@with_and_without_scripts
def test_in_a_run(site, person, scripts):
    site.set_numbers(ambush_chance=0, monster_percent=500, start_health=500)
    ann = person(java_script_enabled=scripts).sign_up("Ann")
    ann.start("adventure")
    site.sql("UPDATE game_player SET companion_hp = 10")
    ann.page.reload()
    for turn, choice in enumerate(["north", "potion", "descend", "attack", "defend"], 1):
        double_click(ann, f"#choice-{choice}", second_count=1 + turn % 2)
        assert turns_of(site) == turn, choice


@with_and_without_scripts
def test_in_the_shop(site, person, scripts):
    ann = person(java_script_enabled=scripts).sign_up("Ann")
    ann.start("town")
    ann.click("Buy gear")
    ann.click("Supplies")
    for count in (1, 2):
        double_click(ann, "[data-item='HP Potion'] button", count)
        assert site.sql("SELECT gold FROM game_player") == [(10_000 - 50 * count,)]


@with_and_without_scripts
def test_in_a_raid(site, person, scripts):
    code, raid = site.python(CLASS_IN_A_RAID).split()
    ann = person(java_script_enabled=scripts).sign_up("Ann", f"/join/{code}/")
    ann.page.goto(raid)
    for turn, control in enumerate(["#choice-k", "[data-answer=Right]", "#choice-strike", "#choice-pass"], 1):
        double_click(ann, control)
        assert turns_of(site, "game_raider") == turn, control


@with_and_without_scripts
@pytest.mark.parametrize(
    ("start", "control"), [("/accounts/", "a.brand"), ("/admin/", "#site-name a")], ids=["site", "admin"]
)
def test_no_page_takes_the_second_half_of_the_click_that_opened_it(person, scripts, start, control):
    """Each of these links is in the same place on the page that it leads to."""
    head, opened = person(java_script_enabled=scripts).log_in("Head"), []
    head.page.goto(start)
    head.page.on("request", lambda request: request.is_navigation_request() and opened.append(request.url))
    x, y = middle_of(head, control)
    with head.page.expect_navigation():
        head.page.mouse.click(x, y)
    head.page.mouse.click(x, y)
    head.page.wait_for_timeout(700)
    assert len(opened) == 1
    with head.page.expect_navigation():
        head.page.mouse.click(x, y)


def test_on_a_phone_and_with_less_motion(site, person):
    site.set_numbers(ambush_chance=0)
    ann = person(viewport=PHONE, has_touch=True, java_script_enabled=False, reduced_motion="reduce").sign_up("Ann")
    site.sql("""UPDATE game_account SET reading = '["still"]'""")
    ann.start("road")
    assert ann.page.locator("link[href*='still']").count() == 1
    x, y = middle_of(ann, "#choice-north")
    for wait in (GAP_MS, 700):
        ann.page.touchscreen.tap(x, y)
        ann.page.wait_for_timeout(wait)
    assert turns_of(site) == 1


def test_a_slow_double_click_counts_once_if_the_browser_calls_it_one(site, person):
    site.set_numbers(ambush_chance=0)
    ann = person().sign_up("Ann")
    ann.start("road")
    assert len(double_click(ann, "#choice-north", second_count=2, gap=800)) == 1
    expect(ann.page.locator("#choice-north")).to_be_focused()


def test_keys_and_a_click_elsewhere_wait_for_nothing(site, person):
    site.set_numbers(ambush_chance=0)
    ann = person().sign_up("Ann")
    ann.start("road")
    north, east = (middle_of(ann, f"#choice-{each}") for each in ("north", "east"))
    ann.page.evaluate("""() => {  // so that no guard ever lapses
        const plain = setTimeout;
        window.setTimeout = (action, ms) => ms === 500 || plain(action, ms);
    }""")
    mouse, keys = ann.page.mouse, ann.page.keyboard
    actions = [(mouse.click, north), (keys.press, "n"), (keys.press, "n"), (mouse.click, east)]
    for turn, (action, arguments) in enumerate(actions, 1):
        action(*arguments)
        ann.page.wait_for_selector(f"[name=turn][value='{turn}']", state="attached")
    mouse.click(*east)
    ann.page.wait_for_timeout(300)
    assert turns_of(site) == 4
