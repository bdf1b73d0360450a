"""A fight in the dungeon. Each round the player acts, then the monster does what it showed."""

from game.dice import Dice
from game.models import Creature
from game.roles import Blow, Opponent, clamp_odds
from game.rules import monsters, rewards, sparks, town
from game.rules.encounters import Encounter, aim_dice, register
from game.rules.foe import Foe
from game.rules.options import Option, Reason
from game.rules.run import Run

MONSTER_ROLL = (0, 2)
HEAVY_TIMES = 2
DEFENDED_SHARE = {"strike": 2, "heavy": 4}  # defending divides the blow by this
GUARD_ARMOUR = 3  # and half the monster's level
DRAINED_MANA = 3
MENDED_SHARE = 8  # a monster mends this fraction of its full HP
ODDS_PER_DEXTERITY = 2
INTELLECT_PER_MANA = 5


def opponent(run: Run) -> Opponent:
    foe = run.facing
    return Opponent(armour_now(foe), run.player.floor, foe.boss, foe.sleep > 0, foe.just_woken)


def armour_now(foe: Foe) -> int:
    if foe.intent == "guard":
        return foe.armour + GUARD_ARMOUR + foe.level // 2
    return 0 if foe.intent == "reel" else foe.armour


def _edge(run: Run) -> int:
    return ODDS_PER_DEXTERITY * run.attributes.dexterity + run.level - run.facing.level


def steal_odds(run: Run) -> int:
    return clamp_odds(run.number("steal_chance") + run.role.steal_bonus + _edge(run))


def flee_odds(run: Run) -> int:
    return clamp_odds(run.number("flee_chance") + _edge(run))


def attack_range(run: Run) -> tuple[int, int]:
    """The least and most damage of an attack that is not a critical hit."""
    strength, armour = run.attributes.strength, armour_now(run.facing)
    low, high = (Blow("Strength", strength, roll, 1, armour).damage for roll in run.role.attack_roll)
    return low, high


def boss_is_next(run: Run) -> bool:
    return monsters.is_boss_floor(run.catalogue, run.player.floor)


def mana_from_defending(run: Run) -> int:
    return min(1 + run.attributes.intellect // INTELLECT_PER_MANA, run.attributes.mana - run.player.mana)


def monster_blow(run: Run, roll: int) -> Blow:
    foe = run.facing
    times = HEAVY_TIMES if foe.intent == "heavy" else 1
    return Blow("Power", foe.power, roll, times, run.attributes.armour)


def threat(run: Run, defending: bool = False) -> tuple[int, int]:
    """The least and most Health that this round can cost."""
    intent = run.facing.intent
    if intent not in DEFENDED_SHARE:
        return 0, 0
    share = DEFENDED_SHARE[intent] if defending else 1
    low, high = MONSTER_ROLL
    return monster_blow(run, low).damage // share, monster_blow(run, high).damage // share


def descend(run: Run, dice: Dice) -> None:
    player = run.player
    player.steps += 1
    aim_dice("duel", run, dice)
    candidates = monsters.candidates(run.catalogue, player.floor)
    waiting = player.waiting or {}
    creature = next((each for each in candidates if waiting and each.pk == waiting["creature"]), None)
    confront(run, creature or dice.pick("monster", candidates), dice)
    run.facing.robbed = waiting.get("robbed", False)
    run.tell("returned" if creature else "descended", floor=player.floor, foe=run.facing.name)


def confront(run: Run, creature: Creature, dice: Dice) -> None:
    run.meet(monsters.summon(run.catalogue, creature, run.player.floor), "duel")
    _plan(run.facing, dice)


def attack(run: Run, dice: Dice) -> None:
    foe = run.facing
    blow = run.role.attack(run.attributes, armour_now(foe), dice)
    _land(run, "attacked", blow)
    if mended := run.player.heal(run.role.mending(run.attributes, foe.mended), run.attributes.health):
        foe.mended += mended
        run.tell("mended", health=mended)
    finish_round(run, dice)


def special(run: Run, dice: Dice) -> None:
    foe, role = run.facing, run.role.name
    run.player.mana -= run.role.special_cost
    effect = run.role.use_special_move(run.attributes, opponent(run), dice)
    if effect.slips_past:
        rewards.slip_past(run)
        return
    if effect.blow:
        _land(run, "special_hit", effect.blow, role=role)
    if effect.sleep:
        foe.sleep, foe.intent = effect.sleep, "sleep"
        run.tell("put_to_sleep", role=role, foe=foe.name, rounds=effect.sleep)
    if not effect.blow and not effect.sleep:
        run.tell("special_failed", role=role, foe=foe.name)
    finish_round(run, dice)


def _land(run: Run, event: str, blow: Blow, **figures: str) -> None:
    damage = sparks.strike(run, blow.damage)
    run.facing.hurt(damage)
    run.tell(event, blow=blow.keyed(), damage=damage, **figures)


def defend(run: Run, dice: Dice) -> None:
    run.tell("defended", mana=run.restore_mana(mana_from_defending(run)))
    finish_round(run, dice, defending=True)


def steal(run: Run, dice: Dice) -> None:
    foe = run.facing
    if dice.chance("steal", steal_odds(run)):
        foe.robbed = True
        run.player.add_gold(foe.gold)
        run.tell("stole", foe=foe.name, gold=foe.gold)
    else:
        run.tell("steal_failed", foe=foe.name)
        finish_round(run, dice)


def flee(run: Run, dice: Dice) -> None:
    foe = run.facing
    if dice.chance("flee", flee_odds(run)):
        run.player.waiting = {"creature": foe.creature, "robbed": foe.robbed}
        run.leave_encounter("fled", floor=run.player.floor)
    else:
        run.tell("flee_failed", foe=foe.name)
        finish_round(run, dice)


def finish_round(run: Run, dice: Dice, defending: bool = False) -> None:
    foe = run.facing
    if not foe.hp:
        rewards.win(run, dice)
        return
    _act(run, foe, dice, defending)
    if not run.player.health:
        return
    if defending and foe.intent == "heavy":
        foe.intent = "reel"
    elif not foe.sleep:
        _plan(foe, dice)


def _plan(foe: Foe, dice: Dice) -> None:
    foe.intent = dice.pick("intent", monsters.STYLES[foe.style].intents)


def _act(run: Run, foe: Foe, dice: Dice, defending: bool) -> None:
    player = run.player
    foe.just_woken = foe.sleep == 1
    if foe.intent in DEFENDED_SHARE:
        blow = monster_blow(run, dice.between("monster damage", *MONSTER_ROLL))
        share = DEFENDED_SHARE[foe.intent] if defending else 1
        damage = blow.damage // share
        player.hurt(damage)
        run.tell("monster_hit", foe=foe.name, blow=blow.keyed(), share=share, damage=damage)
    elif foe.intent == "drain":
        mana = 0 if defending else min(DRAINED_MANA, player.mana)
        player.mana -= mana
        run.tell("monster_drained", foe=foe.name, mana=mana)
    elif foe.intent == "mend":
        hp = min(max(1, foe.max_hp // MENDED_SHARE), foe.max_hp - foe.hp)
        foe.hp += hp
        run.tell("monster_mended", foe=foe.name, hp=hp)
    else:
        foe.sleep = max(0, foe.sleep - 1)
        run.tell(f"monster_{foe.intent}", foe=foe.name)


def _special_blocked(run: Run, target: Opponent) -> Reason | None:
    if obstacle := run.role.special_obstacle(target):
        return Reason(obstacle)
    short = run.role.special_cost - run.player.mana
    return Reason("mana_short", short) if short > 0 else None


@register
class Duel(Encounter):
    name = "duel"
    area = stream = "dungeon"
    numbers = ("flee_chance", "steal_chance", "sneak_percent")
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
            Option("special", "s", run.role.special_odds(run.attributes, target), _special_blocked(run, target)),
            Option("defend", "d"),
            Option("steal", "t", steal_odds(run), Reason("already_robbed") if run.facing.robbed else None),
            Option("item", "i", None, None if town.can_use_something(run) else Reason("nothing_to_use")),
            Option("flee", "r", flee_odds(run)),
        ]

    def after_supplies(self, run: Run, dice: Dice) -> None:
        finish_round(run, dice)
