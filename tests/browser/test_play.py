import pytest
from playwright.sync_api import expect

from tests.browser.people import LAPTOP, PHONE
from tests.factories import PASSWORD

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("scripts", [True, pytest.param(False, marks=pytest.mark.slow)])
def test_a_newcomer_plays_a_run_and_finds_it_on_the_leaderboard(site, person, scripts):
    site.set_numbers(step_limit=4, ambush_chance=100, search_below=11)
    ann = person(java_script_enabled=scripts)
    ann.page.goto("/")
    ann.click("Make an account and play")
    ann.send(username="Ann", password1=PASSWORD, password2=PASSWORD)
    ann.click("Chalk & Dagger")
    ann.click("Play The Adventure")
    ann.page.get_by_text("Wizard", exact=True).click()
    ann.send(name="Pip")
    ann.click("Buy gear")
    ann.click("Armour")
    ann.turn(ann.page.get_by_role("button", name="Buy Prefect’s Breastplate").click)
    assert ann.stat("gold") == 4400
    ann.click("Back to the game")
    for choice in ("north", "descend", "search", "west"):
        ann.choose(choice)
        while ann.page.locator("[data-menu]:not([data-menu=main])").count():
            ann.turn(ann.headlong().click)
        if ann.headlong() is None:
            break
    ann.sees("Farewell, Pip")
    score = ann.stat("score")
    ann.click("Leaderboard")
    expect(ann.page.locator(f"[data-rank='1'][data-score='{score}']")).to_contain_text("Pip Wizard")


def test_a_run_by_keyboard_alone(site, person):
    site.set_numbers(step_limit=3, ambush_chance=100, run_chance=0)
    ann = person()
    keys = ann.page.keyboard

    def tab_to(selector):
        for _ in range(30):
            keys.press("Tab")
            if ann.page.evaluate("selector => document.activeElement.matches(selector)", selector):
                return
        raise AssertionError(f"Tab never reaches {selector}")

    def press_for_page(key):
        with ann.page.expect_navigation():
            keys.press(key)

    ann.page.goto("/accounts/signup/?next=/worlds/adventure/")
    for name, text in [("username", "Ann"), ("password1", PASSWORD), ("password2", PASSWORD)]:
        tab_to(f"[name={name}]")
        keys.type(text)
    press_for_page("Enter")
    tab_to("[name=role]")
    keys.press("ArrowLeft")
    tab_to("[name=name]")
    press_for_page("Enter")
    press_for_page("b")
    tab_to("[data-item] button")
    ann.turn(lambda: keys.press("Enter"))
    expect(ann.page.locator("[data-item] button").first).to_be_focused()
    press_for_page("Escape")
    for key in "nrxE1 5s":
        ann.turn(lambda key=key: keys.press(key))
    ann.turn(lambda: keys.press("Enter"))
    ann.sees("Sneak By")
    expect(ann.page.locator("#the-end")).to_be_focused()


def test_a_turn_is_one_request_that_keeps_focus_and_is_announced(site, person):
    site.set_numbers(ambush_chance=0)
    ann, requests = person().sign_up("Ann"), []
    ann.start("road")
    ann.page.on(
        "request",
        lambda request: (
            request.resource_type == "image" or "/static/" in request.url or requests.append(request.method)
        ),
    )
    place = ann.page.locator("#choice-east").bounding_box()
    ann.choose("east")
    assert requests == ["POST"]
    expect(ann.page.locator("#choice-east")).to_be_focused()
    expect(ann.page.locator("#announcer")).to_contain_text("You walk east")
    ann.page.mouse.move(0, 0)
    assert ann.page.locator("#choice-east").bounding_box() == place

    ann.page.context.set_offline(True)
    ann.page.keyboard.press("n")
    expect(ann.page.get_by_role("alert")).to_contain_text("The connection was lost")
    ann.page.context.set_offline(False)
    ann.turn(lambda: ann.page.keyboard.press("n"))
    expect(ann.page.locator("#trouble")).to_be_empty()

    ann.page.uncheck("#keys")
    ann.page.reload()
    ann.page.keyboard.press("n")
    ann.page.click("#typing summary")
    ann.page.fill("#typed", "west")
    ann.turn(lambda: ann.page.keyboard.press("Enter"))
    ann.sees("You walk west")
    expect(ann.page.locator("#typed")).to_be_focused()
    assert ann.stat("score") == 3

    ann.click("Log out")
    ann.page.go_back()
    expect(ann.page.locator("h1")).to_have_text("Log in")


def test_a_click_that_comes_while_the_last_trade_is_on_its_way_still_buys(person):
    ann, held = person().sign_up("Ann"), []
    ann.start("town")
    ann.click("Buy gear")
    ann.click("Supplies")
    ann.page.route("**/buy/*", lambda route: held.append(route), times=1)
    for potion in ("HP", "MP"):
        ann.page.get_by_role("button", name=f"Buy {potion} Potion").click()
    while not held:
        ann.page.wait_for_timeout(10)
    held[0].continue_()
    expect(ann.page.locator("[data-stat=gold]")).to_have_attribute("data-value", "9910")


def test_two_digit_numbers_escape_and_keyboards_without_latin_letters(site, person):
    site.set_numbers(ambush_chance=0, search_below=11)
    ann = person().sign_up("Ann")
    ann.start("adventure")
    keys, game = ann.page.keyboard, ann.page.url
    for key, code, words in [("т", "KeyN", "You walk north"), ("ε", "KeyE", "You walk east")]:
        ann.turn(lambda k=key, c=code: ann.page.dispatch_event("body", "keydown", {"key": k, "code": c}))
        expect(ann.page.locator("#result")).to_contain_text(words)

    keys.type("11")
    expect(ann.page.locator("[data-notice]")).to_contain_text("At full HP already")
    ann.page.click("#typing summary")
    ann.page.fill("#typed", "nor")
    keys.press("Escape")
    ann.turn(lambda: keys.type("10"))
    ann.sees("find a wild")
    ann.choose("flee")
    with ann.page.expect_navigation(url="**/status/"):
        keys.press("1")

    for url, box in [(game + "rules/", None), ("/worlds/adventure/rules/", None), (game + "buy/", "#typed")]:
        ann.page.goto(url)
        with ann.page.expect_navigation(url=game):
            ann.page.press(box or "body", "Escape")


def test_back_to_a_refused_form_does_not_ask_to_send_it_again(person):
    ann = person().sign_up("<")
    ann.send(username="Ann", password1=PASSWORD, password2=PASSWORD)
    ann.page.go_back()
    ann.sees("Make an account")


def test_a_new_menu_does_not_move_the_page(site, person):
    ann = person(viewport={"width": 360, "height": 560}).sign_up("Ann")
    ann.start("adventure")
    ann.page.evaluate("scrollTo(0, 40)")
    ann.choose("descend")
    assert ann.page.evaluate("scrollY") == 40


def test_result_and_choices_are_in_view_together(site, person):
    site.set_numbers(start_health=100, ambush_chance=100, search_below=11)
    ann = person(reduced_motion="reduce").sign_up("Ann")
    ann.start("adventure")
    for choice in ("north", "special", "continue", "search", "flee", "descend", "defend"):
        for size in (*(PHONE | {"height": height} for height in (560, 640, 740)), LAPTOP):
            ann.page.set_viewport_size(size)
            ann.page.evaluate("scrollTo(0, 0)")
            parts = ann.page.locator("#result, #choices button")
            for box in parts.evaluate_all("parts => parts.map(part => part.getBoundingClientRect().toJSON())"):
                assert box["height"] >= 44
                assert box["y"] + box["height"] <= size["height"]
        ann.choose(choice)
    assert ann.page.evaluate("document.getAnimations().length") == 0
