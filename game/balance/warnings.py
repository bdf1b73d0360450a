"""Faults in a world that can be seen from its numbers alone."""

from collections.abc import Iterator
from itertools import groupby

from game.models import Creature, Item
from game.rules import monsters
from game.rules.catalogue import Catalogue

DEEPEST_LIKELY_FLOOR = 40


def outclassed_items(catalogue: Catalogue) -> Iterator[tuple[Item, Item]]:
    """Each item that a cheaper one of its kind matches or beats on every count, with that one."""
    for _, shelf in groupby(catalogue.shop, key=lambda item: item.kind):
        worthwhile: list[Item] = []
        for item in shelf:
            better = next((other for other in worthwhile if _outclasses(other, item)), None)
            if item.kit:  # it is given away, so it need not be worth its price
                continue
            if better:
                yield item, better
            else:
                worthwhile = [item, *worthwhile[:100]]  # bounded, for a shop of thousands


def _outclasses(other: Item, item: Item) -> bool:
    return other.price < item.price and all(a >= b for a, b in zip(other.effects, item.effects, strict=True))


def most_gold(catalogue: Catalogue) -> int:
    """What a player would have who robbed and beat the richest monster on every floor, and spent nothing."""
    world = catalogue.world
    floors = min(filter(None, (world.step_limit, world.last_floor, DEEPEST_LIKELY_FLOOR))) if world.has_dungeon else 0
    return world.start_gold + sum(
        2 * max(monsters.summon(catalogue, each, floor).gold for each in monsters.candidates(catalogue, floor)[:20])
        for floor in range(1, floors + 1)
    )


def shop_warnings(catalogue: Catalogue) -> Iterator[str]:
    if not catalogue.world.has_town:
        return
    purse = most_gold(catalogue)
    for item in catalogue.shop:
        if item.price > purse:
            yield f"Nobody can afford {item.name} at {item.price:,} gold: the best runs gather about {purse:,}."
    for item, better in outclassed_items(catalogue):
        yield f"Nobody needs {item.name}: {better.name} is cheaper, and at least as good on every count."


def unmet_warnings(catalogue: Catalogue) -> Iterator[str]:
    if catalogue.world.has_dungeon:
        yield from (never_met_warning(catalogue, boss) for boss in monsters.never_met(catalogue))


def never_met_warning(catalogue: Catalogue, boss: Creature) -> str:
    every = catalogue.world.boss_every
    return (
        f"Nobody will ever meet {boss.name}, at level {boss.level}: the first boss is on floor {every}, and others are "
        f"nearer to that level. Give it a level of at least {every - every // 2}, or make it an ordinary monster."
    )


def farming_warnings(catalogue: Catalogue) -> Iterator[str]:
    world = catalogue.world
    if world.step_limit or (world.crossroads and world.has_dungeon):  # there, no step leads round a boss
        return
    for_ever = "Score can be farmed for ever {}. Change that, or set a step limit."
    if world.crossroads:
        yield for_ever.format("at campfires and events, because crossroads with no dungeon lead to no boss")
    if world.has_road and (world.quiet_score or world.run_score or world.battle_score):
        free_healing = any(item.price == 0 and item.health > 0 and not item.is_gear for item in catalogue.shop)
        causes = {
            "nobody is ever ambushed": world.ambush_chance == 0,
            "running always works": world.run_chance == 100,
            "every battle is won": world.battle_chance == 100,
            "losing a battle costs no Health": world.battle_damage == 0,
            "healing is free": world.has_town and free_healing,
        }
        yield from (for_ever.format(f"on the road, because {cause}") for cause, holds in causes.items() if holds)
    if world.has_wilds and (world.knockout_score or world.catch_score):
        if not world.wild_damage_max:
            yield for_ever.format("in the wilds, because wild creatures deal no damage")
        elif world.knockout_score and world.companion_damage_min >= world.wild_hp_min:
            yield for_ever.format("in the wilds, because the weakest creatures always faint before they strike")
