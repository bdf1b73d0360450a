"""The perks. Their words are in `game/words/perk_list.py`. Runs and journals name them, so never drop one."""

from collections.abc import Callable
from functools import partial

from game.rules import blows, campfire, intents, levelling, sparks
from game.rules.perks import PERKS, Perk, restore
from game.rules.run import Run

GOLD_A_POINT, MOST_POINTS_FROM_GOLD = 500, 5
Bend = Callable[[Run, int], int]


def _add_half_if(when: Callable[[Run], object]) -> Bend:
    return lambda run, damage: damage * 3 // 2 if when(run) else damage


def _strike_back(run: Run, perk: str) -> None:
    blows.jab(run, perk, run.attributes.strength)


def _send_in_companion(run: Run, perk: str) -> None:
    if run.player.companion_hp:
        blows.jab(run, perk, 1 + run.level // 2)


def _light_spark(run: Run, perk: str) -> None:
    if sparks.light(run):
        run.tell("perk_lit", perk=perk)


def _interrupt(run: Run, perk: str) -> None:
    can_stop = intents.is_multiplied if run.player.rules_version > 1 else intents.is_heavy
    if run.facing.hp and can_stop(run.facing):
        run.facing.intent = "reel"
        run.tell("perk_interrupted", perk=perk)


def _get_up_once(run: Run, perk: str) -> None:
    if perk not in run.growth.used_up:
        run.growth.used_up.append(perk)
        run.tell("perk_saved", perk=perk, health=run.heal(max(1, run.attributes.health // 5)))


def _rest_anyway(run: Run, perk: str) -> None:
    restore(run, perk, campfire.rest_heals(run), run.attributes.mana)


def _toughen(run: Run, perk: str) -> None:
    levelling.boost(run, health=3)


def _is_guarding(run: Run) -> bool:
    return run.facing.intent == "guard"


def _better_of_two(run: Run, odds: int) -> int:
    return 100 - (100 - odds) ** 2 // 100


def _gold_points(run: Run) -> int:
    return min(MOST_POINTS_FROM_GOLD, run.player.gold // GOLD_A_POINT)


PERKS |= {
    "riposte": Perk("perk-spiky-shield", reacts={"blocked": _strike_back}),
    "jam_jar": Perk(
        "perk-jam-jar", {"most_sparks": lambda run, most: most + 1}, {"boss_met": _light_spark}, needs=("sparks",)
    ),
    "tag_team": Perk("emoji-handshake", reacts={"round": _send_in_companion}, needs=("wilds",)),
    "gold_star": Perk("emoji-glowing-star", reacts={"right_answer": partial(restore, health=2)}, needs=("questions",)),
    "brainwave": Perk("emoji-light-bulb", reacts={"right_answer": partial(restore, mana=2)}, needs=("questions",)),
    "early_bird": Perk("emoji-rooster", {"blow": lambda run, damage: damage if run.facing.rounds else damage * 2}),
    "deadline": Perk(
        "emoji-hourglass-not-done", {"blow": _add_half_if(lambda run: run.player.health * 3 <= run.attributes.health)}
    ),
    "straw": Perk("emoji-cup-with-straw", {"rounds_for_an_item": lambda run, rounds: 0}),
    "run_up": Perk("emoji-person-running", {"blow": _add_half_if(lambda run: run.facing.last_move == "defend")}),
    "hand_up": Perk("emoji-raised-hand", reacts={"sparked_blow": _interrupt}, needs=("sparks",)),
    "tin_opener": Perk(
        "perk-tin-opener",
        {"armour_faced": lambda run, armour: 0 if _is_guarding(run) else armour, "blow": _add_half_if(_is_guarding)},
    ),
    "night_light": Perk("emoji-candle", {"harm": lambda run, harm: harm - 2 * run.player.sparks}, needs=("sparks",)),
    "seconds": Perk("emoji-spaghetti", reacts={"win": partial(restore, health=5, mana=1)}),
    "piggy_bank": Perk("emoji-pig", {"blow": lambda run, damage: damage + _gold_points(run)}),
    "sick_note": Perk("emoji-memo", reacts={"fall": _get_up_once}),
    "haggler": Perk("emoji-money-bag", {"pedlar_price": lambda run, price: price // 2}, needs=("crossroads", "town")),
    "camper": Perk("emoji-tent", reacts={"campfire": _rest_anyway}, needs=("crossroads",)),
    "clover": Perk("emoji-four-leaf-clover", {"gamble_odds": _better_of_two}, needs=("crossroads",)),
    "rambler": Perk(
        "emoji-hiking-boot", reacts={"road": partial(restore, health=10, mana=4)}, needs=("crossroads", "road")
    ),
    "walkies": Perk("emoji-poodle", reacts={"catch": _toughen}, needs=("wilds",)),
    "follow_through": Perk(
        "emoji-crossed-swords",
        {"special_cost": lambda run, cost: 0 if run.facing.intent == "reel" else cost},
        role="knight",
    ),
    "stubborn": Perk("emoji-donkey", reacts={"hurt": partial(restore, mana=1)}, role="knight"),
    "bad_dreams": Perk(
        "emoji-crescent-moon",
        {"blow": lambda run, damage: damage * 4 // 3 if run.facing.sleep else damage},
        role="healer",
    ),
    "power_nap": Perk("perk-pillow", reacts={"special": partial(restore, health=5)}, role="healer"),
    "static": Perk(
        "emoji-high-voltage",
        {"special_cost": lambda run, cost: cost // 4 if run.player.sparks else cost},
        role="wizard",
        needs=("sparks",),
    ),
    "umbrella": Perk(
        "emoji-umbrella",
        {"harm": lambda run, harm: harm - 3 if run.player.mana * 2 >= run.attributes.mana else harm},
        role="wizard",
    ),
    "sharp_elbows": Perk(
        "emoji-flexed-biceps",
        reacts={"theft": lambda run, perk: blows.jab(run, perk, 2 * run.attributes.strength)},
        role="thief",
    ),
    "short_cut": Perk("emoji-ladder", {"sneak_percent": lambda run, percent: 100}, role="thief"),
}
