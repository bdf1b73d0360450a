"""The stage in a browser: what fits on a phone, what moves, what is heard, and what it all weighs."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.people import PHONE

pytestmark = pytest.mark.slow
SHORT_PHONE = PHONE | {"height": 560}
BOXES = "parts => parts.map(part => part.getBoundingClientRect().toJSON())"
MOVING = "document.getAnimations().map(each => each.animationName).filter(name => !/cover|hold-still/.test(name))"
# Records how loud each note is, in place of playing it.
LISTEN = """
window.notes = [];
AudioBufferSourceNode.prototype.start = function () {
    notes.push(this.buffer.getChannelData(0).reduce((most, sample) => Math.max(most, Math.abs(sample)), 0));
};
"""


def change(site, column, **figures):
    ((stored,),) = site.sql(f"SELECT {column} FROM game_player")
    changed = (json.loads(stored) if isinstance(stored, str) else stored) | figures
    site.sql(f"UPDATE game_player SET {column} = '{json.dumps(changed)}'")


def meet_a_monster(site, ann):
    site.set_numbers(asks_questions="FALSE", start_health=90)
    ann.start("quest")
    ann.turn(ann.page.locator("[data-leads-to=monster]").first.click)


def go_to_the_lair(site, ann):
    site.set_numbers(asks_questions="FALSE", start_health=90)
    ann.start("quest")
    change(site, "journey", signposts=[{"kind": "campfire"}] * 4)
    site.sql("UPDATE game_player SET steps = 5")
    ann.choose("north")
    ann.choose("rest")


def out_of_view(ann, size):
    ann.page.set_viewport_size(size)
    ann.page.evaluate("scrollTo(0, 0)")
    boxes = ann.page.locator("#result, #choices button").evaluate_all(BOXES)
    return [box for box in boxes if box["bottom"] > size["height"] or box["height"] < 44] + ann.clipped_text()


@pytest.mark.looks
@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize("offers_perks", ["TRUE", "FALSE"])
def test_a_long_turn_and_the_next_choices_fit_on_a_phone(site, person, language, offers_perks):
    ann = person(locale=language).sign_up("Ann")
    site.set_numbers(offers_perks=offers_perks)
    meet_a_monster(site, ann)
    ((drop,),) = site.sql("SELECT MAX(item_id) FROM game_inventory")
    change(site, "foe", hp=1, experience=10, drop=drop, drop_chance=100)
    change(site, "journey", explained=[])
    site.sql("UPDATE game_player SET sparks = 1")
    ann.choose("attack")
    assert ann.page.locator("#result p").count() >= 7
    assert out_of_view(ann, SHORT_PHONE) == out_of_view(ann, PHONE) == []


@pytest.mark.looks
def test_a_long_question_with_a_tip_fits_on_a_short_phone(site, person):
    ann = person(viewport=SHORT_PHONE).sign_up("Ann")
    site.set_numbers(question_every=1)
    ann.start("quest")
    ann.turn(ann.page.locator("[data-leads-to=monster]").first.click)
    ((stored,),) = site.sql("SELECT interruptions FROM game_player")
    (waiting,) = json.loads(stored)
    choices = [f"Because the sun warms the water, reason {number}" for number in range(4)]
    text = "Why do puddles dry up? " * 7
    waiting["notes"]["asked"] |= {"kind": "choice", "text": text, "choices": choices, "recipe": None}
    site.sql(f"UPDATE game_player SET interruptions = '{json.dumps([waiting])}'")
    ann.page.reload()
    expect(ann.page.locator("#result .tip")).to_be_visible()
    assert ann.page.locator("#choice-pass").bounding_box()["y"] + 44 <= SHORT_PHONE["height"]


@pytest.mark.looks
def test_the_figures_keep_their_size_in_a_browser_with_no_container_units(site, person):
    ann = person(viewport=PHONE).sign_up("Ann")
    ann.page.route(
        "**/scene*.css",
        lambda asked: asked.fulfill(response=(got := asked.fetch()), body=got.text().replace("cq", "zz")),
    )
    go_to_the_lair(site, ann)
    stage, hero, boss = (ann.page.locator(each).bounding_box() for each in (".set", ".the-hero", ".the-other"))
    assert stage["x"] < hero["x"] < hero["x"] + hero["width"] < boss["x"] < stage["x"] + stage["width"] - boss["width"]


@pytest.mark.looks
@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize("size", [SHORT_PHONE, PHONE], ids=["short", "tall"])
def test_buttons_keep_their_place_through_a_boss_fight(site, person, language, size):
    ann = person(locale=language, viewport=size).sign_up("Ann")
    go_to_the_lair(site, ann)
    assert out_of_view(ann, size) == []
    ann.choose("knock")
    change(site, "foe", hp=500, max_hp=500)
    places = []
    for move, sparks in [("defend", 0), ("attack", 2), ("special", 1), ("steal", 0), ("attack", 0)]:
        site.sql(f"UPDATE game_player SET sparks = {sparks}, mana = 4")
        ann.choose(move)
        ann.page.mouse.move(0, 0)
        assert out_of_view(ann, size) == []
        places.append([(box["x"], box["y"]) for box in ann.page.locator("#choices button").evaluate_all(BOXES)])
    assert places == [places[0]] * 5


def test_a_boss_drops_in_and_pictures_are_kept_from_turn_to_turn(site, person):
    ann = person().sign_up("Ann")
    go_to_the_lair(site, ann)
    ann.page.evaluate("window.drawn = [...document.querySelectorAll('.set img')]")
    ann.choose("knock")
    assert ann.page.evaluate("drawn.map(picture => picture.isConnected)") == [True] * 5
    expect(ann.page.locator(".the-other")).to_have_css("animation-name", "drop-in")
    boss, hero = (ann.page.locator(each).evaluate("it => it.offsetHeight") for each in (".the-other", ".the-hero"))
    assert boss > 1.5 * hero > 200


@pytest.mark.parametrize(("motion", "aids"), [("reduce", []), ("no-preference", ["still"])])
def test_nothing_moves_for_those_who_ask(site, person, motion, aids):
    ann = person(reduced_motion=motion).sign_up("Ann")
    site.sql(f"UPDATE game_account SET reading = '{json.dumps(aids)}'")
    go_to_the_lair(site, ann)
    for move in ("knock", "attack", "defend"):
        ann.choose(move)
        assert ann.page.evaluate(MOVING) == []


def test_sounds_wait_to_be_asked_for_and_a_teacher_can_stop_them(site, person):
    code, world = site.python(
        "from game.classes.creating import create_class; from game.models import *;"
        "made = create_class(Account.objects.get(username='Head'), '7B', World.objects.get(slug='town'));"
        "print(made.code, made.worlds.get().slug)"
    ).split()
    site.set_numbers(start_health=200)
    ann = person()
    ann.page.add_init_script(LISTEN)
    ann.sign_up("Ann", f"/join/{code}/").start(world)
    ann.choose("descend")
    change(site, "foe", hp=500, max_hp=500)
    ann.choose("attack")
    assert ann.page.evaluate("[notes.length, typeof zzfx]") == [0, "undefined"]

    ann.skip_click_guard()
    ann.page.get_by_role("switch", name="Sound effects").click()
    while ann.page.evaluate("notes.length") < 2:
        ann.page.wait_for_timeout(20)
    ann.choose("attack")
    while ann.page.evaluate("notes.length") < 3:
        ann.page.wait_for_timeout(20)
    assert all(0.02 < loudest < 0.5 for loudest in ann.page.evaluate("notes"))

    site.sql("UPDATE game_classroom SET silent = TRUE")
    ann.choose("attack")
    expect(ann.page.locator("#sounds")).to_be_disabled()
    expect(ann.page.locator("#why-silent")).to_be_visible()
    site.sql("UPDATE game_classroom SET silent = FALSE")
    ann.choose("attack")
    expect(ann.page.locator("#sounds")).to_be_enabled()


def test_a_choice_can_be_typed_with_no_scripts(person):
    ann = person(java_script_enabled=False).sign_up("Ann")
    ann.start("town")
    ann.page.click("#typing summary")
    ann.page.fill("#typed", "descend")
    ann.turn(lambda: ann.page.keyboard.press("Enter"))
    expect(ann.page.locator("[data-menu=duel]")).to_be_visible()


def test_the_first_load_is_light(site, person):
    ann = person().sign_up("Ann")
    site.sql("UPDATE game_account SET sounds = TRUE")
    ann.start("quest")
    for url in (ann.page.url, "/"):
        empty_cache, requests = person(storage_state=ann.page.context.storage_state()), []
        empty_cache.page.on("requestfinished", requests.append)
        empty_cache.page.goto(url, wait_until="networkidle")
        assert all(any(part in each.url for each in requests) for part in ("sprite", "backdrop", "hero", "woff2"))
        assert sum(each.sizes()["responseBodySize"] for each in requests) < 250_000
