import re
from fractions import Fraction
from itertools import product

import pytest

from game.roles import ROLES, Blow, Role
from game.rules import intents, monsters
from game.rules.options import Reason
from game.words.narration import line, working
from tests.factories import CreatureFactory, ItemFactory
from tests.rules.table import NO, YES, begin_with, built_in, handle, option, play, refusal

FIGURES = {"hp": 40, "power": 3, "armour": 2, "score": 6, "experience": 8, "gold": 100}


def duel(role="knight", intent="strike", *others, **figures):
    run = begin_with(CreatureFactory.build(**(FIGURES | figures)), *others, role=role)
    play(run, "descend")
    run.facing.intent = intent
    return run


def test_role_is_abstract():
    with pytest.raises(TypeError, match=r"special_move.*use_special_move"):
        Role()


def test_the_four_roles():
    assert [(role.title, role.key, role.special_move) for role in ROLES.values()] == [
        ("Knight", "k", "Slash with Sword"),
        ("Healer", "h", "Use Sleeping Powder"),
        ("Wizard", "w", "Cast a Spell"),
        ("Thief", "t", "Sneak By"),
    ]


def test_a_round_shows_its_sums():
    run = duel()
    play(run, "attack", damage=3, monster_damage=1)
    assert (run.facing.hp, run.player.health) == (34, 7)
    assert [line(event).working for event in run.events] == [
        "Strength 5 + roll 3 − armour 2 = 6",
        "Power 3 + roll 1 − armour 1 = 3",
    ]


@pytest.mark.parametrize(
    ("intent", "critical", "damage"), [("strike", YES, 12), ("guard", NO, 2), ("reel", NO, 7), ("mend", NO, 0)]
)
def test_what_an_attack_takes_off(intent, critical, damage):
    run = duel("knight", intent)
    play(run, "attack", damage=2, critical=critical)
    assert run.facing.hp == 40 - damage


def test_a_blow_always_does_some_harm():
    run = duel(armour=1000)
    play(run, "attack")
    assert run.facing.hp == 39


@pytest.mark.parametrize(
    ("intent", "choice", "lost"),
    [("strike", "attack", 4), ("strike", "defend", 2), ("heavy", "attack", 9), ("heavy", "defend", 2)],
)
def test_the_threat_on_show_is_what_lands(intent, choice, lost):
    run = duel("knight", intent)
    assert intents.harm_range(run, choice)[1] == lost
    play(run, choice, monster_damage=2)
    assert run.player.health == 10 - lost
    assert (run.facing.intent == "reel") == (intent == "heavy" and choice == "defend")


@pytest.mark.parametrize(("choice", "mana"), [("attack", 1), ("defend", 4)])
def test_defending_stops_a_drain(choice, mana):
    run = duel("knight", "drain")
    play(run, choice)
    assert run.player.mana == mana


def test_the_knight_strikes_heavily_while_mana_lasts():
    run = duel()
    play(run, "special", damage=3)
    assert (run.facing.hp, run.player.mana) == (26, 1)
    assert refusal(run, "special") == Reason("mana_short", 2)


def test_a_spell_ignores_armour():
    run = duel("wizard", "guard", armour=500)
    play(run, "special", damage=1)
    assert run.facing.hp == 30


def test_sleeping_powder_takes_three_rounds_and_cannot_be_chained():
    run = duel("healer", hp=1000)
    for choice in ("special", "attack", "attack"):
        assert play(run, choice)[-1] == "monster_sleep"
    run.restore_mana(10)
    assert refusal(run, "special").key == "just_woken"


def test_the_healer_mends_up_to_a_cap_for_each_fight():
    run = duel("healer", hp=1000)
    run.player.hurt(9)
    for _ in range(8):
        run.facing.intent = "guard"
        play(run, "attack")
    assert run.player.health == 1 + run.attributes.intellect


def test_sneaking_by_earns_half_and_can_fail():
    run = duel("thief")
    assert play(run, "special", sneak=78) == ["special_failed", "monster_hit"]
    run.restore_mana(10)
    assert play(run, "special", sneak=77) == ["sneaked"]
    assert (run.player.floor, run.player.score, run.player.experience, run.player.gold) == (2, 3, 4, 10_050)


def test_sneaking_gets_harder_with_depth_and_never_passes_a_boss():
    run = begin_with(role="thief")
    odds = []
    for floor in (1, 4, 5):
        run.player.floor, run.player.menu = floor, "main"
        play(run, "descend")
        odds.append(option(run, "special").odds)
    assert odds[0] > odds[1]
    assert refusal(run, "special").key == "boss_blocks"


def test_stealing_succeeds_once_even_after_fleeing():
    run = duel()
    assert play(run, "steal", steal=NO) == ["steal_failed", "monster_hit"]
    play(run, "steal", steal=YES)
    play(run, "attack")
    play(run, "flee", flee=YES)
    assert (run.player.gold, run.player.floor, run.player.menu) == (10_100, 1, "main")
    assert play(run, "descend") == ["returned"]
    assert run.facing.hp == 40
    assert refusal(run, "steal").key == "already_robbed"


def test_the_same_monster_waits():
    run = begin_with(CreatureFactory.build(name="First"), CreatureFactory.build(name="Second"))
    play(run, "descend", monster=0)
    play(run, "flee", flee=YES)
    play(run, "descend")
    assert (run.facing.name, run.player.steps) == ("First", 2)


def test_a_failed_flight_and_an_item_each_cost_the_round():
    potion = ItemFactory.build(kind="consumable", health=2)
    run = duel("knight", "strike", potion)
    run.stow(potion, 1)
    assert play(run, "flee", flee=NO) == ["flee_failed", "monster_hit"]
    run.facing.intent = "strike"
    handle(run, "use", potion.name)
    assert run.player.health == 10 - 4 + 2 - 4


@pytest.mark.parametrize(("roll", "retired", "held"), [(25, False, 1), (26, False, 0), (1, True, 0)])
def test_a_win_pays_and_may_drop(roll, retired, held):
    loot = ItemFactory.build(retired=retired)
    run = duel("knight", "strike", loot, hp=1, drop_id=loot.pk)
    play(run, "attack", **({} if retired else {"drop": roll}))
    player = run.player
    assert (player.score, player.experience, player.gold, player.floor, player.health) == (6, 8, 10_100, 2, 10)
    assert run.held(loot) == held


def test_a_drop_respects_the_carrying_limit():
    loot = ItemFactory.build()
    run = duel("knight", "strike", loot, hp=1, drop_id=loot.pk)
    run.stow(loot, 5)
    assert play(run, "attack", drop=YES) == ["attacked", "won", "drop_left"]
    assert run.held(loot) == 5


def test_levels_raise_attributes_by_role():
    runs = {role: duel(role, hp=1, experience=1000) for role in ("knight", "wizard")}
    for run in runs.values():
        assert play(run, "attack")[-1] == "levelled"
    knight, wizard = (run.attributes for run in runs.values())
    assert (runs["knight"].level, knight.health, knight.strength, knight.intellect) == (11, 35, 13, 3)
    assert (wizard.strength, wizard.intellect) == (7, 13)


def test_death_ends_the_run_and_the_score_stands():
    run = duel(power=1000)
    run.player.add_score(7)
    play(run, "attack")
    assert (run.player.ending, run.player.health, run.player.score) == ("died", 0, 7)


def test_every_fifth_floor_has_a_boss_and_monsters_keep_growing():
    town = built_in("town")
    for floor in range(1, 120):
        for creature in monsters.candidates(town, floor):
            foe = monsters.summon(town, creature, floor)
            assert (creature.kind == "boss") == foe.boss == (floor % 5 == 0)
            assert abs(foe.level - floor) <= 1


def test_a_name_and_a_level_make_a_monster():
    run = begin_with(CreatureFactory.build(level=4))
    play(run, "descend")
    assert (run.facing.hp, run.facing.power, run.facing.score) == (28, 2, 5)


def test_every_sum_is_true_as_written():
    for power, roll, times, armour, share in product(range(6), range(3), (1, 2), range(5), (1, 2, 4)):
        blow = Blow("Power", power, roll, times, armour)
        text = working({"blow": blow, "share": share, "damage": blow.damage // share})
        first, _, second = text.partition("; then ÷ ")
        sum_text, result = re.split(" = |, but at least ", first)
        value = eval(re.sub("[A-Za-z]", "", sum_text).replace("×", "*").replace("−", "-"))
        assert value < 1 == int(result) if "at least" in first else value == int(result)
        if second:
            exact, shown = Fraction(int(result), share), int(second.rpartition(" = ")[2])
            assert shown < exact < shown + 1 if "rounded down" in second else exact == shown


@pytest.mark.parametrize(("levels", "unmet"), [([1], []), ([2, 7], []), ([1, 2, 3, 5, 10], [1, 2]), ([3, 4, 5, 6], [])])
def test_which_bosses_are_never_met(levels, unmet):
    run = begin_with(*(CreatureFactory.build(kind="boss", level=level) for level in levels))
    assert [boss.level for boss in monsters.never_met(run.catalogue)] == unmet


@pytest.mark.parametrize(("chapters", "steps"), [(1, None), (3, None), (None, 1), (None, 4), (None, 11), (3, 8)])
def test_whatever_no_reachable_floor_holds_is_never_met(chapters, steps):
    everyone = [CreatureFactory.build(kind=kind, level=level) for kind in ("monster", "boss") for level in range(2, 25)]
    catalogue = begin_with(*everyone, chapters=chapters).catalogue
    floors = range(1, min(steps or 99, 5 * (chapters or 99)) + 1)
    met = {each for floor in floors for each in monsters.candidates(catalogue, floor)}
    assert set(monsters.never_met(catalogue, steps)) == set(everyone) - met
    assert set(monsters.dwellers(catalogue, steps)) == met


@pytest.mark.parametrize(
    ("role", "steal", "flee"), [("knight", 34, 59), ("healer", 34, 59), ("wizard", 36, 61), ("thief", 65, 65)]
)
def test_the_odds_of_stealing_and_fleeing(role, steal, flee):
    run = duel(role)
    assert (option(run, "steal").odds, option(run, "flee").odds) == (steal, flee)


def test_a_stronger_monster_lowers_the_odds_but_never_to_nothing():
    assert [option(duel(level=level), "flee").odds for level in (1, 11, 200)] == [59, 49, 5]


@pytest.mark.parametrize(("intellect", "mana"), [(0, 1), (3, 1), (4, 2), (100, 4)])
def test_defending_regains_mana_by_intellect_up_to_the_maximum(intellect, mana):
    cap = ItemFactory.build(kind="helm", intellect=intellect)
    run = duel("knight", "guard", cap)
    run.stow(cap, 1)
    run.bag[cap.pk].worn, run.player.mana = True, 0
    run.refit()
    play(run, "defend")
    assert run.player.mana == mana


def test_a_beaten_monster_no_longer_waits_or_remembers():
    run = duel(hp=1)
    play(run, "steal", steal=YES)
    play(run, "flee", flee=YES)
    play(run, "descend")
    play(run, "attack")
    assert play(run, "descend") == ["descended"]
    assert not option(run, "steal").blocked


@pytest.mark.parametrize(("percent", "hp", "power"), [(50, 20, 1), (200, 80, 6)])
def test_a_world_scales_its_monsters_hp_and_power(percent, hp, power):
    run = begin_with(CreatureFactory.build(**FIGURES), monster_percent=percent)
    play(run, "descend")
    assert (run.facing.hp, run.facing.max_hp, run.facing.power, run.facing.armour) == (hp, hp, power, 2)
