"""The damage that the player's blows deal, after perks, sparks and a boss's resistance."""

from game.roles import Blow
from game.rules import perks, sparks
from game.rules.run import Run


def dealt(run: Run, damage: int, sparked: bool) -> int:
    if is_out_of_reach(run):
        return 0
    damage = perks.adjusted(run, "blow", damage)
    return damage * sparks.BLOW_TIMES if sparked else _unsparked(run, damage)


def next_blow(run: Run, damage: int) -> int:
    return dealt(run, damage, bool(run.player.sparks))


def is_out_of_reach(run: Run) -> bool:
    return run.facing.intent == "fade"


def _unsparked(run: Run, damage: int) -> int:
    return max(1, damage * run.number("unsparked_percent") // 100) if run.facing.boss else damage


def land(run: Run, event: str, blow: Blow, **figures: str | int) -> None:
    if is_out_of_reach(run):
        run.tell("passed_through", foe=run.facing.name)
        return
    sparked, bent = bool(run.player.sparks), perks.adjusted(run, "blow", blow.damage)
    damage = dealt(run, blow.damage, sparked)
    sparks.spend_on_blow(run)
    run.facing.hurt(damage)
    if bent != blow.damage:
        figures["bent"] = bent
    run.tell(event, blow=blow.keyed(), damage=damage, **figures)
    if sparked:
        perks.trigger(run, "sparked_blow")


def jab(run: Run, perk: str, damage: int) -> None:
    """A perk's own small blow. It ignores armour, and takes no spark."""
    if run.facing.hp and not is_out_of_reach(run):
        damage = _unsparked(run, max(1, damage))
        run.facing.hurt(damage)
        run.tell("perk_hit", perk=perk, damage=damage)
