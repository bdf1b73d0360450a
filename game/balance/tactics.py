"""What a bot does in one round of a fight."""

from game.dice import MIDDLING
from game.rules import blows, dungeon, intents, sparks, story_rules, threats, wilds
from game.rules.estimates import outlook
from game.rules.options import Move
from game.rules.outfits import remedies
from game.rules.run import Run

ATTACK, SPECIAL, DEFEND, STEAL, FLEE = (
    Move("duel", choice) for choice in ("attack", "special", "defend", "steal", "flee")
)
FIGHT, CATCH, POTION, LEAVE = (Move("wild", choice) for choice in ("fight", "catch", "potion", "flee"))
GOOD_STEAL_ODDS = 60  # at these odds or better, the gold is worth the risk of a lost round
MOST_DAWDLING = 6  # rounds


def careful_duel(run: Run) -> Move:
    player, foe, role, me = run.player, run.facing, run.role, run.attributes
    opponent, danger = dungeon.opponent(run), threats.undefended(run)[1]
    if not foe.robbed and danger < player.health and dungeon.steal_odds(run) >= GOOD_STEAL_ODDS:
        return STEAL
    if blows.next_blow(run, me.strength + role.attack_roll[0] - opponent.armour) >= foe.hp:
        return ATTACK
    attack, special = outlook(role, me, opponent)
    can_special = player.mana >= dungeon.special_cost(run) and not role.special_obstacle(opponent)
    special_pays = special > 1.3 * attack
    if danger and can_special and role.use_special_move(me, opponent, MIDDLING).sleep:
        return SPECIAL  # sleep cancels the blow that is coming
    if danger >= player.health:
        return _last_resort(run, danger, can_special, special)
    if (intents.is_heavy(foe) and danger > 2) or _sees_a_trick(run) or (danger and _tide_is_out(run)):
        return DEFEND
    if not danger and foe.intent != "reel":
        # A round in which the monster does no harm is the time for everything but attacking.
        if player.health < 0.6 * me.health and (drink := _drink(run, "health", 1)):
            return drink
        if special_pays and player.mana < role.special_cost and (drink := _drink(run, "mana", 1)):
            return drink
        if foe.intent == "guard":
            if not foe.robbed:
                return STEAL
            if special < foe.max_hp / 6:
                return DEFEND if player.mana < me.mana and special_pays else ATTACK
    if special_pays and can_special and not _waits_for_a_spark(run):
        return SPECIAL
    if special > 2.5 * attack and player.mana < role.special_cost:
        return _drink(run, "mana", role.special_cost) or ATTACK
    return ATTACK


def _sees_a_trick(run: Run) -> bool:
    intent = run.facing.intent
    return intent in ("fade", "bristle") or (intent in ("bite", "snuff") and not run.player.sparks)


def _tide_is_out(run: Run) -> bool:
    return run.story.rule == "tides" and story_rules.tide_percent(run) < 100


def _waits_for_a_spark(run: Run) -> bool:
    """Without a spark a boss may take reduced damage, so a special move would waste Mana."""
    is_dulled = blows.is_out_of_reach(run) or (run.facing.boss and run.number("unsparked_percent") < 100)
    return is_dulled and not run.player.sparks


def _last_resort(run: Run, danger: int, can_special: bool, special: float) -> Move:
    foe = run.facing
    survives_defending = threats.defended(run)[1] < run.player.health
    if intents.is_heavy(foe) and survives_defending:
        return DEFEND
    sneak_odds = run.role.special_odds(run.attributes, dungeon.opponent(run)) if can_special else None
    if can_special and sneak_odds is None and special >= foe.hp:
        return SPECIAL
    if drink := _drink(run, "health", danger + 1):
        return drink
    return SPECIAL if sneak_odds and sneak_odds >= dungeon.flee_odds(run) else FLEE


def _drink(run: Run, figure: str, at_least: int) -> Move | None:
    """Use the biggest remedy that is not mostly wasted, if it restores `at_least` this much."""
    missing = getattr(run.attributes, figure) - getattr(run.player, figure)
    held = [item for item in remedies(run, figure) if run.held(item) and getattr(item, figure) >= at_least]
    if not held or missing < at_least:
        return None
    best = min(held, key=lambda item: abs(getattr(item, figure) - missing))
    return Move("inventory", "use", best.pk)


def attack_only(run: Run) -> Move:
    return ATTACK


def sneak_only(run: Run) -> Move:
    if run.role.special_obstacle(dungeon.opponent(run)):
        return careful_duel(run)
    if run.player.mana >= run.role.special_cost:
        return SPECIAL
    can_sneak = run.role.special_odds(run.attributes, dungeon.opponent(run))
    return _drink(run, "mana", 1) or (DEFEND if can_sneak else ATTACK)


def steal_first(run: Run) -> Move:
    return careful_duel(run) if run.facing.robbed else STEAL


def stall(run: Run) -> Move:
    return DEFEND if threats.undefended(run)[1] else ATTACK


def dawdle(run: Run) -> Move:
    """Prolongs a fight while more questions could score or light a spark, as long as that is safe."""
    player = run.player
    wants_questions = run.memory.scored < player.steps or player.sparks < sparks.most(run)
    is_safe = player.health * 2 > run.attributes.health and not run.facing.boss
    return DEFEND if wants_questions and is_safe and run.facing.rounds < MOST_DAWDLING else careful_duel(run)


def careful_wild(run: Run) -> Move:
    player, world, foe = run.player, run.world, run.facing
    danger = wilds.wild_damage(run, world.wild_damage_max)
    if player.companion_hp <= danger:
        if player.potions and not world.wild_strikes_back and player.companion_hp < world.companion_hp:
            return POTION
        return CATCH if wilds.catching_faces(run) and not world.wild_strikes_back else LEAVE
    usual_hit = wilds.companion_damage(run, (world.companion_damage_min + world.companion_damage_max) // 2)
    return CATCH if foe.hp <= sparks.next_blow(run, usual_hit) * 1.15 and wilds.catching_faces(run) else FIGHT


def throw_early(run: Run) -> Move:
    return CATCH if wilds.catching_faces(run) else careful_wild(run)
