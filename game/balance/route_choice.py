"""How a careful bot plays a world that has crossroads."""

from collections.abc import Callable, Iterable, Iterator

from game.balance import tactics
from game.content.sceneries import Outcome
from game.rules import crossroads, gambles, lair, menus, outfits, pedlar, town
from game.rules.options import Move, Option
from game.rules.road import DIRECTIONS
from game.rules.run import Run
from game.rules.story_rules import earns_stamp

Tactic = Callable[[Run], Move]
KINDS = (*crossroads.FIGHTS, *crossroads.WAYS)
KIND_OF_AREA = {"road": "road", "dungeon": "monster", "wilds": "grass"}
# What one unit of each reward is worth to the bot, in points.
WORTH = {"score": 1, "health": 0.5, "mana": 0.2, "gold": 0.02, "experience": 0.4, "potions": 1, "more_health": 1}
WORTH_OF_AN_ATTRIBUTE = 5
WORTH_OF_A_STAMP = 2.5


def journey_moves(run: Run, duel: Tactic, wild: Tactic) -> Iterator[Move]:
    in_a_fight = {"duel": duel, "wild": wild}
    while True:
        menu = run.player.menu
        if menu in in_a_fight:
            move = in_a_fight[menu](run)
            yield move if move is not tactics.FLEE or not run.facing.boss else tactics.ATTACK
        else:
            yield _use_supplies(run) or Move(menu, CHOOSERS[menu](run))


def _open(run: Run) -> list[Option]:
    return [option for option in menus.options(run) if not option.blocked]


def _health(run: Run) -> float:
    return run.player.health / run.attributes.health


def _is_short_of_mana(run: Run) -> bool:
    return run.player.mana * 2 < run.attributes.mana


def _use_supplies(run: Run) -> Move | None:
    """Uses up supplies at a boss's door, because outside a fight they cost no round."""
    if run.player.menu != "lair":
        return None
    for item in run.owned():
        fits = item.health <= run.attributes.health - run.player.health
        if not item.is_gear and fits and not town.bag_option(run, item).blocked:
            return Move("inventory", "use", item.pk)
    return None


def _direction(run: Run) -> str:
    ways = [option.choice for option in _open(run) if option.choice in DIRECTIONS]
    kinds = {direction: crossroads.signpost_to(run, direction)["kind"] for direction in ways}
    return max(ways, key=lambda way: _appeal(run, kinds[way]) + WORTH_OF_A_STAMP * earns_stamp(run, kinds[way]))


def _appeal(run: Run, kind: str) -> float:
    player, health = run.player, _health(run)
    boss_is_near = (player.steps + 2) % run.world.boss_every == 0
    match kind:
        case "monster" | "elite":
            needed = 0.8 if boss_is_near else 0.4
            return (8 if kind == "elite" else 6) if health > needed else 0
        case "campfire":
            return 10 if health < (0.8 if boss_is_near else 0.5) or (boss_is_near and _is_short_of_mana(run)) else 5.5
        case "pedlar":
            return 7 if player.gold >= 550 * run.chapter else 1
        case "grass":
            return 5 if player.companion_hp * 2 > run.world.companion_hp else 0.5
    return 4 if kind == "event" else 2


def _at_a_campfire(run: Run) -> str:
    return "rest" if _health(run) < 0.8 or _is_short_of_mana(run) else "train"


def _at_a_pedlar(run: Run) -> str:
    wares = pedlar.wares(run)
    affordable = {option.choice: wares[option.choice] for option in _open(run) if option.choice in wares}
    if gear := [tray for tray, item in affordable.items() if outfits.is_upgrade(run, item)]:
        return max(gear, key=lambda tray: outfits.gain_from(run, wares[tray]))
    return next((tray for tray, item in affordable.items() if not item.is_gear), "leave")


def _at_an_event(run: Run) -> str:
    def worth(outcome: Outcome) -> float:
        return sum(WORTH.get(name, WORTH_OF_AN_ATTRIBUTE) * n for name, n in gambles.scaled(run, outcome).items())

    def expected(option: Option) -> float:
        bet = gambles.current(run).bets[option.choice]
        odds = gambles.odds(run, bet) / 100
        return odds * worth(bet.win) + (1 - odds) * worth(bet.lose) - WORTH["gold"] * gambles.stake(run, bet)

    return max(_open(run), key=expected).choice


CHOOSERS: dict[str, Callable[[Run], str]] = {
    "main": _direction,
    "campfire": _at_a_campfire,
    "pedlar": _at_a_pedlar,
    "event": _at_an_event,
    "lair": lambda run: "knock" if lair.breather(run) * 10 >= run.attributes.health else "barge",
    "ambush": lambda run: "special" if run.player.sparks or _health(run) > 0.5 else "run",
    "battle": lambda run: "continue",
}


def preferring(run: Run, moves: Iterable[Move], favourite: str) -> Iterator[Move]:
    """The same moves, except that one perk, or one kind of signpost, is taken whenever it is on offer."""
    for move in moves:
        if move.menu == "perk" and favourite in run.notes["offered"]:
            yield Move("perk", favourite)
        elif move.menu == "main" and run.journey:
            ways = (each.choice for each in _open(run) if each.choice in DIRECTIONS)
            liked = (way for way in ways if crossroads.signpost_to(run, way)["kind"] == favourite)
            yield Move("main", next(liked, move.choice))
        else:
            yield move
