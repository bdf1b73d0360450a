"""The quest through its pages."""

import random
from itertools import groupby

import pytest

from game.classes.creating import create_class
from game.models import Creature, Item, Player, Roll, World
from tests.factories import MembershipFactory
from tests.library.pages import asked_in
from tests.visitors import IN_PAGE, TestVisitor
from tests.web.test_queries import READS, queries

pytestmark = pytest.mark.usefixtures("worlds")


def signposted(player, kind, **named):
    """The first crossroads, with every way leading to one kind of place."""
    url = player.start("quest").url
    Player.objects.update(journey=player.run.journey | {"signposts": [{"kind": kind, **named}] * 4})
    return player.get(url)


def right_answer(player, page):
    (right, *_) = player.run.interruptions[-1]["notes"]["asked"]["right"]
    if "answer" in page.choices:
        return page.choose("answer", answer=right)
    return page.choose(page.one(f'[data-answer="{right}"]')["value"])


def test_it_comes_first_and_a_fight_is_three_clicks_from_home(player):
    start = player.get("/").link("Play")
    assert start.url == "/worlds/quest/"
    crossroads = start.submit()
    assert (crossroads.menu, len(crossroads.values("data-leads-to"))) == ("main", 4)
    assert crossroads.choose(crossroads.one("[data-leads-to=monster]")["value"]).menu == "duel"


def test_it_comes_with_times_tables_and_chance_and_no_other_world_has_its_switches(worlds):
    assert asked_in(worlds["quest"]) == ["Chance", "Times tables and division"]
    assert [
        slug for slug, world in worlds.items() if world.crossroads or world.offers_perks or world.asks_questions
    ] == ["quest"]


def test_the_status_and_the_bag_are_tabs_and_there_is_no_shop(player):
    page = player.start("quest")
    assert page.texts(".tabs a") == ["Status", "Bag", "Collection", "Journal", "Dice", "Rules"]
    assert page.link("Bag").values("data-item") == ["Drama-Club Sword", "Bin-Lid Shield", "Break-Time Biscuit"]
    shop = page.go_to("buy")
    assert not shop.values("data-item") + shop.values("data-kit")
    assert "pedlar" in player.post(shop.url, {"turn": 0, "choice": "HP Potion"}).notice
    assert player.run.gold == 100


@pytest.mark.slow
def test_a_whole_quest_is_won_with_six_choices_at_most_and_nothing_changes_on_a_reload(player):
    World.objects.update(start_health=500, monster_percent=10)
    page, chooser, seen, places = player.start("quest"), random.Random(1), set(), []
    Player.objects.update(seed="a seed")
    while not page.ended:
        buttons = page.all("[data-menu] button")
        assert page.menu == "question" or 1 <= len(buttons) <= 6
        if page.menu not in seen:
            assert player.get(page.url).all("[data-menu] button") == buttons
            assert page.stat("sparks") >= 0
        seen.add(page.menu)
        places.append(page.one(".set > img")["src"].split("-")[1])
        if page.menu == "question":
            page = right_answer(player, page)
        else:
            ways = [each for each in page.choices if each not in ("quit", "item")]
            page = page.choose("attack" if page.menu == "duel" else chooser.choice(ways), headers=IN_PAGE)
    assert (page.ended, player.run.steps) == ("won", 21)
    assert {"main", "duel", "lair", "perk", "question"} <= seen
    assert [name for name, _ in groupby(places)] == ["fields", "corridor", "tower"]
    assert "winner" in page.values("data-badge")
    assert "You won!" in page.link("Transcript").html
    for below in ("journal", "dice", "status", "collection", "inventory"):
        assert page.go_to(below).status == 200


def test_a_second_tab_cannot_take_a_gamble_again(player):
    event = signposted(player, "event", event="chest").choose("north")
    after, again = event.choose("gamble"), event.choose("gamble")
    assert "out of date" in again.notice
    assert (again.stat("gold"), again.turn) == (after.stat("gold"), after.turn)
    assert list(Roll.objects.values_list("kind", "odds")) == [("gamble", 50)]
    assert "Winning a gamble" in after.go_to("dice").text


def test_a_spark_lights_on_the_hero(player):
    World.objects.update(question_every=1)
    assert right_answer(player, signposted(player, "campfire").choose("north")).texts(".on-hero.lit") == ["+1 spark"]


@pytest.mark.slow
def test_typing_works_at_a_place(player):
    assert signposted(player, "campfire").type(" NORTH ").type("tell a story").stat("score") == 4


def test_a_pedlars_price_that_changes_under_the_pupil_moves_no_gold(player):
    World.objects.update(start_gold=5000)
    barrow = signposted(player, "pedlar").choose("north")
    ware = Item.objects.get(pk=player.run.journey["here"]["wares"][0])
    ware.price += 1
    ware.save()
    noticed = barrow.choose("first")
    assert (bool(noticed.notice), noticed.stat("gold")) == (True, 5000)
    assert noticed.choose("first").stat("gold") == 5000 - ware.price


def test_a_teachers_words_stay_text_on_a_signpost_and_a_barrow(player):
    markup = "<b id=planted>{0} {foe}</b>"
    for entry in [*Item.objects.filter(world__slug="quest"), *Creature.objects.filter(world__slug="quest")]:
        type(entry).objects.filter(pk=entry.pk).update(name=f"{markup}{entry.pk}", description=markup)
    first = player.start("quest")
    pages = [first, first.choose(first.one("[data-leads-to=monster]")["value"]), player.get("/me/")]
    Player.objects.all().update(ending="quit")
    pages.append(signposted(player, "pedlar").choose("north"))
    assert [(markup in page.text, page.all("#planted")) for page in pages] == [(True, [])] * 4


@pytest.mark.slow
def test_a_run_keeps_its_menu_when_crossroads_are_switched(player):
    quest, adventure = player.start("quest").url, player.start("adventure").url
    World.objects.filter(slug="quest").update(crossroads=False)
    World.objects.filter(slug="adventure").update(crossroads=True)
    assert len(player.get(quest).values("data-leads-to")) == 4
    assert player.get(adventure).choose("descend").menu == "duel"


def test_a_crossroads_costs_no_more_reads_than_any_menu(player):
    page = signposted(player, "campfire")
    assert len(queries(lambda: player.get(page.url))) == READS
    assert queries(lambda: page.choose("north", headers=IN_PAGE)).count("SELECT") == READS


@pytest.mark.slow
def test_a_contest_gives_everyone_the_same_crossroads(teacher):
    classroom = create_class(teacher.account, "7B", World.objects.get(slug="quest"))
    pupils = [TestVisitor(each.account) for each in MembershipFactory.create_batch(2, classroom=classroom)]
    teacher.get(f"/teach/classes/{classroom.pk}/").submit("[data-contest]", steps=7)
    first, second = (
        pupil.start(classroom.worlds.get(), role=role) for pupil, role in zip(pupils, ["thief", "wizard"], strict=True)
    )
    assert first.texts("[data-leads-to]") == second.texts("[data-leads-to]") != []


def test_its_rules_page_tells_its_own_rules(visitor):
    quest, adventure = (visitor.get(f"/worlds/{slug}/rules/").text for slug in ("quest", "adventure"))
    for words in ("Crossroads", "Beat 3 bosses", "Jam Jar", "A pedlar has three", "before question 10", "only 50%"):
        assert words in quest
        assert words not in adventure
