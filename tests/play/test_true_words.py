"""What a page of play says is so."""

import pytest

from game.models import Player, World

pytestmark = pytest.mark.usefixtures("worlds")


def test_a_potions_button_promises_what_it_will_heal(player):
    url = player.start("wilds").url
    Player.objects.update(companion_hp=95)
    assert "companion +5 HP" in player.get(url).texts("[value=potion]")[0]


def test_defending_promises_mana_only_if_there_is_room(player):
    fight = player.start("town").choose("descend")
    assert "Mana" not in fight.texts("[value=defend]")[0]
    Player.objects.update(mana=0)
    assert "+1 Mana" in player.get(fight.url).texts("[value=defend]")[0]


def test_after_dying_by_defending(player):
    page = player.start("town").choose("descend")
    assert page.go_to("inventory").texts(".sign")
    World.objects.get(slug="town").players.update(foe=player.run.foe | {"power": 100, "intent": "strike"})
    end = page.choose("defend")
    assert "not the rolls for damage" in end.texts("[data-luck]")[0]
    assert "Rolls for damage are not counted" in end.link("See the dice").text
    bag = end.go_to("inventory")
    assert not bag.all(".sign, .foe_hp progress")
    assert bag.texts(".foe_hp")[0].startswith("Last foe")


def test_on_the_battle_screen_the_word_quit_quits_and_the_key_q_fights(player):
    World.objects.update(ambush_chance=100)
    battle = player.start("road").choose("north").choose("special")
    assert (battle.type(" Quit ").menu, player.run.turn) == ("quit", 2)
    assert battle.type("q").turn == 3


def test_a_battle_under_way_keeps_its_odds_and_the_next_takes_the_new_ones(player):
    World.objects.update(ambush_chance=100, battle_chance=100)
    ambush = player.start("road").choose("north")
    World.objects.update(battle_chance=0, battle_score=9)
    battle = ambush.choose("special")
    assert "100% to win" in battle.text
    after = battle.choose("continue").choose("north")
    assert after.texts("[value=special] .hint") == ["0% to win"]
    assert (after.stat("score"), player.run.rolls.get(kind="battle").odds) == (2, 100)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("choice", "left_on", "figures"),
    [
        ("north", "wilds", {"health"}),
        ("descend", "wilds", {"health", "mana"}),
        ("search", "road", {"companion_hp", "potions"}),
    ],
)
def test_a_fight_keeps_its_figures_when_its_area_is_switched_off(player, choice, left_on, figures):
    World.objects.update(ambush_chance=100, search_below=11)
    url = player.start("adventure").choose(choice).url
    World.objects.update(**{f"has_{area}": area == left_on for area in ("road", "town", "dungeon", "wilds")})
    assert figures <= set(player.get(url).values("data-stat"))


@pytest.mark.slow
@pytest.mark.parametrize(("began_with", "says"), [(60, "You have 60 steps"), (None, None)])
def test_in_a_run_the_rules_give_that_runs_step_limit(player, visitor, began_with, says):
    World.objects.update(step_limit=began_with)
    page = player.start("adventure")
    World.objects.update(step_limit=7)
    for rules in (page.link("Rules"), player.get("/worlds/adventure/rules/")):
        assert says in rules.text if says else "You have 7 steps" not in rules.text
    assert "You have 7 steps" in visitor.get("/worlds/adventure/rules/").text
