"""The shop and the hero maker."""

import pytest

from game.art import gallery, heroes
from game.camp import hero_words, shop, things
from game.models import Account, Camp
from tests.camp.conftest import camp_with, gold_of

pytestmark = pytest.mark.usefixtures("worlds")


def look_of(pupil):
    return Account.objects.get(pk=pupil.account.pk).look


def test_every_hat_and_colour_has_a_price_and_every_part_a_name_of_its_own():
    for part in ("hat", "colour"):
        assert set(shop.PRICES[part]) == set(heroes.CHOICES[part]) - {"own", "none"}
    for part, keys in heroes.CHOICES.items():
        assert len({hero_words.name_of(part, key) for key in keys}) == len(keys)
    assert all(gallery.drawing(things.picture_of(key)) for key in things.THINGS)
    assert len({each.spot for each in things.THINGS.values()}) == len(things.THINGS) >= 16


def test_a_purchase_is_paid_for_once_and_appears_in_the_picture(player):
    camp_with(player, gold=1000)
    page = player.get("/me/shop/")
    for _ in range(2):
        camp = page.submit(buy="thing:snail")
    assert (gold_of(player), Camp.objects.get().bought) == (600, ["thing:snail"])
    assert camp.all("[data-camp] image[href*='camp-snail']")
    assert "Racing Snail" in camp.texts("[data-camp] title")[0]
    assert "Yours" in player.get("/me/shop/").texts("[data-ware='thing:snail']")[0]


def test_two_tabs_cannot_overdraw_and_the_second_says_how_much_is_short(player):
    camp_with(player, gold=700)
    first, second = player.get("/me/shop/"), player.get("/me/shop/")
    first.submit(buy="thing:kite")
    page = second.submit(buy="thing:snail")
    assert page.texts(".note.error") == ["Racing Snail: you are 300 gold short. Nothing was spent."]
    assert "300 more to save" in page.texts("[data-ware='thing:snail']")[0]
    assert (page.all("[name=buy]"), gold_of(player)) == ([], 100)


@pytest.mark.parametrize("fields", [{}, {"buy": "hat:own"}, {"buy": "face:wink"}, {"buy": "\0"}])
def test_only_wares_are_sold(player, fields):
    camp_with(player, gold=9000)
    assert player.post("/me/shop/", fields).texts(".note.error") == ["The shop does not sell that."]
    assert gold_of(player) == 9000


@pytest.mark.slow
def test_a_hero_is_made_for_free_and_stands_in_the_camp(player):
    page = player.get("/me/hero/")
    assert page.texts("#id_skin label")[:2] == ["Tone 1", "Tone 2"]
    camp = page.submit(face="wink", skin="deep", hair="braids", dye="pink", hat="none")
    assert camp.all("[data-camp] image[href*='hero-none-wink-deep-braids-pink-none-own']")
    player.post("/me/hero/", {"face": "calm"})
    chosen = [each["value"] for each in player.get("/me/hero/").all("[data-hero] [checked]")]
    assert chosen == ["calm", "deep", "braids", "pink", "none", "own"]


@pytest.mark.parametrize("fields", [{"hat": "crown"}, {"colour": "gold"}, {"skin": "<b>"}])
def test_what_is_not_owned_cannot_be_worn(player, fields):
    page = player.get("/me/hero/").submit(face="wink", **fields)
    assert "You do not have that one." in page.errors
    assert (page.one("[name=face][checked]")["value"], look_of(player)) == ("wink", {})


@pytest.mark.slow
def test_a_bought_hat_is_put_on_and_can_be_taken_off_and_worn_again(player):
    camp_with(player, gold=300)
    player.get("/me/shop/").submit(buy="hat:party")
    assert (look_of(player), gold_of(player)) == ({"hat": "party"}, 0)
    for hat in ("none", "party"):
        player.get("/me/hero/").submit(hat=hat)
        assert look_of(player)["hat"] == hat
