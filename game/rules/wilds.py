"""Searching for a wild creature, and fighting or catching it."""

from game.dice import Dice
from game.models import Creature
from game.models.numbers import SEARCH_DIE
from game.rules import perks, rarities, sparks
from game.rules.encounters import Encounter, encounter_of, meet, register, select_dice_stream
from game.rules.foe import Foe
from game.rules.options import Option, Reason
from game.rules.run import Run

STRONG_AGAINST = {"fire": "leaf", "leaf": "water", "water": "fire"}
STRONG_PERCENT = 150


def potion_option(run: Run) -> Option:
    if not run.player.potions:
        return Option("potion", "p", blocked=Reason("no_potions"))
    if run.player.companion_hp >= run.world.companion_hp:
        return Option("potion", "p", blocked=Reason("companion_full"))
    return Option("potion", "p")


def potion_heals(run: Run) -> int:
    return min(run.world.potion_heal, run.world.companion_hp - run.player.companion_hp)


def catching_faces(run: Run) -> int:
    """How many faces of the catch die succeed: those below starting HP ÷ current HP, in exact arithmetic."""
    foe = run.facing
    return min(run.number("catch_die"), (foe.max_hp - 1) // foe.hp)


def catch_worth(run: Run) -> int:
    foe = run.facing
    full = run.number("catch_score") + (run.number("new_species_score") if foe.new_species else 0)
    return max(run.number("knockout_score"), full - foe.misses * run.number("miss_penalty"))


def companion_element(run: Run) -> str:
    return run.companion.element if run.companion else ""


def is_companion(run: Run, species: Creature) -> bool:
    return bool(run.companion and run.companion.name == species.name)


def damage_percent(attacker: str, defender: str) -> int:
    return STRONG_PERCENT if STRONG_AGAINST.get(attacker) == defender else 100


def companion_damage(run: Run, roll: int) -> int:
    return roll * damage_percent(companion_element(run), run.facing.element) // 100


def wild_damage(run: Run, roll: int) -> int:
    """A creature's damage falls with its HP, so weakening it first is better than trying to catch it at once."""
    foe = run.facing
    fresh = roll * damage_percent(foe.element, companion_element(run)) // 100
    return -(-fresh * foe.hp // foe.max_hp)


def search(run: Run, dice: Dice) -> None:
    run.player.steps += 1
    look(run, dice)


def look(run: Run, dice: Dice) -> None:
    player, world = run.player, run.world
    player.searches += 1
    select_dice_stream("wild", run, dice)
    roll, found = dice.at_most("search", world.search_below - 1, SEARCH_DIE)
    if not found:
        run.tell("found_nothing", roll=roll, below=world.search_below, picture="high-grass")
        return
    creature = rarities.creature(run, dice, "wild") or dice.pick("species", run.cast.wild)
    hp = dice.between("hp", world.wild_hp_min, world.wild_hp_max)
    is_new = creature.pk is not None and not run.has_caught(creature.pk)
    meet(run, Foe.of(creature, hp=hp, max_hp=hp, element=creature.element, new_species=is_new), "wild")
    run.tell("found" if world.search_odds < 100 else "found_surely", roll=roll, foe=creature.name, hp=hp)


def fight(run: Run, dice: Dice) -> None:
    foe = run.facing
    roll = dice.between("damage", run.number("companion_damage_min"), run.number("companion_damage_max"))
    unsparked = companion_damage(run, roll)
    damage = sparks.strike(run, unsparked)
    foe.hurt(damage)
    run.tell("companion_hit", damage=damage, strong=unsparked > roll)
    if foe.hp:
        _strike_back(run, dice)
    else:
        run.player.add_score(run.number("knockout_score"))
        run.leave_encounter("knocked_out")


def catch(run: Run, dice: Dice) -> None:
    foe = run.facing
    faces, sides = sparks.die_for(run, catching_faces(run), run.number("catch_die"))
    roll, caught = dice.at_most("catch", faces, sides)
    if caught:
        run.player.add_score(catch_worth(run))
        if species := run.catalogue.creatures.get(foe.creature):
            run.collect(species, foe.max_hp)
        run.leave_encounter("caught", roll=roll, new=foe.new_species)
        perks.trigger(run, "catch")
        if species and not is_companion(run, species) and run.world.companion_swaps:
            run.interrupt("adopt", creature=species.pk)
        return
    foe.misses += 1
    run.tell("missed", foe=foe.name, roll=roll, faces=faces)
    if run.number("wild_strikes_back"):
        _strike_back(run, dice)


def potion(run: Run, dice: Dice) -> None:
    player = run.player
    healed = potion_heals(run)
    player.companion_hp += healed
    player.potions -= 1
    run.tell("potion", hp=healed)
    if encounter_of(run) and run.number("wild_strikes_back"):
        _strike_back(run, dice)


def flee(run: Run, dice: Dice) -> None:
    run.leave_encounter("left_wild")


def _strike_back(run: Run, dice: Dice) -> None:
    damage = wild_damage(run, dice.between("wild damage", run.number("wild_damage_min"), run.number("wild_damage_max")))
    run.player.companion_hp = max(0, run.player.companion_hp - damage)
    run.tell("wild_hit", foe=run.facing.name, damage=damage)
    if run.journey and not run.player.companion_hp:
        run.leave_encounter("companion_rests")


@register
class Wild(Encounter):
    name = "wild"
    area = stream = "wilds"
    numbers = (
        "companion_damage_min",
        "companion_damage_max",
        "wild_damage_min",
        "wild_damage_max",
        "wild_strikes_back",
        "catch_die",
        "knockout_score",
        "catch_score",
        "new_species_score",
        "miss_penalty",
    )
    entrances = {"search": search, "potion": potion}
    actions = {"fight": fight, "catch": catch, "potion": potion, "flee": flee}

    def serial(self, run: Run) -> int:
        return run.player.searches

    def entrance_options(self, run: Run) -> list[Option]:
        return [Option("search", "f", run.world.search_odds), potion_option(run)]

    def options(self, run: Run) -> list[Option]:
        return [
            Option("fight", "a"),
            Option("catch", "c", sparks.next_odds(run, catching_faces(run), run.number("catch_die"))),
            potion_option(run),
            Option("flee", "r", 100),
        ]
