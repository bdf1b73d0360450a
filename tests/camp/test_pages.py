"""The camp's picture, its companions and its collection."""

import pytest

from game.art import gallery
from game.camp import shop
from game.content.sceneries import SCENERIES
from game.models import Camp, Creature
from tests.camp.conftest import camp_with, run_of
from tests.camp.test_ledger import PAGES

pytestmark = pytest.mark.usefixtures("worlds")
PETS = {
    "newt": {"name": "Newt", "picture": "emoji-lizard", "element": "water", "growth": 45},
    "a & b/?": {"name": "A & B/?", "picture": "paw-print", "element": ""},
}


def pictures_in(page):
    return [each["href"].removeprefix(gallery.ADDRESS).partition(".")[0] for each in page.all("[data-camp] image")]


def test_a_new_camp_is_bare_and_says_what_will_fill_it(player):
    page = player.get("/me/")
    hero = "hero-none-smile-sunny-short-brown-own-own"
    assert pictures_in(page) == ["backdrop-camp-far", "camp-tent", "camp-bookcase", hero, "camp-fire"]
    assert page.texts("[data-camp] title") == ["Your hero stands by a tent and a campfire."]
    assert "Each badge hangs up a flag. 0" in page.text
    assert "Nobody lives here yet" in player.get("/me/companions/").text


@pytest.mark.slow
def test_a_full_camp_has_a_picture_for_everything(player):
    pets = {str(number): PETS["newt"] | {"name": f"Pet {number}", "growth": 40 * number} for number in range(9)}
    stories = {str(number): {"finished": 1, "ranks": 1} for number in range(6)}
    camp_with(player, companions=pets, companion="0", bought=list(shop.WARES), stories=stories)
    page = player.get("/me/")
    names = pictures_in(page)
    assert all(map(gallery.drawing, names))
    assert [names.count(each) for each in ("emoji-trophy", "emoji-lizard", "form3-water-emoji-lizard")] == [4, 1, 5]
    assert (page.values("data-camp-books"), len(page.all("[data-camp] path"))) == (["24"], 24)
    assert not page.all("[style]")


def test_a_companion_with_a_one_colour_icon_stands_in_the_picture_too(player):
    camp_with(player, companions=PETS)
    assert player.get("/me/").one("[data-camp] use")["href"].endswith("#paw-print")


def test_a_companion_shows_its_forms_and_their_tricks(player):
    camp_with(player, companions=PETS, companion="newt")
    page = player.get("/me/companions/")
    assert (page.values("data-form"), page.one("progress")) == (["2"], {"value": "25", "max": "50"})
    assert page.texts(".stages strong") == ["Fetch", "Splash", "Bubble Wrap"]
    assert page.texts(".stages .silhouette strong") == ["Bubble Wrap"]


@pytest.mark.slow
def test_a_companion_is_named_and_taken_along_and_repeats_are_harmless(player):
    camp_with(player, companions=PETS, companion="newt")
    page = player.get("/me/companions/").link("A & B/?")
    for _ in range(2):
        named = page.submit("[data-nickname]", nickname="tuesday")
    assert (named.texts(".companion h2"), Camp.objects.get().companion) == (["Tuesday"], "newt")
    for _ in range(2):
        assert "Tuesday is coming with you." in named.submit("[data-take-along]").text
    assert Camp.objects.get().companion == "a & b/?"
    assert named.submit("[data-nickname]", nickname="").texts(".companion h2") == ["A & B/?"]


@pytest.mark.parametrize("fields", [{}, {"companion": "dragon"}, {"companion": "newt", "nickname": "Rude"}])
def test_only_a_listed_name_and_ones_own_companion_will_do(player, fields):
    camp_with(player, companions=PETS)
    assert player.post("/me/companions/", fields).errors
    assert Camp.objects.values_list("companions", "companion").get() == (PETS, "")


@pytest.mark.parametrize("url", PAGES)
def test_nobody_else_sees_a_camp(pupil, new_pupil, teacher, visitor, url):
    camp_with(pupil, gold=4321, companions=PETS)
    assert pupil.get(url).values("data-camp-gold") == ["4321"]
    for other in (new_pupil(), teacher):
        page = other.get(f"{url}?companion=newt")
        assert (page.values("data-camp-gold"), "Newt" in page.text) == (["0"], False)
    assert visitor.get(url).url.startswith("/accounts/login/")


def test_the_collection_is_counted_by_story_and_its_pictures_wait(player, worlds):
    foe = Creature.objects.filter(world=worlds["quest"], kind="monster", story__scenery="sea")[0]
    event = next(iter(SCENERIES["sea"].events))
    run_of(player, worlds["quest"], met=[foe.pk])
    camp_with(player, met=[f"event:{event}"])
    page = player.get("/me/")
    album = f'[data-album="{foe.story.name}"]'
    assert [each.split(" of ")[-2][-1] for each in page.texts("[data-album] .chip:is(summary *)")].count("0") == 3
    assert page.one(f"{album} [data-found]")["data-found"] == foe.name
    assert page.one(f"{album} [data-seen]")["data-seen"] == event
    assert {each.get("loading") for each in page.all(".finds img")} == {"lazy"}
    assert len(page.all(".finds img")) < 70
