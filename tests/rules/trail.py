"""Quests in memory, with whatever a test needs on their signposts."""

from game.dice import SeededDice
from game.rules import menus
from game.rules.beginning import set_out
from game.rules.catalogue import Catalogue
from game.rules.road import DIRECTIONS
from game.rules.run import Run
from game.words.choices import button
from tests.rules.table import built_in, option, play

BARE = {"topics": [], "free_sparks": False, "get_up_before": 0, "offers_perks": False}
DUMMY = {"hp": 100, "max_hp": 100, "power": 6, "armour": 0, "intent": "strike", "style": "swift", "drop": None}


def quest(role="knight", catalogue: Catalogue | None = None, seed="seed", scenery="school", fields=None, **numbers):
    """Nothing interrupts it, unless the numbers say so. `fields` are the player's."""
    catalogue = catalogue or built_in("quest", **BARE | numbers)
    story_id = next(pk for pk, story in catalogue.stories.items() if story.scenery == scenery)
    run = Run.begin(catalogue, role, catalogue.starters[0], name="Pip", seed=seed, story_id=story_id, **fields or {})
    set_out(run, SeededDice(seed, run.player.roll_counts))
    return run


def creature(run, name):
    return next(each for each in run.catalogue.creatures.values() if each.name == name)


def go(run, kind, rolls=None, **named):
    """Takes a step to that kind of place."""
    if kind in ("monster", "elite"):
        named.setdefault("creature", creature(run, "Homework-Eating Rat").pk)
    run.journey.signposts = [{"kind": kind, **named}] * len(DIRECTIONS)
    return play(run, "north", **rolls or {})


def fight(role="knight", perk=None, run=None, **figures):
    """A duel with a foe of round figures."""
    run = run or quest(role)
    if perk:
        run.growth.perks.append(perk)
    go(run, "monster")
    vars(run.facing).update(DUMMY | figures)
    return run


def at_the_door(run, chapter=1, boss=None):
    run.player.steps = chapter * run.world.boss_every - 2
    go(run, "campfire")
    play(run, "story")
    if boss:
        run.journey.signposts[0]["creature"] = creature(run, boss).pk
    return run


def kinds(run):
    return [signpost["kind"] for signpost in run.journey.signposts]


def choices(run):
    return [each.choice for each in menus.options(run)]


def hint(run, choice):
    return button(run, run.player.menu, option(run, choice), 1).hint
