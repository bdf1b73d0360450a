import gc
import weakref

import pytest

from game.models import Inventory, Item, Player, World
from game.turns.catalogues import catalogue_of
from tests.factories import ItemFactory

SWORD = "Sword of Diligence"


@pytest.fixture
def shop(worlds, player):
    return player.start("town").choose("buy")


def stock(name):
    return Item.objects.filter(world__slug="town", name=name)


def test_buy_then_sell_then_back_and_submit_again(shop):
    assert shop.item(SWORD, quantity=2).stat("gold") == 8600
    before_the_sale = shop.go_to("sell")
    assert before_the_sale.item(SWORD).stat("gold") == 9300
    again = before_the_sale.item(SWORD)
    assert "out of date" in again.notice
    assert (again.stat("gold"), again.turn, Inventory.objects.get().quantity) == (9300, 2, 1)


def test_the_shop_compares_each_item_with_what_is_worn(shop):
    page = shop.item(SWORD)
    assert page.texts('[data-item="Last Week’s Loaf"] .compare') == [
        "In place of Sword of Diligence: +2 Strength , −3 Dexterity"
    ]


@pytest.mark.slow
@pytest.mark.parametrize("typed", ["2", " sword of DILIGENCE "])
def test_typing_a_number_or_name_trades_one(shop, typed):
    assert shop.type(typed).stat("gold") == 9300
    assert shop.go_to("sell").type("1").stat("gold") == 10_000


@pytest.mark.parametrize(
    ("name", "quantity", "message"),
    [
        *((SWORD, bad, "whole number") for bad in ("-1", "0", "1.5", "", "two", "9" * 30)),
        (SWORD, "6", "at most 5"),
        ("The Actual Dagger", "2", "400 gold short"),
    ],
)
def test_a_bad_purchase_changes_nothing_and_keeps_what_was_typed(shop, name, quantity, message):
    page = shop.item(name, quantity=quantity)
    assert message in page.notice
    assert (page.stat("gold"), page.turn, Inventory.objects.count()) == (10_000, 0, 0)
    assert page.form(f'[data-item="{name}"]')[1]["quantity"] == [quantity[:12]]


def test_an_item_not_owned_or_from_another_world(shop, player):
    foreign = Item.objects.get(world__slug="adventure", name=SWORD)
    assert "not on the menu" in shop.item(SWORD, choice=f"item:{foreign.pk}").notice
    for page in ("sell/", "inventory/"):
        refused = player.post(player.run.get_absolute_url() + page, {"turn": 0, "choice": SWORD})
        assert refused.notice == "You do not have one."
    assert (player.run.gold, player.run.turn) == (10_000, 0)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda rows: rows.update(price=900), "changed to 900 gold"),
        (lambda rows: rows.update(price=1), "changed to 1 gold"),
        (lambda rows: rows.update(retired=True), "no longer sold"),
        (lambda rows: rows.delete(), "not on the menu"),
    ],
)
def test_an_edit_while_the_shop_is_open_moves_no_gold(shop, player, edit, message):
    edit(stock(SWORD))
    assert message in shop.item(SWORD).notice
    assert "shop has just changed" in shop.type("2").notice
    assert (player.run.gold, player.run.turn) == (10_000, 0)


def test_a_new_selling_price_is_a_notice_too(shop):
    page = shop.item(SWORD).go_to("sell")
    World.objects.update(sell_percent=50)
    noticed = page.item(SWORD)
    assert (noticed.stat("gold"), noticed.item(SWORD).stat("gold")) == (9300, 9650)


def test_an_item_whose_name_is_a_number_is_bought_by_its_button(shop, worlds, player):
    worlds["town"].items.create(name="1", kind="boots", price=7)
    assert player.get(shop.url).item("1").stat("gold") == 9993


def test_a_potion_at_full_health_is_kept(shop, player):
    Player.objects.update(base_health=100, health=100)
    bag = shop.item("HP Potion").go_to("inventory")
    assert "would do nothing" in bag.item("HP Potion").notice
    Player.objects.update(health=95)
    assert bag.item("HP Potion").stat("health") == 100
    assert not Inventory.objects.exists()


def test_gear_is_worn_and_taken_off_from_the_bag(shop):
    bag = shop.item(SWORD).item("Ruler of Smiting").go_to("inventory").item("Ruler of Smiting")
    assert Inventory.objects.get(worn=True).item.name == "Ruler of Smiting"
    bag.item("Ruler of Smiting")
    assert not Inventory.objects.filter(worn=True).exists()


@pytest.mark.slow
def test_an_item_used_in_a_fight_leads_back_to_it(shop, player):
    fight = shop.item(SWORD).item("HP Potion").link("Back to the game").choose("descend")
    assert "Not during an encounter" in fight.go_to("buy").item(SWORD).notice
    Player.objects.update(base_health=100, health=50)
    assert fight.choose("item").values("data-item") == ["HP Potion", SWORD]
    assert fight.choose("item").item("HP Potion").menu == "duel"


def test_a_world_with_no_town_sells_nothing(worlds, player):
    World.objects.filter(slug="town").update(has_town=False)
    url = player.start("town").url + "buy/"
    assert not player.get(url).values("data-item")
    assert "no shop" in player.post(url, {"turn": 0, "choice": SWORD}).notice


@pytest.mark.slow
def test_a_huge_shop_comes_a_page_at_a_time(shop, worlds, player):
    Item.objects.bulk_create(Item(world=worlds["town"], name=f"Hat {n}", kind="helm", price=1) for n in range(450))
    pages = [player.get(shop.url)]
    while pages[-1].all("[rel=next]"):
        pages.append(pages[-1].link("Next"))
    names = [page.values("data-item") for page in pages]
    assert [len(each) for each in names[:2]] == [200, 200]
    assert sorted(name for each in names for name in each) == sorted(each.name for each in worlds["town"].items.all())

    assert pages[0].href("Supplies") == f"{pages[0].url}?page=3&shelf=supplies"
    bought = pages[2].item("HP Potion")
    assert (bought.url, bought.stat("gold")) == (pages[2].url, 9950)
    assert bought.texts("[data-item] h3")[0] == f"401. {names[2][0]}"
    assert f"You buy {names[2][0]}" in bought.type("401").text


@pytest.mark.slow
def test_an_edit_drops_the_old_catalogue(shop, worlds, player):
    old = weakref.ref(catalogue_of(World.objects.get(slug="town")))
    stock(SWORD).update(price=1)
    player.get(shop.url)
    gc.collect()
    assert old() is None


@pytest.mark.parametrize("name", ['"><i>Hat</i> &amp;', "{card} {name} {0}"])
def test_an_items_name_stays_text_in_its_form(worlds, player, name):
    item = ItemFactory(world=worlds["town"], name=name)
    shop = player.start("town").choose("buy")
    assert name in shop.values("data-item")
    assert shop.all("i") == []
    assert shop.submit(f"form:has(#item-{item.pk})", choice=f"item:{item.pk}").stat("gold") == 9900


def test_one_shelf_shows_and_every_form_is_in_the_page(shop, worlds):
    def showing(page):
        return [each["id"] for each in page.all("main section[id]:not([hidden])")]

    assert len(shop.values("data-item")) == worlds["town"].items.count()
    assert showing(shop) == showing(shop.visitor.get(f"{shop.url}?shelf=nonsense")) == ["weapons"]
    assert showing(shop.link("Supplies").item("HP Potion")) == ["supplies"]


def test_the_suggested_kit_is_bought_and_worn_in_one_click_and_only_once(shop, player):
    price = int(shop.one("[data-kit] [name=price]")["value"])
    bought, again = (shop.submit("[data-kit]", choice="kit:suggested") for _ in range(2))
    assert bought.stat("gold") == again.stat("gold") == 10_000 - price
    assert sum(row.item.price * row.quantity for row in player.run.inventory.all()) == price
    assert (Inventory.objects.filter(worn=True).count(), bought.values("data-kit")) == (4, [])
    assert player.post(shop.url, {"turn": 1, "choice": "kit:suggested"}).notice
    assert player.run.gold == 10_000 - price


def test_a_kit_that_has_changed_since_it_was_shown_is_not_bought(shop):
    Player.objects.update(gold=3000)
    noticed = shop.submit("[data-kit]", choice="kit:suggested")
    assert (bool(noticed.notice), noticed.stat("gold")) == (True, 3000)
    assert 0 <= noticed.submit("[data-kit]", choice="kit:suggested").stat("gold") < 1000
