"""The rules, in memory."""

import pytest
from django.utils.html import strip_tags
from hypothesis import given, settings
from hypothesis import strategies as st

from game.art import backdrops, figures
from game.art.icons import icons
from game.content import character_names
from game.models import Raider
from game.roles import ROLES
from game.rules.raid import aids
from game.rules.raid.battle import Battle
from game.rules.raid.bosses import BOSSES, LENGTHS, STAGES, THREATS, stage_of, summon
from game.words import raid as words
from game.words.raid_bosses import PORTRAYALS, picture_of


def battle_of(raiders=10, size=10, **figures):
    raid = summon("golem", size, "medium")
    vars(raid).update(figures)
    return Battle(raid, raiders)


def a(role, name=""):
    return Raider(role=role, name=name or role.title())


@pytest.mark.parametrize(
    ("answers", "moves", "charge"),
    [
        ("RRRRR", "RRR--", 2),
        ("WWWWW", "-----", 1),
        ("WWRR", "--R-", 2),
        ("WWWR", "----", 1),
        ("RWR", "R-R", 2),
        ("RRW", "RR-", 2),
    ],
)
def test_between_two_blows_three_answers_can_earn_a_move_and_two_count(answers, moves, charge):
    battle, knight = battle_of(), a("knight")
    assert "".join("R" if battle.count(knight, each == "R") else "-" for each in answers) == moves
    assert battle.raid.charge == charge


def test_the_blow_lands_after_an_answer_for_each_raider_and_ends_the_practice():
    battle, quick = battle_of(raiders=4), a("knight")
    raid = battle.raid
    assert [battle.count(quick, True) for _ in range(4)] == [True, True, True, False]
    battle.count(a("healer"), False)
    assert (battle.is_practising(quick), battle.answers_to_go, raid.health) == (True, 1, raid.max_health)
    battle.count(a("thief"), True)
    assert (raid.blows, raid.charge, raid.threat, raid.max_health - raid.health) == (1, 0, "crush", 4 * 5)
    assert battle.count(quick, True)


def test_practice_brings_the_blow_down_once_the_others_have_gone():
    battle, last = battle_of(raiders=5), a("knight")
    for _ in range(3):
        battle.count(last, True)
    assert not Battle(battle.raid, 1).count(last, True)
    assert battle.raid.last_blow["harm"] == 5


def test_a_blow_takes_the_share_of_health_that_the_raiders_are_of_the_class():
    assert battle_of(raiders=20, size=30).blow * 3 == battle_of(raiders=30, size=30).blow * 2


def test_guards_block_up_to_half_of_one_blow():
    battle = battle_of(threat="crush", charge=9)
    assert [aids.special(battle, a("knight")).get("amount") for _ in range(4)] == [28, 28, 14, None]
    battle.count(a("thief"), False)
    assert (battle.raid.last_blow, battle.raid.guard) == ({"threat": "crush", "harm": 70, "guarded": 70}, 0)


@pytest.mark.parametrize(("threat", "mends"), [("swipe", [10]), ("sting", [15, 15, 15, 15, 15, 5])])
def test_a_healer_mends_what_is_bruised(threat, mends):
    battle = battle_of(threat=threat, charge=9)
    battle.count(a("thief"), False)
    hurt = battle.raid.health
    assert [aids.special(battle, a("healer", str(n))).get("amount") for n in range(len(mends) + 1)] == [*mends, None]
    assert battle.raid.health == hurt + sum(mends)


def test_a_spell_doubles_the_next_two_strikes_of_others():
    battle, wizard = battle_of(raiders=3), a("wizard")
    aids.special(battle, wizard)
    assert [battle.strike(each)["damage"] for each in (wizard, a("thief"), a("knight"), a("healer"))] == [8, 16, 16, 8]
    assert strip_tags(words.news(battle.raid.feed[1])) == "Wizard’s spell lets Knight hit for 16!"


def test_an_opening_lets_two_strikes_past_the_armour_and_is_not_wasted_on_none():
    battle, thief = battle_of(raiders=3, threat="stumble"), a("thief")
    aids.special(battle, thief)
    battle.strike(a("knight"))
    battle.raid.threat = "shell"
    assert [strip_tags(words.news(battle.strike(each))) for each in (thief, a("knight"), a("knight"))] == [
        "Thief hits for 10.",
        "Thief opens the way, and Knight hits for 10.",
        "Knight hits for 4.",
    ]


def test_a_special_with_nothing_to_do_strikes():
    assert strip_tags(words.told(aids.special(battle_of(), a("healer")))) == "No bruises to mend. Healer hits for 8."


@pytest.mark.parametrize(("raiders", "damage"), [(3, [8, 8, 8, 8, 8]), (4, [8, 8, 8, 4, 8])])
def test_one_who_carries_the_class_counts_half_until_it_catches_up(raiders, damage):
    battle, star = battle_of(raiders), a("knight")
    dealt = [battle.strike(star)["damage"] for _ in range(4)]
    for role in ("thief", "healer"):
        battle.strike(a(role))
    assert [*dealt, battle.strike(star)["damage"]] == damage


@pytest.mark.slow
@settings(max_examples=60)
@given(st.sampled_from(list(BOSSES)), st.integers(1, 6), st.randoms(use_true_random=False))
def test_whatever_a_class_does_the_figures_add_up_and_the_raid_ends(boss, size, luck):
    raid, raiders = summon(boss, 1, "short"), [a(luck.choice(list(ROLES)), str(number)) for number in range(size)]
    while not raid.ending:
        battle, raider = Battle(raid, luck.randint(1, size)), luck.choice(raiders)
        hp, health, blows, shown = raid.boss_hp, raid.health, raid.blows, battle.blow
        earned = battle.count(raider, luck.random() < 0.7)
        assert health - raid.health == (min(shown, health) if raid.blows > blows else 0)
        if earned and not raid.ending:
            offered = battle.strike_by(raider).damage
            move = battle.strike(raider) if luck.random() < 0.5 else aids.special(battle, raider)
            assert hp - raid.boss_hp == (offered if move["type"] == "strike" else 0)
        assert 0 <= raid.health <= raid.health + raid.bruises <= raid.max_health
        assert sum(each.dealt for each in raiders) == raid.boss_max_hp - raid.boss_hp <= raid.boss_max_hp
    assert (raid.ending == "won", raid.ending == "lost") == (raid.boss_hp == 0, raid.health == 0)


def test_the_boss_changes_at_two_thirds_and_one_third():
    assert [stage_of(battle_of(boss_max_hp=90, boss_hp=hp).raid) for hp in (90, 61, 60, 31, 30, 1, 0)] == [
        0,
        0,
        1,
        1,
        2,
        2,
        3,
    ]


def test_everything_has_its_words_and_pictures():
    assert (PORTRAYALS.keys(), words.THREATS.keys(), words.AID_WORDS.keys()) == (
        BOSSES.keys(),
        THREATS.keys(),
        aids.AIDS.keys(),
    )
    for boss, portrayal in PORTRAYALS.items():
        assert (len(portrayal.lines), portrayal.place in backdrops.PLACES) == (STAGES + 1, True)
        assert all(figures.exists(picture_of(boss, stage)) for stage in range(STAGES + 1))
    assert {each[0] for each in (*words.THREATS.values(), *words.AID_WORDS.values())} <= set(icons())


def test_no_two_bosses_have_the_same_mix_of_threats():
    assert len({tuple(sorted(each.threats)) for each in BOSSES.values()}) == len(BOSSES)


def test_a_longer_raid_has_a_bigger_boss():
    assert [summon("hydra", 30, length).boss_hp for length in LENGTHS] == [1404, 2340, 3744]


def test_names_are_never_shared():
    every = set(character_names.every_name())
    assert character_names.generate_unlike(every - {"Bold Owl"}) == "Bold Owl"
    assert character_names.generate_unlike(every) not in every
