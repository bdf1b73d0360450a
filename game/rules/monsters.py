"""Which monster a floor holds, and what its figures are."""

from collections.abc import Mapping
from typing import NamedTuple

from game.models import Creature, Story
from game.rules.catalogue import Catalogue
from game.rules.foe import Foe

LEVEL_SLACK = 1  # a monster is met this many floors either side of its level
DEEP_VARIETY = 3  # on a floor with no monster near its level, one of this many of the strongest below it is met


class Style(NamedTuple):
    intents: tuple[str, ...]  # one is drawn each round
    hp_percent: int = 100
    extra_armour: int = 0
    in_order: bool = False  # if true, the intents cycle in order instead
    replies: Mapping[str, str] = {}  # the intent that follows a move of the player's, in place of a drawn one
    rage_percent: int = 0  # extra power once the monster is down to half its HP


def _deck(**counts: int) -> tuple[str, ...]:
    return tuple(intent for intent, count in counts.items() for _ in range(count))


STYLES = {
    "steady": Style(_deck(strike=6, heavy=2, guard=2)),
    "brute": Style(_deck(strike=5, heavy=4, guard=1), hp_percent=115),
    "warden": Style(_deck(strike=4, heavy=2, guard=4), hp_percent=85, extra_armour=2),
    "swift": Style(_deck(strike=9, heavy=1), hp_percent=70),
    "leech": Style(_deck(strike=4, heavy=2, guard=1, drain=3)),
    "mender": Style(_deck(strike=5, heavy=2, mend=3), hp_percent=85),
    "charger": Style(("strike", "strike", "charge"), in_order=True),
    "biter": Style(_deck(strike=3, heavy=2, guard=1, bite=4), hp_percent=85),
    "napper": Style(("doze", "doze", "heavy", "strike", "heavy", "strike"), hp_percent=110, in_order=True),
    "spiky": Style(_deck(strike=4, heavy=2, bristle=4), hp_percent=90),
    "copycat": Style(("strike",), replies={"attack": "strike", "special": "heavy", "defend": "guard"}),
    "phantom": Style(_deck(strike=3, heavy=3, drain=1, fade=3), hp_percent=75),
    "rager": Style(_deck(strike=5, heavy=3, guard=2), rage_percent=40),
    "snuffer": Style(_deck(strike=3, heavy=3, guard=1, snuff=3)),
    "grower": Style(_deck(strike=4, heavy=3, grow=3)),
}


class Figures(NamedTuple):
    hp: int
    power: int
    armour: int
    score: int
    experience: int
    gold: int


def usual_figures(level: int, style_name: str, boss: bool) -> Figures:
    """Defaults for the figures that a teacher leaves blank. They outgrow any character, so every run ends."""
    style = STYLES[style_name]
    hp = (15 + 3 * level + level * level // 12) * style.hp_percent // 100
    power = 1 + level // 4 + level * level // 55
    reward = 2 if boss else 1
    return Figures(
        hp=hp * 3 // 2 if boss else hp,
        power=power,
        armour=level // 5 + style.extra_armour,
        score=(3 + level // 2) * reward,
        experience=(6 + 2 * level) * reward,
        gold=(40 + 15 * level) * reward,
    )


def is_boss_floor(catalogue: Catalogue, floor: int) -> bool:
    return floor % catalogue.world.boss_every == 0


def candidates(catalogue: Catalogue, floor: int, boss: bool | None = None, story: int | None = None) -> list[Creature]:
    """The creatures that may appear on this floor, all equally likely. By default, `boss` follows from the floor."""
    return catalogue.memo(_candidates, floor, is_boss_floor(catalogue, floor) if boss is None else boss, story)


def _candidates(catalogue: Catalogue, floor: int, boss: bool, story: int | None) -> list[Creature]:
    cast = catalogue.casts[story]
    weakest = min(monster.level for monster in cast.monsters)
    return (
        _near_or_weaker(cast.bosses if boss else [], floor, catalogue.world.boss_every // 2)
        or _near_or_weaker(cast.monsters, floor, LEVEL_SLACK)
        or [monster for monster in cast.monsters if monster.level == weakest]
    )


def _near_or_weaker(creatures: list[Creature], floor: int, slack: int) -> list[Creature]:
    near = [creature for creature in creatures if abs(creature.level - floor) <= slack]
    weaker = sorted((each for each in creatures if each.level < floor), key=lambda each: -each.level)
    return near or weaker[:DEEP_VARIETY]


def deepest_floor(catalogue: Catalogue, step_limit: int | None) -> int | None:
    """None if a run can go down for ever. Each floor takes at least a step."""
    return min(filter(None, (catalogue.world.last_floor, step_limit)), default=None)


def never_met(catalogue: Catalogue, step_limit: int | None = None) -> list[Creature]:
    """Creatures that live deeper than a run can go, and bosses that other bosses displace from every boss floor."""
    stories = catalogue.playable_stories
    return [each for story in stories for each in _never_met_in(catalogue, story.pk, step_limit)]


def _never_met_in(catalogue: Catalogue, story: int | None, step_limit: int | None) -> list[Creature]:
    every, cast = catalogue.world.boss_every, catalogue.casts[story]
    deepest = max(each.level for each in (*cast.monsters, *cast.bosses)) + 2 * every  # no change below this
    deepest = min(deepest, deepest_floor(catalogue, step_limit) or deepest)
    # Any shallower monster has a floor near its level. The first floor takes the weakest, however strong that is.
    doubtful = [*(each for each in cast.monsters if each.level >= deepest), *cast.bosses]
    floors = {1, max(1, deepest - 1), deepest, *range(every, deepest + 1, every)}
    met = {each.pk for floor in floors for each in candidates(catalogue, floor, story=story)}
    return [each for each in doubtful if each.pk not in met and each.story_id == story]


def dwellers(catalogue: Catalogue, step_limit: int | None = None, story: int | None = None) -> list[Creature]:
    """The ordinary monsters and the bosses that can be met in a story."""
    cast, unmet = catalogue.casts[story], {each.pk for each in _never_met_in(catalogue, story, step_limit)}
    return [each for each in (*cast.monsters, *cast.bosses) if each.pk not in unmet]


def home_floor(catalogue: Catalogue, creature: Creature) -> int:
    """The floor nearest its level on which a creature of its kind can be met, if runs go so deep."""
    every = catalogue.world.boss_every
    if creature.kind == "boss":
        return max(1, (creature.level + every // 2) // every) * every
    return creature.level - is_boss_floor(catalogue, creature.level)


def at_home(catalogue: Catalogue, creature: Creature) -> Foe:
    return summon(catalogue, creature, home_floor(catalogue, creature))


def summon(
    catalogue: Catalogue, creature: Creature, floor: int, boss: bool | None = None, story: Story | None = None
) -> Foe:
    """The creature on this floor, by default in its own story. It has grown if the floor is well past its level."""
    level = floor if floor > creature.level + LEVEL_SLACK else creature.level
    boss = is_boss_floor(catalogue, floor) if boss is None else boss
    own = usual_figures(creature.level, creature.style, creature.kind == "boss")
    here = usual_figures(level, creature.style, boss)
    figures = {}
    for name, usual, grown in zip(Figures._fields, own, here, strict=True):
        chosen = getattr(creature, name)
        figures[name] = grown if chosen is None else max(0, chosen + grown - usual)
    world = catalogue.world
    strength = world.monster_percent * (story or catalogue.stories[creature.story_id]).monster_percent
    figures["hp"] = figures["max_hp"] = max(1, (figures["hp"] + world.monster_extra_hp) * strength // 100**2)
    figures["power"] = (figures["power"] + world.monster_extra_power) * strength // 100**2
    figures["gold"] = figures["gold"] * world.monster_gold_percent // 100
    return Foe.of(
        creature,
        level=level,
        boss=boss,
        style=creature.style,
        drop=creature.drop_id,
        drop_chance=creature.drop_chance,
        **figures,
    )
