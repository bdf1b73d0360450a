"""Random play, in the built-in worlds and in whatever a teacher could make of them."""

import random
from copy import copy, deepcopy

import pytest

from game.balance.bots import POLICIES, despite_interruptions
from game.balance.simulator import new_run
from game.dice import QuickDice
from game.models import Creature, Item
from game.models.numbers import WorldNumbers
from game.models.world import AREAS
from game.roles import ROLES
from game.rules import menus
from game.rules.catalogue import Catalogue
from game.rules.encounters import ENCOUNTERS, Place
from game.rules.options import Move
from game.rules.run import Run
from game.rules.town import ITEM_MENUS, buy_option
from game.words import narration, status, vocabulary
from game.words.choices import button
from tests.factories import CreatureFactory, ItemFactory, WorldFactory
from tests.rules.table import built_in, handle, refusal

SWITCHES = [field.name for field in WorldNumbers._meta.fields if field.get_internal_type() == "BooleanField"]
PLACES = [name for name, encounter in ENCOUNTERS.items() if isinstance(encounter, Place)]
ALL_MOVES = [
    Move(menu, choice)
    for name, encounter in ENCOUNTERS.items()
    for menu, choices in (("main", encounter.entrances), (name, encounter.actions))
    for choice in choices
]


def odd_numbers(model, chooser):
    """Each number at its least, its most or its default."""
    fields = [field for field in model._meta.fields if field.get_internal_type() == "IntegerField"]
    return {
        field.name: chooser.choice([*(v.limit_value for v in field._validators), *[field.get_default()] * 2])
        for field in fields
    }


def odd_world(seed):
    chooser = random.Random(seed)
    while True:
        areas = {f"has_{area}": chooser.random() < 0.7 for area in AREAS}
        switches = {name: chooser.random() < 0.5 for name in SWITCHES}
        world = WorldFactory.build(**areas, **switches, **odd_numbers(WorldNumbers, chooser))
        if not world.field_errors():
            break
    items = []
    for _ in range(chooser.randrange(20)):
        numbers = odd_numbers(Item, chooser) | {"price": chooser.choice([0, 1, 500, 10**9])}
        item = ItemFactory.build(
            kind=chooser.choice(Item.Kind.values), kit=chooser.choice(["", "", "everyone"]), **numbers
        )
        for name in item.field_errors():
            setattr(item, name, 0)
        items.append(item)
    creatures = [
        CreatureFactory.build(
            kind=chooser.choice(Creature.Kind.values),
            style=chooser.choice(Creature.Style.values),
            drop_id=chooser.choice([None, *(item.pk for item in items)]),
            **odd_numbers(Creature, chooser),
        )
        for _ in range(chooser.randrange(12))
    ]
    return Catalogue(world, items, creatures, [])


def states(catalogue, policy, seed, turns):
    dice = QuickDice(str(seed))
    run = new_run(catalogue, random.Random(seed).choice(list(ROLES)), dice)
    yield run
    for move in despite_interruptions(run, dice, POLICIES[policy](run, dice, "")):
        menus.play(run, move, dice)
        yield run
        if run.player.ending or run.player.turn >= turns:
            return


def check(run):
    player, world = run.player, run.world
    assert 0 <= player.health <= run.attributes.health
    assert 0 <= player.mana <= run.attributes.mana
    assert 0 <= player.companion_hp <= world.companion_hp
    assert 0 <= player.gold <= 1_000_000_000
    assert player.potions >= 0
    assert all(1 <= row.quantity <= world.carry_limit for row in run.bag.values())
    assert sum(row.worn for row in run.bag.values()) == len(run.worn) <= 4
    assert world.step_limit is None or player.steps <= world.step_limit
    assert player.interruptions or (run.foe is None) == (player.menu in ("main", *PLACES))
    assert run.foe is None or 0 <= run.foe.hp <= run.foe.max_hp
    assert all(line.text for line in narration.passage(run.events, {}).lines) and narration.in_brief(run.events)
    assert status.report(run)
    if not player.ending:
        assert player.health and (player.companion_hp or run.journey)
        ways_on = [o for o in menus.options(run) if not o.blocked and Move(player.menu, o.choice) in ALL_MOVES]
        assert ways_on or player.interruptions or world.areas == ["town"]
        assert player.menu == "question" or all(
            button(run, player.menu, option, 1).label for option in menus.options(run)
        )
        player.recent = [{"events": run.events}]
        assert vocabulary.scene(run).title


@pytest.mark.slow
@pytest.mark.parametrize("world", ["quest", "adventure", "road", "town", "wilds"])
@pytest.mark.parametrize("policy", ["random", "careful"])
def test_figures_stay_in_bounds_and_there_is_always_a_way_on(world, policy):
    catalogue = built_in(world)
    for seed in range(8):
        score = 0
        for turn, run in enumerate(states(catalogue, policy, seed, 400)):
            check(run)
            assert run.player.turn == turn
            assert run.player.score >= score
            score = run.player.score


@pytest.mark.slow
@pytest.mark.parametrize("policy", ["random", "careful"])
def test_the_same_holds_for_any_numbers_that_the_admin_accepts(policy):
    for seed in range(120):
        for run in states(odd_world(seed), policy, seed, 60):
            check(run)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("world", "reasons"), [("adventure", {"in_encounter", "gold_short", "companion_full"}), ("quest", {"pedlars_only"})]
)
def test_whatever_is_not_open_is_refused_and_changes_nothing(world, reasons):
    catalogue, chooser, refused = built_in(world), random.Random(1), set()
    for seed in range(6):
        for run in states(catalogue, "random", seed, 80):
            open_moves = {Move(run.player.menu, o.choice) for o in menus.options(run) if not o.blocked}
            closed = [move for move in ALL_MOVES if move not in open_moves]
            for menu in ITEM_MENUS:
                closed += [Move(menu, o.choice, o.item) for o in menus.options(run, menu) if o.blocked]
            refused |= {refusal(run, move).key for move in chooser.sample(closed, 4)}
    assert {"not_on_menu", *reasons} <= refused


@pytest.mark.slow
def test_buying_then_selling_keeps_wealth():
    catalogue, chooser, trades = built_in("town"), random.Random(2), 0
    for seed in range(6):
        for original in states(catalogue, "random", seed, 60):
            item, quantity = chooser.choice(catalogue.shop), chooser.randint(1, 5)
            if not original.player.ending and not buy_option(original, item, quantity).blocked:
                run = deepcopy(original, {id(catalogue): catalogue, **{id(i): i for i in catalogue.shop}})
                handle(run, "buy", item.name, quantity)
                handle(run, "sell", item.name, quantity)
                assert (run.player.gold, run.held(item)) == (original.player.gold, original.held(item))
                trades += 1
    assert trades > 10


def test_a_seed_replays_exactly():
    catalogue = built_in("adventure")
    first, second = ([run.events for run in states(catalogue, "careful", 3, 300)] for _ in range(2))
    assert first == second


@pytest.mark.slow
def test_no_edit_of_the_worlds_numbers_changes_an_encounter_under_way():
    # The companion's HP, its potions and the bag are the player's, and follow an edit at once. So do its endings.
    own = {"companion_hp", "potion_heal", "carry_limit", "get_up_before", "chapters"}
    catalogue, menus_seen = built_in("adventure"), set()
    for seed in range(12):
        for run in states(catalogue, "random", seed, 50):
            if run.foe is None or run.player.ending:
                continue
            menus_seen.add(run.player.menu)
            numbers = {
                n: v for n, v in odd_numbers(WorldNumbers, random.Random(run.player.turn)).items() if n not in own
            }
            edited = WorldFactory.build(**numbers)
            for choice in [o.choice for o in menus.options(run) if not o.blocked and o.choice != "item"]:
                outcomes = []
                for world in (run.world, edited):
                    trial = Run(copy(run.player), catalogue, map(copy, run.bag.values()))
                    trial.world, trial.foe = world, copy(run.foe)
                    hints = [button(trial, trial.player.menu, option, 1).hint for option in menus.options(trial)]
                    menus.play(trial, Move(run.player.menu, choice), QuickDice(str(seed)))
                    outcomes.append((hints, trial.events, trial.player.score, trial.player.health))
                assert outcomes[0] == outcomes[1]
    assert menus_seen == {"ambush", "battle", "duel", "wild"}
