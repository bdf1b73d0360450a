"""The scene’s moments, the tabs and the end page's tip, in the older worlds too."""

import pytest

from game.models import Player, World
from game.words.tips import tip
from tests.rules.table import begin, handle, play
from tests.rules.trail import fight, quest

pytestmark = pytest.mark.usefixtures("worlds")


def moments(page):
    return dict(
        zip((each["class"].removeprefix("lands ") for each in page.all(".lands")), page.texts(".lands"), strict=True)
    )


def duel(player, sparks=0, **foe):
    page = player.start("town").choose("descend")
    figures = {"hp": 90, "max_hp": 90, "intent": "strike", "power": 3, "drop": None}
    Player.objects.update(foe=player.run.foe | figures | foe, sparks=sparks)
    return page


@pytest.mark.slow
@pytest.mark.parametrize(("sparks", "kind"), [(0, "struck"), (1, "sparked")])
def test_a_blow_leaves_its_number_where_it_lands(player, sparks, kind):
    page = duel(player, sparks).choose("attack")
    lost = {f"on-foe {kind}": 90 - page.stat("foe_hp"), "on-hero hurt": 10 - page.stat("health")}
    assert moments(page) == {where: f"−{amount}" for where, amount in lost.items()}


@pytest.mark.slow
@pytest.mark.parametrize(("experience", "kind", "text"), [(0, "victory", "Won! +7"), (10, "level", "Level 2!")])
def test_a_victory_and_a_new_level(player, experience, kind, text):
    assert moments(duel(player, hp=1, score=7, experience=experience).choose("attack"))[f"on-banner {kind}"] == text


def test_a_catch(player):
    World.objects.update(search_below=11)
    page = player.start("wilds").choose("search")
    Player.objects.update(foe=player.run.foe | {"hp": 1})
    assert moments(page.choose("catch")) == {"on-banner catch": "Caught! +18"}


def test_no_tab_repeats_a_button_and_an_encounter_keeps_the_way_out(player):
    page = player.start("adventure")
    assert page.texts(".tabs a") == ["Collection", "Journal", "Dice", "Rules"]
    assert {"Status", "Bag", "Quit"} <= set(page.choose("descend").texts(".tabs a"))


def test_only_one_thing_is_called_potions(player):
    page = player.start("adventure")
    assert "Pet potions" in page.text
    assert "Potions" not in page.go_to("buy").texts("h2, .pills a, dt, .name")


def ended(run, ending="quit", deeds=None, **figures):
    vars(run.player).update(ending=ending, deeds=deeds or {}, recent=[{"events": run.events}], **figures)
    return tip(run)


@pytest.mark.parametrize(
    ("deeds", "words"),
    [
        ({"took_heavy": 3}, "You took 3 big blows"),
        ({"won": 3}, "You never tried Slash with Sword"),
        ({"knocked_out": 4}, "You knocked out 4"),
        ({"missed": 6, "caught": 2}, "6 of your throws missed"),
        ({"battle_lost": 5}, "You lost 5 battles"),
    ],
)
def test_a_tip_counts_what_happened(deeds, words):
    assert ended(begin("adventure"), deeds=deeds).startswith(words)


def test_with_nothing_to_say_there_is_no_tip():
    deeds = {"took_heavy": 2, "won": 9, "special": 1, "missed": 5, "caught": 2}
    assert ended(begin("adventure"), deeds=deeds) == ended(quest(), "won") == ""


@pytest.mark.parametrize(
    ("gold", "intent", "move", "potion", "words"),
    [
        (9000, "strike", "attack", False, "You fell with 9,000 gold"),
        (0, "heavy", "attack", False, "The last blow was a big one"),
        (0, "heavy", "defend", True, "You fell with HP Potion"),
        (0, "heavy", "defend", False, ""),
    ],
)
def test_a_tip_about_a_fall_is_true_of_that_fall(gold, intent, move, potion, words):
    run = begin("town")
    if potion:
        handle(run, "buy", "HP Potion")
    play(run, "descend")
    vars(run.facing).update(hp=90, power=90, intent=intent)
    play(run, move)
    told = ended(run, run.player.ending, gold=gold)
    assert told.startswith(words) and bool(told) == bool(words)


@pytest.mark.parametrize(("gold", "words"), [(1000, "1,000 gold unspent"), (999, "Break-Time Biscuit")])
def test_a_fall_in_a_quest_speaks_first_of_unspent_gold(gold, words):
    run = fight(power=90)
    play(run, "attack")
    assert words in ended(run, run.player.ending, gold=gold)


@pytest.mark.slow
def test_deeds_are_counted_as_a_run_is_played(player):
    page = duel(player, power=0)
    for move in ("attack", "defend", "attack", "attack"):
        Player.objects.update(foe=player.run.foe | {"intent": "heavy"}, health=10)
        page = page.choose(move)
    assert player.run.deeds == {"took_heavy": 3, "blocked_heavy": 1}
    assert "You took 3 big blows" in page.go_to("quit").choose("yes").texts("[data-tip]")[0]
