import pytest

from game.balance.bots import POLICIES, despite_interruptions
from game.content.sceneries import ROAMING_EVENTS, SCENERIES
from game.dice import QuickDice, SeededDice
from game.roles import ROLES
from game.rules import crossroads, guidance, menus
from game.rules.options import Move, Reason
from game.rules.road import DIRECTIONS
from tests.rules.table import NO, YES, built_in, item_move, option, play, refusal
from tests.rules.trail import BARE, choices, creature, fight, go, hint, kinds, quest

SAFE = {"campfire", "pedlar"}


def signposts_of(seed, catalogue):
    """For every step of a quest."""
    run, found = quest(catalogue=catalogue, seed=seed), []
    for _ in range(run.world.last_floor):
        found.append(run.journey.signposts)
        crossroads.take_step(run, SeededDice(seed, run.player.roll_counts))
    return found


@pytest.fixture(scope="module")
def many_quests():
    catalogue = built_in("quest")
    return [signposts_of(str(seed), catalogue) for seed in range(60)]


def test_the_main_menu_is_four_ways_and_quit():
    assert choices(quest()) == [*DIRECTIONS, "quit"]


def test_the_first_crossroads_always_offers_a_monster(many_quests):
    assert all("monster" in [each["kind"] for each in steps[0]] for steps in many_quests)
    assert {[each["kind"] for each in steps[0]].index("monster") for steps in many_quests} == {0, 1, 2, 3}


def test_the_four_differ_and_every_seventh_step_is_a_boss(many_quests):
    seen = set()
    for steps in many_quests:
        for number, signposts in enumerate(steps, 1):
            here = [each["kind"] for each in signposts]
            assert here == ["boss"] if number % 7 == 0 else len(set(here)) == 4
            assert not {"monster", "elite"} <= set(here)
            assert number % 7 != 6 or "campfire" in here
            assert number % 7 not in (1, 2, 3) or "campfire" not in here
            seen |= set(here)
    assert seen == {"boss", "monster", "elite", "grass", "road", "pedlar", "campfire", "event"}


def test_not_every_step_has_a_safe_way(many_quests):
    for steps in many_quests:
        assert any(len(signposts) == 4 and not SAFE & {each["kind"] for each in signposts} for signposts in steps)


def test_a_run_repeats_no_event_and_no_monster_at_once_and_runs_differ(many_quests):
    events, bosses = set(), set()
    for steps in many_quests:
        offered = [each["event"] for signposts in steps for each in signposts if "event" in each]
        foes = [each["creature"] for signposts in steps for each in signposts if "creature" in each]
        assert len(set(offered)) == len(offered)
        assert all(map(int.__ne__, foes, foes[1:]))
        events |= set(offered)
        bosses |= {steps[at][0]["creature"] for at in (6, 13, 20)}
    assert (events - ROAMING_EVENTS.keys(), len(bosses)) == (set(SCENERIES["school"].events), 9)


@pytest.mark.parametrize(("role", "policy"), [("knight", "careful"), ("thief", "random")])
def test_one_seed_gives_the_same_signposts_whatever_is_chosen(role, policy):
    catalogue = built_in("quest", start_health=1000)
    expected, run = signposts_of("shared", catalogue), quest(role, catalogue, "shared")
    bot = QuickDice("bot")
    for move in despite_interruptions(run, bot, POLICIES[policy](run, bot, "")):
        menus.play(run, move, SeededDice("shared", run.player.roll_counts))
        if run.player.ending or run.player.steps > 15:
            break
        assert run.journey.signposts == expected[run.player.steps]
    assert run.player.steps > 7


@pytest.mark.parametrize("role", ROLES)
def test_a_character_sets_out_in_its_kit(role):
    run = quest(role)
    assert {item.kit for item in run.worn.values()} == {role}
    assert [item.name for item in run.owned() if not item.is_gear] == ["Break-Time Biscuit"]
    assert 40 <= run.player.health == run.attributes.health <= 45
    assert (run.player.gold, run.player.mana) == (100, run.attributes.mana)


@pytest.mark.parametrize("kind", ["monster", "elite"])
def test_a_signpost_tells_the_truth_about_its_monster(kind):
    run = quest()
    run.journey.signposts[0] = {"kind": kind, "creature": creature(run, "Overdue Bat").pk}
    promised = hint(run, "north")
    play(run, "north")
    assert (run.player.menu, run.facing.name, run.player.steps) == ("duel", "Overdue Bat", 1)
    assert f"{run.facing.hp} HP" in promised


def test_a_tough_monster_is_tougher_and_its_prize_goes_on():
    usual, run = quest(), quest()
    go(usual, "monster")
    go(run, "elite")
    assert run.facing.hp > usual.facing.hp
    assert run.facing.power > usual.facing.power
    assert run.facing.score > usual.facing.score
    prize = run.events[0]["item"]
    run.facing.hp = 1
    assert "drop_worn" in play(run, "attack")
    assert prize in [item.name for item in run.worn.values()]


def test_a_monster_removed_since_its_signpost_was_painted_is_replaced():
    run = quest()
    go(run, "monster", creature=-1)
    assert run.facing.creature in run.catalogue.creatures


def test_the_road_has_the_odds_on_its_signpost():
    run = quest()
    run.journey.signposts[0] = {"kind": "road"}
    assert (option(run, "north").odds, hint(run, "north")) == (40, "40% ambush, or +4 score")
    go(run, "road", {"ambush": 41})
    assert (run.player.menu, run.player.score, run.player.steps) == ("main", 4, 1)
    go(run, "road", {"ambush": 40})
    assert (run.player.menu, run.player.steps) == ("ambush", 2)


def test_a_step_brings_back_a_fifth_of_mana():
    run = quest("wizard")
    run.player.mana = 0
    go(run, "road")
    assert run.player.mana == run.attributes.mana // 5 == 2


def test_a_monster_that_is_fled_from_is_left_behind():
    run = fight()
    assert play(run, "flee", flee=YES)[0] == "fled_onward"
    assert (run.player.menu, run.player.waiting, run.player.steps) == ("main", None, 1)


def test_there_is_no_other_way_on_and_no_shop():
    run = quest()
    run.player.gold = 10_000
    for choice in ("descend", "search", "potion"):
        assert refusal(run, choice) == Reason("not_on_menu")
    for move in (item_move(run, "buy", "HP Potion"), item_move(run, "sell", "Break-Time Biscuit"), Move("buy", "kit")):
        assert refusal(run, move).key == "pedlars_only"


def catch_one(run):
    go(run, "grass", {"search": 1})
    run.facing.hp = 1
    play(run, "catch", catch=1)
    return run.new_rows[-1].creature_id


def test_a_catch_can_become_the_companion():
    run = quest()
    run.player.companion_hp = 9
    caught = catch_one(run)
    assert choices(run) == ["swap", "keep"]
    play(run, "swap")
    assert (run.player.companion_id, run.player.companion_hp, run.player.menu) == (caught, 60, "main")


def test_or_it_leaves_a_potion():
    run = quest()
    starter = run.player.companion_id
    catch_one(run)
    play(run, "keep")
    assert (run.player.companion_id, run.player.potions, run.player.menu) == (starter, 4, "main")


def test_a_fainted_companion_rests_until_a_campfire():
    run = quest()
    go(run, "grass", {"search": 1})
    run.player.companion_hp = 1
    play(run, "catch", catch=10)
    assert (run.player.companion_hp, run.player.ending, run.player.menu) == (0, "", "main")
    run.journey.signposts[0] = {"kind": "grass"}
    assert refusal(run, "north") == Reason("companion_resting")
    assert "companion_recovered" in go(run, "campfire")
    assert run.player.companion_hp == 60


@pytest.mark.parametrize(("asked", "health", "ending"), [(9, 20, ""), (10, 0, "died")])
def test_one_who_falls_before_the_tenth_question_gets_up_with_half(asked, health, ending):
    in_a_duel, on_the_road = fight(run=quest(get_up_before=10)), quest(get_up_before=10)
    go(on_the_road, "road", {"ambush": YES})
    play(on_the_road, "special")
    for run, choice, rolls in ((in_a_duel, "attack", {}), (on_the_road, "continue", {"battle": NO})):
        run.memory.asked, run.player.health = asked, 1
        play(run, choice, **rolls)
        assert (run.player.health, run.player.ending) == (health, ending)


def test_with_no_topic_a_question_that_would_have_been_asked_counts_towards_ten():
    run = fight(run=quest(get_up_before=10, question_every=1, patience=None), power=1000, hp=10**4, max_hp=10**4)
    while not run.player.ending and run.player.turn < 50:
        run.facing.intent = "strike"
        play(run, "attack")
    assert (run.player.ending, run.player.turn) == ("died", 11)


def test_with_no_topic_every_second_question_is_a_free_spark():
    run, sparks = quest(free_sparks=True, boss_every=100), []
    for _ in range(12):
        go(run, "road")
        sparks.append(run.player.sparks)
    assert sparks == [0] * 5 + [1] * 6 + [2]


def test_each_idea_is_explained_once_and_never_two_at_a_time():
    run, bot = quest(catalogue=built_in("quest")), QuickDice("bot")
    told = [event["idea"] for event in run.events if event["type"] == "explained"]
    for move in despite_interruptions(run, bot, POLICIES["careful"](run, bot, "")):
        menus.play(run, move, bot)
        now = [event["idea"] for event in run.events if event["type"] == "explained"]
        assert len(now) <= 1
        told += now
        if run.player.ending:
            break
    assert len(told) == len(set(told))
    assert told[:2] == ["signposts", "intents"]
    assert {"questions", "heavy", "mana", "bosses"} <= set(told)


def test_crossroads_are_open_to_any_world_and_keep_to_its_areas():
    run = quest(catalogue=built_in("adventure", **BARE, crossroads=True, has_dungeon=False, has_town=False))
    seen = set()
    for _ in range(30):
        seen |= set(kinds(run))
        crossroads.take_step(run, QuickDice(str(run.player.steps)))
    assert seen == {"grass", "road", "event", "campfire"}


@pytest.mark.parametrize(("gold", "told"), [(100, False), (3000, True)])
def test_a_heavy_purse_is_pointed_at_a_pedlar(gold, told):
    run = quest()
    run.player.gold, run.journey.signposts[0] = gold, {"kind": "pedlar"}
    guidance.explain_something_new(run)
    assert ("gold" in run.journey.explained) == told
