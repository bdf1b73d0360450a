"""Stories, their rules, companions' tricks, the ranks' twists, and rare things."""

from collections import Counter

import pytest

from game.balance.bots import POLICIES, despite_interruptions
from game.balance.simulator import Setup, new_run
from game.content.sceneries import GAMBLES, ROAMING_EVENTS, SCENERIES
from game.dice import QuickDice, SeededDice
from game.models import Story
from game.rules import blows, campfire, crossroads, menus, monsters, pedlar, rarities, sparks, threats, tricks
from game.rules.run import TOP_RANK
from game.words import ranks, story_rules
from game.words.narration import passage
from game.words.tricks import TRICK_WORDS
from tests.rules.table import ScriptedDice, built_in, item, play
from tests.rules.trail import BARE, at_the_door, creature, fight, go, hint, quest

NEW = ["museum", "sea", "space"]


@pytest.mark.parametrize("scenery", NEW)
def test_a_story_has_plenty_of_its_own(scenery):
    run = quest(scenery=scenery)
    story, cast = run.story, run.cast
    assert {each.story_id for group in cast[:5] for each in group} == {story.pk}
    assert len(cast.monsters) >= 15
    assert Counter(each.level for each in cast.bosses) == {7: 2, 14: 2, 21: 2}
    assert Counter(each.element for each in cast.wild) == {"fire": 2, "water": 2, "leaf": 2}
    assert len(SCENERIES[scenery].events) >= 8
    assert monsters.dwellers(run.catalogue, story=story.pk) == [*cast.monsters, *cast.bosses]
    assert story.rule


def test_every_story_has_the_bell_and_its_own_places_and_rule():
    stories = built_in("quest").playable_stories
    assert all("bell" in f"{each.opening}".lower() and "bell" in each.ending.lower() for each in stories)
    assert [each.rule for each in stories] == ["", *Story.Rule.values] == ["", *story_rules.RULES]
    assert set(SCENERIES) == set(Story.Scenery.values) == {each.scenery for each in stories}
    assert len({place.backdrop for each in SCENERIES.values() for place in each.places}) == 12
    assert len(GAMBLES) == len(ROAMING_EVENTS) + sum(len(each.events) for each in SCENERIES.values())


@pytest.mark.slow
@pytest.mark.parametrize("scenery", SCENERIES)
def test_a_run_meets_only_its_own_story_and_every_turn_can_be_told(scenery):
    catalogue, dice = built_in("quest"), QuickDice(scenery)
    story_id = next(pk for pk, each in catalogue.stories.items() if each.scenery == scenery)
    for policy, trick in (("careful", "prickle"), ("random", "splash")):
        run = new_run(catalogue, "wizard", dice, Setup(story_id, TOP_RANK, trick, week=2))
        for move in despite_interruptions(run, dice, POLICIES[policy](run, dice, ""), 100):
            menus.play(run, move, dice)
            assert all(line.text for line in passage(run.events, {}).lines)
            if run.player.ending:
                break
        met = [catalogue.creatures[pk] for pk in run.player.met]
        assert {each.story_id for each in met if each.story_id or not each.is_unusual} == {story_id}
        assert set(run.journey.events_met) <= {*SCENERIES[scenery].events, *ROAMING_EVENTS}


def test_a_story_borrows_what_it_lacks():
    catalogue = built_in("quest", stories=[{"name": "Bare"}], scenes=[], creatures=[{"name": "Imp", "level": 1}])
    assert [each.name for each in catalogue.casts[catalogue.playable_stories[1].pk].monsters] == ["Imp"]


def blows_by_round(run, *moves):
    found = []
    for move in moves:
        found.append(blows.dealt(run, 100, sparked=False))
        play(run, move)
    return found


def duel(scenery="school", **fields):
    return fight(run=quest(scenery=scenery, fields=fields), hp=1000, max_hp=1000, power=1)


def test_the_tide_is_out_for_a_round_and_in_for_two():
    run = duel("sea")
    assert story_rules.state_of(run) == "Tide out: blows −60%"
    assert blows_by_round(run, "attack", "defend", "attack", "attack") == [40, 130, 130, 40]
    assert story_rules.state_of(run) == "Tide in: blows +30%"


def test_momentum_grows_to_a_limit_until_the_player_defends():
    run = duel("space")
    assert blows_by_round(run, *["attack"] * 5, "defend", "attack") == [100, 120, 140, 160, 180, 180, 100]


def test_each_kind_of_signpost_gives_one_stamp_against_this_chapters_boss():
    run = quest(scenery="museum", unsparked_percent=100)
    run.journey.signposts = [{"kind": "road"}] * 4
    assert hint(run, "north").startswith("A stamp!")
    go(run, "road")
    go(run, "road")
    run.journey.signposts = [{"kind": "road"}] * 4
    assert "stamp" not in hint(run, "north")
    fight(run=run, hp=1)
    assert blows_by_round(run, "attack") == [100], "an ordinary monster is not impressed"
    play(at_the_door(run), "barge")
    assert (run.journey.stamps, blows.dealt(run, 100, sparked=False)) == (["road", "monster", "campfire"], 130)
    run.facing.hp = 1
    play(run, "attack")
    assert run.journey.stamps == []
    assert "The Pharaoh’s Tomb" in " ".join(line.text for line in passage(run.events, {}).lines)


def test_a_grander_form_offers_one_more_trick():
    assert [tricks.tricks_of("water", form) for form in (1, 2, 3)] == [
        ["fetch"],
        ["fetch", "splash"],
        ["fetch", "splash", "bubble"],
    ]
    assert len(tricks.tricks_of("", 3)) == 3
    assert TRICK_WORDS.keys() == tricks.TRICKS.keys()


def after_a_win(run):
    run.player.health, run.facing.hp, run.facing.experience, run.facing.gold = 10, 1, 0, 0
    play(run, "attack")
    return run


def at_a_campfire(run):
    after_a_win(run)
    go(run, "campfire")
    return run


def facing_a_heavy_blow(run):
    vars(run.facing).update(intent="heavy", power=10)
    return run


def against_a_boss(run):
    run.facing.boss = True
    return run


def after_a_block(run):
    play(run, "defend")
    return run


@pytest.mark.parametrize(
    ("trick", "figure", "change"),
    [
        ("fetch", lambda run: after_a_win(run).player.gold, 25),
        ("singe", lambda run: blows.dealt(against_a_boss(run), 10, sparked=True), 10),
        ("singe", lambda run: blows.dealt(after_a_block(against_a_boss(run)), 10, sparked=True), 0),
        ("singe", lambda run: blows.dealt(run, 10, sparked=True), 0),
        ("glow", lambda run: at_a_campfire(run).player.health, 4),
        ("splash", lambda run: after_a_win(run).player.health, 1),
        ("bubble", lambda run: threats.undefended(facing_a_heavy_blow(run))[1], -1),
        ("bubble", lambda run: threats.undefended(run)[1], 0),
        ("forage", lambda run: pedlar.price(run, item(run, "Sword of Diligence")), -70),
        ("prickle", lambda run: after_a_block(run).facing.hp, -2),
    ],
)
def test_a_trick_does_what_it_says(trick, figure, change):
    assert figure(duel(trick=trick)) - figure(duel()) == change


def foe(run, kind="monster", chapter=1):
    run.player.steps = 7 * chapter - 1
    name = "The Deputy Ogre" if kind == "boss" else "Big Cheese"
    return crossroads.foe_on(run, {"kind": kind, "creature": creature(run, name).pk})


def rest(run):
    run.player.health = 1
    return campfire.rest_heals(run)


def rounds_of_patience(run):
    fight(run=run, hp=1000, max_hp=1000, power=0)
    return next(rounds for rounds in range(1, 9) if "monster_impatient" in play(run, "attack"))


def healed_by_a_boss(run):
    play(at_the_door(run), "barge")
    run.facing.hp, run.facing.experience, run.player.health = 1, 0, run.attributes.health - 20
    play(run, "attack")
    return run.player.health - run.attributes.health + 20


@pytest.mark.parametrize(
    ("rank", "figure", "twist", "said"),
    [
        (1, lambda run: pedlar.price(run, item(run, "Sword of Diligence")), lambda n: n * 125 // 100, "25% more"),
        (2, lambda run: foe(run).hp, lambda n: n * 110 // 100, "Monsters have 10%"),
        (3, rest, lambda n: n * 75 // 100, "25% less Health"),
        (4, lambda run: foe(run, "boss").hp, lambda n: n * 110 // 100, "Bosses have 10%"),
        (5, rounds_of_patience, lambda n: n - 1, "a round sooner"),
        (6, lambda run: foe(run).gold, lambda n: n * 80 // 100, "20% less gold"),
        (7, sparks.most, lambda n: n - 1, "one spark fewer"),
        (8, healed_by_a_boss, lambda n: n // 2, "only half"),
        (9, lambda run: foe(run).power, lambda n: n + 1, "1 more power"),
        (10, lambda run: foe(run, "boss", chapter=3).hp, lambda n: n * 120 // 100, "another 20%"),
        (10, lambda run: foe(run, "boss", chapter=2).hp, lambda n: n, "The last boss"),
    ],
)
def test_each_rank_adds_the_twist_that_it_states(rank, figure, twist, said):
    below, at = (figure(quest(fields={"rank": each})) for each in (rank - 1, rank))
    assert at == twist(below)
    assert said in ranks.twists_of(rank)[-1]


def on_the_way(week=0, **fields):
    run = quest(scenery="sea", fields={"week": week, **fields})
    run.player.steps = 3
    return run


def test_a_rare_creature_is_of_this_story_or_of_none():
    run = on_the_way()
    rolls = (ScriptedDice(rare_wild=1, which_rare_wild=n) for n in range(4))
    found = [rarities.creature(run, dice, "wild") for dice in rolls]
    assert {each.rare for each in found} == {True}
    assert Counter(each.story_id for each in found) == {None: 3, run.story.pk: 1}
    assert rarities.creature(run, ScriptedDice(rare_wild=2), "wild") is None


def test_a_visitor_comes_only_in_its_week_and_every_week_has_one():
    for week in range(1, 7):
        dice, run = ScriptedDice(visiting_wild=1, visiting_monster=1, visiting_event=1), on_the_way(week)
        found = [rarities.creature(run, dice, kind, floor=4) for kind in ("wild", "monster")]
        assert {each.week for each in found if each} == {week}
        event = rarities.event(run, dice)
        assert (GAMBLES[event].week if event else None) == (week if week % 2 else None)


def test_a_signpost_says_what_is_rare_and_a_rare_monster_grows_with_the_floor():
    run = on_the_way()
    rare = rarities.creature(run, ScriptedDice(rare_monster=1), "monster", floor=4)
    run.player.steps, run.journey.signposts = 15, [{"kind": "monster", "creature": rare.pk}] * 4
    assert hint(run, "north").startswith("Rare! Fight")
    play(run, "north")
    assert run.facing.level == 16
    assert rarities.creature(run, ScriptedDice(rare_monster=1), "monster", floor=4) != rare


def test_a_run_from_before_rare_things_rolls_for_none():
    dice = ScriptedDice()
    run = on_the_way(week=1, rules_version=2)
    assert (rarities.creature(run, dice, "wild"), rarities.event(run, dice), dice.rolled) == (None, None, [])


@pytest.mark.parametrize("world", ["adventure", "road", "town", "wilds"])
def test_the_older_worlds_have_none_of_this(world):
    catalogue = built_in(world, **BARE)
    run = new_run(catalogue, "knight", QuickDice("seed"))
    assert (len(catalogue.stories), catalogue.cast.unusual, run.conditions) == (1, [], [])


def test_what_is_on_the_signposts_does_not_depend_on_what_was_met():
    catalogue, unusual = built_in("quest", **BARE), 0
    for seed in map(str, range(8)):
        offers = []
        for meets in (True, False):
            run, seen = quest(catalogue=catalogue, seed=seed, scenery="sea", fields={"week": 1}), []
            for run.player.steps in range(1, 20):
                crossroads.put_up_signposts(run, SeededDice(seed, run.player.roll_counts))
                seen += run.journey.signposts
                if meets:
                    run.player.met = [each["creature"] for each in seen if "creature" in each]
                    run.journey.events_met = [each["event"] for each in seen if "event" in each]
            offers.append(seen)
        assert offers[0] == offers[1]
        assert len(set(run.journey.unusual_offered)) == len(run.journey.unusual_offered)
        unusual += len(run.journey.unusual_offered)
    assert unusual > 8


def test_a_storys_strength_applies_to_the_monsters_that_it_borrows():
    run = quest(scenery="sea")
    usual = foe(run).hp
    run.story.monster_percent = 200
    assert foe(run).hp in (2 * usual, 2 * usual + 1)
