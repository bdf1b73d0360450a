"""Faults in a world that can be seen from its numbers alone."""

from collections.abc import Container, Iterator
from itertools import groupby

from django.utils.translation import gettext_noop

from game.balance.notes import Note
from game.models import Creature, Item
from game.rules import monsters
from game.rules.catalogue import Catalogue

DEEPEST_LIKELY_FLOOR = 40
FARMING = {
    "no_boss": gettext_noop(
        "Score can be farmed for ever at campfires and events, because crossroads with no dungeon lead to no boss. "
        "Change that, or set a step limit."
    ),
    "no_ambush": gettext_noop(
        "Score can be farmed for ever on the road, because nobody is ever ambushed. Change that, or set a step limit."
    ),
    "sure_escape": gettext_noop(
        "Score can be farmed for ever on the road, because running always works. Change that, or set a step limit."
    ),
    "sure_win": gettext_noop(
        "Score can be farmed for ever on the road, because every battle is won. Change that, or set a step limit."
    ),
    "harmless_battles": gettext_noop(
        "Score can be farmed for ever on the road, because losing a battle costs no Health. "
        "Change that, or set a step limit."
    ),
    "free_healing": gettext_noop(
        "Score can be farmed for ever on the road, because healing is free. Change that, or set a step limit."
    ),
    "harmless_wilds": gettext_noop(
        "Score can be farmed for ever in the wilds, because wild creatures deal no damage. "
        "Change that, or set a step limit."
    ),
    "frail_wilds": gettext_noop(
        "Score can be farmed for ever in the wilds, because the weakest creatures always faint before they strike. "
        "Change that, or set a step limit."
    ),
}


def outclassed_items(catalogue: Catalogue) -> Iterator[tuple[Item, Item]]:
    """Yields (item, better), where `better` is a cheaper item of the same kind that is as good in every effect."""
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


def shop_warnings(catalogue: Catalogue) -> Iterator[Note]:
    if not catalogue.world.has_town:
        return
    purse = most_gold(catalogue)
    for item in catalogue.shop:
        if item.price > purse:
            sentence = gettext_noop("Nobody can afford {item} at {price} gold: the best runs gather about {purse}.")
            yield Note(sentence, item=item, price=item.price, purse=purse)
    for item, better in outclassed_items(catalogue):
        sentence = gettext_noop("Nobody needs {item}: {better} is cheaper, and at least as good on every count.")
        yield Note(sentence, item=item, better=better)


def unmet_warnings(catalogue: Catalogue, edited: Container[str] = ()) -> Iterator[Note]:
    """Creatures that no run meets. Those merely too deep may be for longer runs, so are listed only if `edited`."""
    if catalogue.world.has_dungeon:
        for creature in monsters.never_met(catalogue, catalogue.world.step_limit):
            if creature.name in edited or not _last_floor_if_too_deep(catalogue, creature):
                yield never_met_warning(catalogue, creature)


def _last_floor_if_too_deep(catalogue: Catalogue, unmet: Creature) -> int | None:
    deepest = monsters.deepest_floor(catalogue, catalogue.world.step_limit)
    return deepest if deepest and (unmet.kind != "boss" or monsters.home_floor(catalogue, unmet) > deepest) else None


def never_met_warning(catalogue: Catalogue, creature: Creature) -> Note:
    if deepest := _last_floor_if_too_deep(catalogue, creature):
        sentence = gettext_noop(
            "Nobody will ever meet {creature}, at level {level}: no run goes past floor {floor}. "
            "Give it a lower level, or make runs longer."
        )
        return Note(sentence, creature=creature, level=creature.level, floor=deepest)
    every = catalogue.world.boss_every
    sentence = gettext_noop(
        "Nobody will ever meet {boss}, at level {level}: the first boss is on floor {floor}, and others are "
        "nearer to that level. Give it a level of at least {least}, or make it an ordinary monster."
    )
    return Note(sentence, boss=creature, level=creature.level, floor=every, least=every - every // 2)


def farming_warnings(catalogue: Catalogue) -> Iterator[Note]:
    return (Note(FARMING[cause]) for cause in _ways_to_farm(catalogue))


def _ways_to_farm(catalogue: Catalogue) -> Iterator[str]:
    world = catalogue.world
    if world.step_limit or (world.crossroads and world.has_dungeon):  # with crossroads, bosses cannot be avoided
        return
    if world.crossroads:
        yield "no_boss"
    if world.has_road and (world.quiet_score or world.run_score or world.battle_score):
        free_healing = any(item.price == 0 and item.health > 0 and not item.is_gear for item in catalogue.shop)
        causes = {
            "no_ambush": world.ambush_chance == 0,
            "sure_escape": world.run_chance == 100,
            "sure_win": world.battle_chance == 100,
            "harmless_battles": world.battle_damage == 0,
            "free_healing": world.has_town and free_healing,
        }
        yield from (cause for cause, holds in causes.items() if holds)
    if world.has_wilds and (world.knockout_score or world.catch_score):
        if not world.wild_damage_max:
            yield "harmless_wilds"
        elif world.knockout_score and world.companion_damage_min >= world.wild_hp_min:
            yield "frail_wilds"
