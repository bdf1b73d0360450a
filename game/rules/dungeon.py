"""A fight in the dungeon. Each round the player acts, then the monster does what it showed."""

from game.dice import Dice
from game.roles import Blow, Opponent, clamp_odds
from game.rules import blows, falling, intents, monsters, perks, rarities, rewards, town
from game.rules.encounters import Encounter, meet, register, select_dice_stream
from game.rules.foe import Foe
from game.rules.options import Option, Reason
from game.rules.run import Run

GUARD_ARMOUR = 3  # and half the monster's level
ODDS_PER_DEXTERITY = 2
INTELLECT_PER_MANA = 5


def opponent(run: Run) -> Opponent:
    foe = run.facing
    return Opponent(armour_faced(run), run.player.floor, foe.boss, foe.sleep > 0, foe.just_woken)


def armour_now(foe: Foe) -> int:
    if foe.intent == "guard":
        return foe.armour + GUARD_ARMOUR + foe.level // 2
    return 0 if foe.intent == "reel" else foe.armour


def armour_faced(run: Run) -> int:
    return perks.adjusted(run, "armour_faced", armour_now(run.facing))


def special_cost(run: Run) -> int:
    return perks.adjusted(run, "special_cost", run.role.special_cost)


def _odds_bonus(run: Run) -> int:
    return ODDS_PER_DEXTERITY * run.attributes.dexterity + run.level - run.facing.level


def steal_odds(run: Run) -> int:
    return clamp_odds(run.number("steal_chance") + run.role.steal_bonus + _odds_bonus(run))


def flee_odds(run: Run) -> int:
    return clamp_odds(run.number("flee_chance") + _odds_bonus(run))


def attack_range(run: Run) -> tuple[int, int]:
    """The least and most damage of an attack that is not a critical hit."""
    strength, armour = run.attributes.strength, armour_faced(run)
    low, high = (Blow("Strength", strength, roll, 1, armour).damage for roll in run.role.attack_roll)
    return low, high


def boss_is_next(run: Run) -> bool:
    return monsters.is_boss_floor(run.catalogue, run.player.floor)


def mana_from_defending(run: Run) -> int:
    return min(1 + run.attributes.intellect // INTELLECT_PER_MANA, run.attributes.mana - run.player.mana)


def descend(run: Run, dice: Dice) -> None:
    player = run.player
    player.steps += 1
    select_dice_stream("duel", run, dice)
    candidates = monsters.candidates(run.catalogue, player.floor)
    waiting = player.waiting or {}
    creature = next(
        (each for each in (*candidates, *run.cast.unusual) if waiting and each.pk == waiting["creature"]), None
    )
    unusual = None if creature or boss_is_next(run) else rarities.creature(run, dice, "monster", player.floor)
    foe = monsters.summon(run.catalogue, creature or unusual or dice.pick("monster", candidates), player.floor)
    foe.robbed = waiting.get("robbed", False)
    run.tell("returned" if creature else "descended", floor=player.floor, foe=foe.name)
    confront(run, foe, dice)


def confront(run: Run, foe: Foe, dice: Dice) -> None:
    meet(run, foe, "duel")
    intents.plan(foe, dice)
    if foe.boss:
        perks.trigger(run, "boss_met")


def attack(run: Run, dice: Dice) -> None:
    foe = run.facing
    blows.land(run, "attacked", run.role.attack(run.attributes, armour_faced(run), dice))
    if mended := run.heal(run.role.mending(run.attributes, foe.mended)):
        foe.mended += mended
        run.tell("mended", health=mended)
    finish_round(run, dice, "attack")


def special(run: Run, dice: Dice) -> None:
    foe, role = run.facing, run.role.name
    run.player.mana -= special_cost(run)
    effect = run.role.use_special_move(run.attributes, opponent(run), dice)
    if effect.slips_past:
        rewards.slip_past(run)
        return
    if effect.blow:
        blows.land(run, "special_hit", effect.blow, role=role)
    if effect.sleep:
        foe.sleep, foe.intent = effect.sleep, "sleep"
        run.tell("put_to_sleep", role=role, foe=foe.name, rounds=effect.sleep)
    if not effect.blow and not effect.sleep:
        run.tell("special_failed", role=role, foe=foe.name)
    perks.trigger(run, "special")
    finish_round(run, dice, "special")


def defend(run: Run, dice: Dice) -> None:
    run.tell("defended", mana=run.restore_mana(mana_from_defending(run)))
    finish_round(run, dice, "defend")


def steal(run: Run, dice: Dice) -> None:
    foe = run.facing
    if dice.chance("steal", steal_odds(run)):
        foe.robbed = True
        run.player.add_gold(foe.gold)
        run.tell("stole", foe=foe.name, gold=foe.gold)
        perks.trigger(run, "theft")
        if not foe.hp:
            rewards.win(run, dice)
    else:
        run.tell("steal_failed", foe=foe.name)
        finish_round(run, dice)


def flee(run: Run, dice: Dice) -> None:
    foe = run.facing
    if not dice.chance("flee", flee_odds(run)):
        run.tell("flee_failed", foe=foe.name)
        finish_round(run, dice)
    elif run.journey:
        run.leave_encounter("fled_onward")
    else:
        run.player.waiting = {"creature": foe.creature, "robbed": foe.robbed}
        run.leave_encounter("fled", floor=run.player.floor)


def finish_round(run: Run, dice: Dice, move: str = "") -> None:
    foe = run.facing
    perks.trigger(run, "round")
    if foe.hp:
        intents.act(run, dice, move)
        falling.get_up_if_able(run)
    if not foe.hp:
        rewards.win(run, dice)
    elif run.player.health:
        intents.next_round(run, dice, move)


def special_blocked(run: Run, target: Opponent) -> Reason | None:
    if obstacle := run.role.special_obstacle(target):
        return Reason(obstacle)
    short = special_cost(run) - run.player.mana
    return Reason("mana_short", short) if short > 0 else None


@register
class Duel(Encounter):
    name = "duel"
    area = stream = "dungeon"
    numbers = ("flee_chance", "steal_chance", "sneak_percent", "unsparked_percent", "patience")
    entrances = {"descend": descend}
    actions = {"attack": attack, "special": special, "defend": defend, "steal": steal, "flee": flee}
    pages = {"item": "inventory"}
    allows_supplies = True

    def serial(self, run: Run) -> int:
        return run.player.floor

    def entrance_options(self, run: Run) -> list[Option]:
        return [Option("descend", "d")]

    def options(self, run: Run) -> list[Option]:
        target = opponent(run)
        return [
            Option("attack", "a"),
            Option("special", "s", run.role.special_odds(run.attributes, target), special_blocked(run, target)),
            Option("defend", "d"),
            Option("steal", "t", steal_odds(run), Reason("already_robbed") if run.facing.robbed else None),
            Option("item", "i", None, None if town.can_use_something(run) else Reason("nothing_to_use")),
            Option("flee", "r", flee_odds(run), Reason("cornered") if run.journey and target.boss else None),
        ]

    def after_supplies(self, run: Run, dice: Dice) -> None:
        if perks.adjusted(run, "rounds_for_an_item", 1):
            finish_round(run, dice)
