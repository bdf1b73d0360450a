"""Each step of a journey offers four signposts. They depend on the seed and the step, never on earlier choices."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from game.dice import Dice
from game.models import Creature
from game.rules import campfire, dungeon, gambles, monsters, outfits, pedlar, perks, rarities, road, story_rules, wilds
from game.rules.encounters import Encounter, register, select_dice_stream
from game.rules.foe import Foe
from game.rules.options import Option, Reason
from game.rules.progress import Signpost
from game.rules.road import DIRECTIONS
from game.rules.run import Run

MONSTERS_REMEMBERED = 3
MANA_SHARE = 5  # a step restores full Mana divided by this. Otherwise a Wizard would stall fights to regain it
FIRST_ELITE_STEP = 3
ELITE_ONE_IN = 3
ELITE_HP_PERCENT, ELITE_POWER_PERCENT, ELITE_REWARD_PERCENT = 170, 130, 150
PRIZE_PURSES = 5  # a prize costs at most this many times the gold that its monster carries


class Way(NamedTuple):
    area: str  # the area that the world must have, if any
    weight: int
    enter: Callable[[Run, Dice, Signpost], None]


def _candidates(run: Run, floor: int, boss: bool) -> list[Creature]:
    return monsters.candidates(run.catalogue, floor, boss, run.story.pk)


def creature_on(run: Run, signpost: Signpost) -> Creature:
    """The signpost's creature, or a substitute if a teacher has removed it since the signpost was made."""
    creature = run.catalogue.creatures.get(signpost["creature"])
    if creature and creature.in_dungeon and not creature.retired:
        return creature
    return _candidates(run, run.player.steps + 1, signpost["kind"] == "boss")[0]


def foe_on(run: Run, signpost: Signpost) -> Foe:
    creature, is_boss = creature_on(run, signpost), signpost["kind"] == "boss"
    foe = monsters.summon(run.catalogue, creature, run.player.steps + 1, is_boss, run.story)
    foe.hp = foe.max_hp = perks.adjusted(run, "boss_hp" if foe.boss else "monster_hp", foe.hp)
    foe.power, foe.gold = perks.adjusted(run, "foe_power", foe.power), perks.adjusted(run, "foe_gold", foe.gold)
    if signpost["kind"] == "elite":
        foe.elite = True
        foe.hp = foe.max_hp = foe.hp * ELITE_HP_PERCENT // 100
        foe.power = -(-foe.power * ELITE_POWER_PERCENT // 100)
        foe.score, foe.experience = (each * ELITE_REWARD_PERCENT // 100 for each in (foe.score, foe.experience))
    return foe


def take_step(run: Run, dice: Dice) -> None:
    run.player.steps += 1
    run.restore_mana(run.attributes.mana // MANA_SHARE)
    put_up_signposts(run, dice)


def fight(run: Run, dice: Dice, signpost: Signpost) -> None:
    foe = foe_on(run, signpost)
    take_step(run, dice)
    run.player.floor = run.player.steps
    select_dice_stream("duel", run, dice)
    if foe.elite and (prizes := outfits.upgrades(run)):
        fitting = [item for item in prizes if item.price <= PRIZE_PURSES * foe.gold] or prizes[:1]
        prize = dice.pick("prize", fitting[-3:])
        foe.drop, foe.drop_chance = prize.pk, 100
        run.tell("confronted_elite", foe=foe.name, item=prize.name)
    else:
        run.tell("confronted", foe=foe.name)
    dungeon.confront(run, foe, dice)


def _walk(run: Run, dice: Dice, signpost: Signpost) -> None:
    road.walk(run, dice, signpost["direction"])
    perks.trigger(run, "road")


WAYS = {
    "grass": Way("wilds", 5, lambda run, dice, signpost: wilds.look(run, dice)),
    "road": Way("road", 5, _walk),
    "event": Way("", 6, gambles.arrive),
    "pedlar": Way("town", 3, pedlar.arrive),
    "campfire": Way("", 2, campfire.arrive),
}
FIGHTS = ("monster", "elite")  # a crossroads offers at most one of these
FIGHT_WEIGHT = 14


def put_up_signposts(run: Run, dice: Dice) -> None:
    step = run.player.steps + 1
    select_dice_stream("crossroads", run, dice)
    at_boss = run.world.has_dungeon and monsters.is_boss_floor(run.catalogue, step)
    run.travels.signposts = [
        _make_signpost(run, dice, kind, step) for kind in (["boss"] if at_boss else _kinds(run, dice, step))
    ]


def _kinds(run: Run, dice: Dice, step: int) -> list[str]:
    """The kind of each signpost, in the order of DIRECTIONS."""
    world = run.world
    weights = {kind: way.weight for kind, way in WAYS.items() if way.area in ("", *world.areas)}
    promised = []
    if world.has_dungeon:
        if step % world.boss_every * 2 < world.boss_every:  # not early in a chapter, or camping is the surest win
            del weights["campfire"]
        is_elite = step >= FIRST_ELITE_STEP and dice.between("elite", 1, ELITE_ONE_IN) == 1
        weights["elite" if is_elite else "monster"] = FIGHT_WEIGHT
        if step == 1:  # a new character has no use for a campfire or a pedlar
            promised = [kind for kind in ("monster", "grass", "road", "event") if kind in weights]
        elif monsters.is_boss_floor(run.catalogue, step + 1):
            promised = ["campfire"]
    deck = [kind for kind, weight in weights.items() if kind not in promised for _ in range(weight)]
    kinds = [*promised, *dice.sample("way", deck, len(DIRECTIONS) - len(promised))]
    kinds += ["event"] * (len(DIRECTIONS) - len(kinds))  # a world with few areas
    return [kinds[at] for at in dice.sample("direction", range(len(kinds)), len(kinds))]


def _make_signpost(run: Run, dice: Dice, kind: str, step: int) -> Signpost:
    if kind == "event":
        return {"kind": kind, "event": gambles.draw(run, dice)}
    if kind in WAYS:
        return {"kind": kind}
    if kind == "boss":
        return {"kind": kind, "creature": dice.pick("boss", _candidates(run, step, boss=True)).pk}
    return {"kind": kind, "creature": _draw_monster(run, dice, step)}


def _draw_monster(run: Run, dice: Dice, step: int) -> int | None:
    """Picks a monster for this step or the last few, avoiding recent ones if it can. `summon` scales it up."""
    if unusual := rarities.creature(run, dice, "monster", step):
        return unusual.pk
    lately = run.travels.monsters_offered
    floors = range(max(1, step - MONSTERS_REMEMBERED + 1), step + 1)
    fitting = list({each.pk: True for floor in floors for each in _candidates(run, floor, boss=False)})
    drawn = dice.pick("monster", [pk for pk in fitting if pk not in lately] or fitting)
    run.travels.monsters_offered = [*lately, drawn][-MONSTERS_REMEMBERED:]
    return drawn


def signpost_to(run: Run, direction: str) -> Signpost:
    return run.travels.signposts[DIRECTIONS.index(direction)]


def go(run: Run, dice: Dice, direction: str) -> None:
    signpost = signpost_to(run, direction)
    is_stamped = story_rules.earns_stamp(run, signpost["kind"])
    if signpost["kind"] in FIGHTS:
        fight(run, dice, signpost)
    else:
        take_step(run, dice)
        WAYS[signpost["kind"]].enter(run, dice, {**signpost, "direction": direction})
    if is_stamped:
        run.travels.stamps.append(story_rules.stamp_for(signpost["kind"]))


def _option(run: Run, direction: str) -> Option:
    kind, world = signpost_to(run, direction)["kind"], run.world
    blocked = Reason("companion_resting") if kind == "grass" and not run.player.companion_hp else None
    return Option(direction, direction[0], {"road": world.ambush_chance, "grass": world.search_odds}.get(kind), blocked)


@register
class Crossroads(Encounter):
    """Only adds choices to the main menu, which is where the run waits between steps."""

    name = stream = "crossroads"
    entrances = {direction: partial(go, direction=direction) for direction in DIRECTIONS}

    def serial(self, run: Run) -> int:
        return run.player.steps + 1

    def has_entrances(self, run: Run) -> bool:
        return bool(run.journey)

    def entrance_options(self, run: Run) -> list[Option]:
        return [_option(run, direction) for direction in DIRECTIONS]

    def options(self, run: Run) -> list[Option]:
        return []
