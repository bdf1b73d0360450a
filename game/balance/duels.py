"""How a typical, careful character fares against one monster."""

from copy import copy, deepcopy
from typing import NamedTuple

from game.balance import tactics
from game.balance.bots import USUAL_ACCURACY, Careful, despite_interruptions
from game.dice import QuickDice
from game.models import Creature
from game.rules import dungeon, menus, monsters
from game.rules.beginning import give_kit
from game.rules.catalogue import Catalogue
from game.rules.run import Run

MOST_ROUNDS = 200  # a stalemate counts as no win


class Duel(NamedTuple):
    won: bool
    rounds: int
    health_lost: int


def typical_character(catalogue: Catalogue, role: str, floor: int) -> Run:
    """A character who has beaten an average monster on every earlier floor, and has shopped and healed for this one.

    In a world with crossroads, it has beaten every boss and half of the other monsters, and has taken no perk.
    """
    run, world = Run.begin(catalogue, role, None, journey=None), catalogue.world
    give_kit(run)
    for above in range(1, floor):
        is_boss = monsters.is_boss_floor(catalogue, above)
        if is_boss or above % 2 or not world.crossroads:
            figures = monsters.usual_figures(above, "steady", is_boss)
            run.player.experience += figures.experience
            run.player.add_gold(figures.gold * world.monster_gold_percent // 200)  # the other half went on potions
    run.memory.skipped = world.get_up_before
    run.player.floor = floor
    run.refit()
    dice = QuickDice("shopping")
    bot = Careful(run, dice, "dungeon")
    for move in despite_interruptions(run, dice, bot.outfit()):
        menus.play(run, move, dice)
    run.refresh()
    for move in despite_interruptions(run, dice, bot.get_ready()):
        menus.play(run, move, dice)
    return run


def fight(character: Run, creature: Creature, seed: str, accuracy: int = USUAL_ACCURACY) -> Duel:
    """Fights to the end: where the bot would flee or sneak by, it attacks instead."""
    player = copy(character.player)
    player.story_id = creature.story_id
    run = Run(player, character.catalogue, map(copy, character.bag.values()))
    dice = QuickDice(seed)
    player.memory, player.growth = deepcopy((player.memory, player.growth))
    dungeon.confront(run, monsters.summon(run.catalogue, creature, player.floor), dice)
    run.facing.robbed = True  # the gold is no use in one fight, so no round goes on a theft
    rounds = health_lost = 0
    while run.foe and not player.ending and rounds < MOST_ROUNDS:
        move = tactics.careful_duel(run)
        sneaks = move is tactics.SPECIAL and run.role.special_odds(run.attributes, dungeon.opponent(run))
        move = tactics.ATTACK if move is tactics.FLEE or sneaks else move
        for played in despite_interruptions(run, dice, [move], accuracy):
            health = player.health
            menus.play(run, played, dice)
            health += sum(event["health"] for event in run.events if event["type"] in ("used", "mended"))
            health_lost += min(health, sum(e["damage"] for e in run.events if e["type"] == "monster_hit"))
        rounds += 1
    return Duel(run.foe is None, rounds, health_lost)
