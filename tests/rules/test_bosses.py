import pytest

from game.rules import intents, threats
from game.rules.options import Reason
from tests.rules.table import play, refusal
from tests.rules.trail import at_the_door, choices, fight, hint, quest

# The Knight has Strength 6 and armour 1, and the dice land high: it deals 9, and a power of 6 deals it 7.
BLOW, STRIKE, HEALTH = 9, 7, 41


def test_a_chapter_ends_at_a_door():
    run = at_the_door(quest())
    assert (run.player.menu, choices(run), run.player.steps) == ("lair", ["knock", "barge", "taunt"], 6)


def test_knocking_gives_a_breather():
    run = at_the_door(quest())
    run.player.health = 10
    assert hint(run, "knock") == "+6 Health first"
    play(run, "knock")
    assert (run.player.health, run.facing.boss, run.player.steps) == (16, True, 7)


def test_barging_in_gains_a_round():
    run = at_the_door(quest())
    play(run, "barge")
    play(run, "attack")
    assert run.player.health == HEALTH


def test_a_taunt_costs_and_pays_what_its_button_says():
    polite, rude = (at_the_door(quest(), boss="The Shed Bear") for _ in range(2))
    assert hint(rude, "taunt") == "It gains 17 HP, but scores 24 in place of 12"
    play(polite, "knock")
    play(rude, "taunt")
    assert (rude.facing.hp - polite.facing.hp, rude.facing.score, polite.facing.score) == (17, 24, 12)


def test_nobody_gets_round_a_boss():
    run = at_the_door(quest("thief"))
    play(run, "knock")
    assert refusal(run, "flee") == Reason("cornered")
    assert refusal(run, "special").key == "boss_blocks"


@pytest.mark.parametrize(("boss", "sparks", "dealt"), [(True, 0, BLOW // 2), (True, 1, 2 * BLOW), (False, 0, BLOW)])
def test_a_blow_with_no_spark_does_a_boss_half_damage_as_the_button_says(boss, sparks, dealt):
    run = fight(boss=boss)
    run.player.sparks = sparks
    assert f"{dealt} damage, " in hint(run, "attack")
    play(run, "attack")
    assert run.facing.hp == 100 - dealt


@pytest.mark.parametrize(("chapter", "ending", "bonus"), [(1, "", 0), (2, "", 0), (3, "won", 100)])
def test_a_boss_ends_its_chapter_and_the_last_wins_the_run(chapter, ending, bonus):
    run = at_the_door(quest(), chapter)
    play(run, "barge")
    run.facing.hp, run.player.health, expected = 1, 5, run.player.score + run.facing.score + bonus
    play(run, "attack")
    assert (run.player.ending, run.player.score, run.chapter) == (ending, expected, min(3, chapter + 1))
    assert (run.player.health == run.attributes.health) == (not ending)


def test_a_win_on_a_contests_last_step_is_still_a_win():
    run = at_the_door(quest(step_limit=21), 3)
    play(run, "barge")
    run.facing.hp = 1
    play(run, "attack")
    assert run.player.ending == "won"


def test_a_step_limit_can_end_a_run_at_the_door():
    assert at_the_door(quest(step_limit=6)).player.ending == "steps"


def intents_after(run, *moves):
    shown = []
    for move in moves:
        play(run, move)
        shown.append(run.facing.intent)
    return shown


def test_a_charger_charges_every_third_round_for_triple():
    run = fight(style="charger")
    assert intents_after(run, "defend", "defend") == ["strike", "charge"]
    run.player.health = HEALTH
    play(run, "attack")
    assert run.player.health == HEALTH - (3 * 8 - 1)


@pytest.mark.parametrize(("move", "hp"), [("attack", 50 - BLOW + STRIKE), ("defend", 50)])
def test_a_bite_heals_it_unless_blocked(move, hp):
    run = fight(intent="bite", hp=50)
    play(run, move)
    assert run.facing.hp == hp


def test_a_napper_dozes_and_then_wakes():
    run = fight(style="napper", intent="doze")
    assert intents_after(run, "attack", "attack") == ["doze", "heavy"]
    assert run.player.health == HEALTH


@pytest.mark.parametrize(("move", "harm"), [("attack", 2 * 8 - 1), ("defend", 0), ("steal", 0)])
def test_spikes_hurt_only_whoever_hits_them(move, harm):
    run = fight(intent="bristle")
    play(run, move)
    assert run.player.health == HEALTH - harm


def test_a_copycat_repeats_the_last_move():
    assert intents_after(fight(style="copycat"), "defend", "special", "attack") == ["guard", "heavy", "strike"]


def test_a_faded_foe_takes_no_blow_and_costs_no_spark():
    run = fight(intent="fade")
    run.player.sparks = 1
    assert hint(run, "attack") == "0 damage"
    play(run, "attack")
    assert (run.facing.hp, run.player.sparks, run.player.health) == (100, 1, HEALTH - STRIKE)


def test_a_rager_rages_once_at_half():
    run, powers = fight(style="rager", hp=51 + BLOW, power=5), []
    for _ in range(3):
        run.facing.intent = "doze"
        play(run, "attack")
        powers.append(run.facing.power)
    assert powers == [5, 7, 7]


@pytest.mark.parametrize(("move", "left"), [("attack", (0, 0)), ("defend", (3, 4))])
def test_a_snuffer_takes_sparks_and_mana_unless_blocked(move, left):
    run = fight(intent="snuff")
    run.player.sparks = 3
    play(run, move)
    assert (run.player.sparks, run.player.mana) == left


def test_a_grower_grows():
    run = fight(intent="grow")
    play(run, "attack")
    assert (run.facing.power, run.player.health) == (7, HEALTH)


@pytest.mark.parametrize(("boss", "rounds"), [(False, 4), (True, 12)])
def test_a_foe_that_is_kept_waiting_hits_harder_each_round(boss, rounds):
    run, powers = fight(boss=boss), []
    for _ in range(rounds + 1):
        run.facing.intent = "doze"
        play(run, "defend")
        powers.append(run.facing.power)
    assert powers == [6] * (rounds - 1) + [8, 10]


@pytest.mark.slow
@pytest.mark.parametrize("intent", intents.ATTACKS)
@pytest.mark.parametrize("move", ["attack", "defend"])
def test_the_harm_that_is_shown_is_the_harm_that_comes(intent, move):
    taken = []
    for roll in intents.MONSTER_ROLL:
        run = fight(perk="night_light", intent=intent)
        shown = threats.defended(run) if move == "defend" else threats.undefended(run)
        play(run, move, **{"monster_damage": roll} if any(shown) else {})
        taken.append(HEALTH - run.player.health)
    assert tuple(taken) == shown
