import pytest

from game.rules.options import Move, Reason
from tests.factories import ItemFactory
from tests.rules.table import begin, begin_with, built_in, handle, item, item_move, play, refusal

SWORD = "Sword of Diligence"


@pytest.fixture
def run():
    return begin("town")


@pytest.mark.parametrize("world", ["town", "adventure"])
def test_the_required_prices(world):
    prices = {each.name: each.price for each in built_in(world).shop}
    required = {SWORD: 700, "Golden Chain Mail": 400, "HP Potion": 50, "MP Potion": 40}
    assert (required | {"Sprinter Boot": 200, "Berserker Helm": 300}).items() <= prices.items()


def test_check_values(run):
    handle(run, "buy", SWORD)
    assert (run.player.gold, run.held(item(run, SWORD))) == (9300, 1)
    handle(run, "sell", SWORD)
    assert (run.player.gold, run.bag) == (10_000, {})


def test_both_trades_take_a_quantity_and_no_step(run):
    handle(run, "buy", "HP Potion", 5)
    handle(run, "sell", "HP Potion", 2)
    assert (run.player.gold, run.held(item(run, "HP Potion")), run.player.steps) == (9850, 3, 0)


def test_selling_pays_a_share_of_todays_price():
    run = begin("town", sell_percent=50)
    handle(run, "buy", SWORD)
    item(run, SWORD).price = 101
    handle(run, "sell", SWORD)
    assert run.player.gold == 9350


@pytest.mark.parametrize(
    ("choice", "name", "quantity", "reason"),
    [
        ("buy", "HP Potion", 0, Reason("bad_quantity")),
        ("sell", "HP Potion", -1, Reason("bad_quantity")),
        ("buy", "HP Potion", 5, Reason("carry_limit", 5)),
        ("buy", "The Actual Dagger", 2, Reason("gold_short", 450)),
        ("sell", "HP Potion", 2, Reason("too_few", 1)),
        ("sell", SWORD, 1, Reason("not_owned")),
        ("wear", SWORD, 1, Reason("not_owned")),
        ("use", "MP Potion", 1, Reason("not_owned")),
        ("use", "HP Potion", 1, Reason("no_effect")),
    ],
)
def test_refusals(run, choice, name, quantity, reason):
    handle(run, "buy", "HP Potion")
    assert refusal(run, item_move(run, choice, name, quantity)) == reason


def test_another_worlds_item_is_not_on_the_menu(run):
    assert refusal(run, Move("buy", "buy", ItemFactory.build().pk)).key == "not_on_menu"


@pytest.mark.parametrize("choice", ["buy", "sell", "remove"])
def test_no_trading_or_changing_clothes_in_an_encounter(run, choice):
    handle(run, "buy", SWORD)
    play(run, "descend")
    assert refusal(run, item_move(run, choice, SWORD)).key == "in_encounter"


def test_gear_changes_attributes_one_to_a_slot(run):
    bare = run.attributes.strength
    handle(run, "buy", SWORD)
    handle(run, "buy", "Ruler of Smiting")
    assert run.attributes.strength == bare + 2
    handle(run, "wear", "Ruler of Smiting")
    assert run.attributes.strength == bare + 1
    assert [row.worn for row in run.bag.values()] == [False, True]
    handle(run, "sell", "Ruler of Smiting")
    assert (run.attributes.strength, run.worn) == (bare, {})


def test_changing_clothes_neither_heals_nor_kills():
    helm, curse = ItemFactory.build(kind="helm", health=5), ItemFactory.build(kind="boots", health=-1000)
    run = begin_with(helm, curse)
    handle(run, "buy", helm.name)
    assert run.player.health == 15  # but for a character who has not yet set out
    play(run, "north")
    handle(run, "remove", helm.name)
    handle(run, "wear", helm.name)
    assert (run.player.health, run.attributes.health) == (10, 15)
    handle(run, "buy", curse.name)
    assert (run.player.health, run.player.ending) == (1, "")


def test_a_consumable_stops_at_the_maximum(run):
    handle(run, "buy", "HP Potion", 2)
    run.player.hurt(1)
    handle(run, "use", "HP Potion")
    assert (run.player.health, run.held(item(run, "HP Potion"))) == (10, 1)


def test_gold_stops_at_a_billion(run):
    handle(run, "buy", SWORD)
    run.player.add_gold(999_990_500)
    handle(run, "sell", SWORD)
    assert run.player.gold == 1_000_000_000


def test_a_retired_item_can_be_used_and_sold_but_not_bought(run):
    handle(run, "buy", "HP Potion", 2)
    item(run, "HP Potion").retired = True
    assert refusal(run, item_move(run, "buy", "HP Potion")).key == "not_sold"
    run.player.hurt(6)
    handle(run, "use", "HP Potion")
    handle(run, "sell", "HP Potion")
    assert (run.player.health, run.player.gold, run.bag) == (10, 9950, {})


@pytest.mark.parametrize("way_off", ["sell", "remove"])
@pytest.mark.parametrize(("steps", "health"), [(0, 10), (1, 8)])
def test_trying_on_the_berserker_helm_is_free_only_before_the_first_step(way_off, steps, health):
    run = begin("town")
    run.player.steps = steps
    handle(run, "buy", "Berserker Helm")
    handle(run, way_off, "Berserker Helm")
    assert (run.player.health, run.attributes.health) == (health, 10)
