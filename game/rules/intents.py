"""The monster's half of a round: it carries out the intent that it showed, and then shows its next one."""

from typing import NamedTuple

from game.dice import Dice
from game.roles import Blow
from game.rules import perks
from game.rules.foe import Foe
from game.rules.monsters import STYLES
from game.rules.run import Run

MONSTER_ROLL = (0, 2)
DRAINED_MANA = 3
MENDED_SHARE = 8  # a monster mends its full HP divided by this
TEMPER_SHARE = 5  # once out of patience, a monster gains its power divided by this each round
LEAST_TEMPER = 2
BOSS_PATIENCE = 3  # times a monster's
MOST_POWER = 1_000_000


class Attack(NamedTuple):
    times: int = 1
    share: int = 2  # defending divides the blow by this

    @property
    def is_heavy(self) -> bool:
        """Blocking a heavy attack leaves the monster off balance."""
        return self.share > 2


ATTACKS = {
    "strike": Attack(),
    "heavy": Attack(times=2, share=4),
    "charge": Attack(times=3, share=4),
    "bite": Attack(),
    "fade": Attack(),
    "snuff": Attack(),
    "bristle": Attack(times=2),
}


def is_heavy(foe: Foe) -> bool:
    return foe.intent in ATTACKS and ATTACKS[foe.intent].is_heavy


def is_multiplied(foe: Foe) -> bool:
    """Whether the blow is described as heavy. Unlike `is_heavy`, this includes "bristle"."""
    return foe.intent in ATTACKS and ATTACKS[foe.intent].times > 1


def harm_range(run: Run, move: str) -> tuple[int, int]:
    """The least and most Health that the monster's blow would take if the player made this move now."""
    if not attacks(run.facing, move):
        return 0, 0
    low, high = (_harm(run, _blow(run, roll)) // _share(run.facing, move) for roll in MONSTER_ROLL)
    return low, high


def attacks(foe: Foe, move: str) -> bool:
    return move in ("attack", "special") if foe.intent == "bristle" else foe.intent in ATTACKS


def _blow(run: Run, roll: int) -> Blow:
    foe = run.facing
    return Blow("Power", foe.power, roll, ATTACKS[foe.intent].times, run.attributes.armour)


def _harm(run: Run, blow: Blow) -> int:
    return max(1, perks.adjusted(run, "harm", blow.damage))


def _share(foe: Foe, move: str) -> int:
    return ATTACKS[foe.intent].share if move == "defend" else 1


def act(run: Run, dice: Dice, move: str) -> None:
    """Carries out the monster's intent. `move` is what the player did this round."""
    player, foe = run.player, run.facing
    foe.just_woken = foe.sleep == 1
    if attacks(foe, move):
        _attack(run, dice, move)
    elif foe.intent == "drain":
        mana = 0 if move == "defend" else min(DRAINED_MANA, player.mana)
        player.mana -= mana
        run.tell("monster_drained", foe=foe.name, mana=mana)
    elif foe.intent == "mend":
        _mend(run, max(1, foe.max_hp // MENDED_SHARE))
    else:
        foe.sleep = max(0, foe.sleep - 1)
        foe.power += foe.intent == "grow"
        run.tell(f"monster_{foe.intent}", foe=foe.name)


def _attack(run: Run, dice: Dice, move: str) -> None:
    player, foe = run.player, run.facing
    blow, share = _blow(run, dice.between("monster damage", *MONSTER_ROLL)), _share(foe, move)
    harm = _harm(run, blow)
    damage = harm // share
    player.hurt(damage)
    bent = {"bent": harm} if harm != blow.damage else {}
    run.tell("monster_hit", foe=foe.name, blow=blow.keyed(), share=share, damage=damage, **bent)
    if not player.health:
        return
    perks.trigger(run, "blocked" if move == "defend" else "hurt")
    if move != "defend" and foe.intent == "bite":
        _mend(run, damage)
    elif move != "defend" and foe.intent == "snuff":
        player.mana = player.sparks = 0
        run.tell("monster_snuffed", foe=foe.name)


def _mend(run: Run, amount: int) -> None:
    foe = run.facing
    hp = min(amount, foe.max_hp - foe.hp)
    foe.hp += hp
    run.tell("monster_mended", foe=foe.name, hp=hp)


def plan(foe: Foe, dice: Dice) -> None:
    style = STYLES[foe.style]
    if style.in_order:
        foe.intent = style.intents[foe.rounds % len(style.intents)]
    else:
        foe.intent = style.replies.get(foe.last_move) or dice.pick("intent", style.intents)


def next_round(run: Run, dice: Dice, move: str) -> None:
    foe = run.facing
    foe.rounds += 1
    foe.last_move = move
    perks.trigger(run, "round_over")
    _lose_temper(run)
    if move == "defend" and is_heavy(foe):
        foe.intent = "reel"
    elif not foe.sleep:
        plan(foe, dice)


def _lose_temper(run: Run) -> None:
    foe, patience = run.facing, run.number("patience")
    rage = STYLES[foe.style].rage_percent
    if rage and not foe.enraged and foe.hp * 2 <= foe.max_hp:
        foe.enraged = True
        foe.power += max(1, foe.power * rage // 100)
        run.tell("monster_raged", foe=foe.name)
    if not patience:
        return
    overdue = foe.rounds - perks.adjusted(run, "patience", patience) * (BOSS_PATIENCE if foe.boss else 1)
    if overdue >= 0:  # the monster grows stronger, so that stalling for sparks is not safe
        foe.power = min(MOST_POWER, foe.power + max(LEAST_TEMPER, foe.power // TEMPER_SHARE))
    if overdue == 0:
        run.tell("monster_impatient", foe=foe.name)
