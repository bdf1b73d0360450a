"""The bots. Each policy is a generator that yields moves, reading the run's state as it changes."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from game.balance import route_choice, shopping, tactics
from game.balance.route_choice import Tactic
from game.dice import Dice
from game.models.world import AREAS
from game.rules import asking, encounters, menus, monsters, town, wilds
from game.rules.catalogue import Catalogue
from game.rules.encounters import encounter_of
from game.rules.estimates import staying_power
from game.rules.foe import Foe
from game.rules.options import Move, Option
from game.rules.run import Run

NORTH, DESCEND, SEARCH, POTION = (Move("main", each) for each in ("north", "descend", "search", "potion"))
STAND, RUN_AWAY = Move("ambush", "special"), Move("ambush", "run")
CONTINUE, QUIT = Move("battle", "continue"), Move("quit", "yes")

USUAL_ACCURACY = 75  # per cent
EASY_MARGIN = 20  # staying power above which a fight needs no supplies
SAFE_MARGIN = 1.5  # staying power below which the dungeon is left for the last steps
LAST_STEPS = 6
MOST_RETREATS = 8  # from one monster, before fighting it out
FLOORS_BETWEEN_OUTFITS = 5


def walker(run: Run, dice: Dice, only: str, in_ambush: Move) -> Iterator[Move]:
    moves = {"main": NORTH, "ambush": in_ambush, "battle": CONTINUE}
    while True:
        yield moves[run.player.menu]


def at_random(run: Run, dice: Dice, only: str) -> Iterator[Move]:
    while True:
        yield _any_move(run, dice, only)


def _any_move(run: Run, dice: Dice, only: str) -> Move:
    def open_in(menu: str) -> list[Option]:
        return [each for each in menus.options(run, menu) if not each.blocked]

    menu = run.player.menu
    pages = menus.named(menu).pages
    offered = [each for each in open_in(menu) if each.choice not in pages or pages[each.choice] in town.ITEM_MENUS]
    if menu == "main" and only in AREAS and not run.journey:
        entrances = {choice for encounter in encounters.in_area(only) for choice in encounter.entrances}
        offered = [each for each in offered if each.choice in entrances or each.choice in pages]
    elif menu == "duel" and only == "attack":
        offered = offered[:1]
    while offered:
        option = dice.pick("bot", offered)
        if option.choice not in pages:
            return Move(menu, option.choice)
        if on_page := open_in(pages[option.choice]):
            chosen = dice.pick("bot", on_page)
            return Move(pages[option.choice], chosen.choice, chosen.item)
        offered.remove(option)
    return QUIT


def despite_interruptions(
    run: Run, dice: Dice, moves: Iterable[Move], accuracy: int = USUAL_ACCURACY
) -> Iterator[Move]:
    """Yields a policy's moves, and deals with interruptions such as questions, so that policies can ignore them.

    `accuracy` is the percentage of questions answered correctly. Other interruptions get a random choice.
    """
    player = run.player
    for move in moves:
        yield move
        while player.interruptions and not player.ending:
            yield _answer(run, dice, accuracy) if player.menu == "question" else _any_move(run, dice, "")


def _answer(run: Run, dice: Dice, accuracy: int) -> Move:
    if not dice.chance("bot knows", accuracy):
        return Move("question", "pass")
    return asking.right_move(asking.current(run))


def _typical_monster(catalogue: Catalogue, floor: int) -> Foe:
    return monsters.summon(catalogue, monsters.candidates(catalogue, floor)[0], floor)


class Careful:
    """Shops, wears gear, heals, reads the monster's intent and picks its area."""

    def __init__(
        self,
        run: Run,
        dice: Dice,
        only: str,
        duel: Tactic = tactics.careful_duel,
        wild: Tactic = tactics.careful_wild,
    ) -> None:
        self.run = run
        self.uses_special = only != "attack"
        self.duel = duel if self.uses_special else tactics.attack_only
        self.wild = wild
        self.areas = [a for a in run.world.areas if a != "town" and only in ("", "attack", a)]
        self.outfitted_on = -FLOORS_BETWEEN_OUTFITS
        self.retreats = 0

    def __iter__(self) -> Iterator[Move]:
        if self.run.journey:
            yield from route_choice.journey_moves(self.run, self.duel, self.wild)
        visits = {"road": self.walk, "dungeon": self.delve, "wilds": self.search}
        while self.areas:
            if "dungeon" in self.areas:
                yield from self.outfit()
            yield from visits[self.pick_area()]()
        yield QUIT

    def pick_area(self) -> str:
        """Safe points first: the dungeon while it is easy, the wilds, the road, and then the risks."""
        run, areas = self.run, self.areas
        if len(areas) == 1:
            return areas[0]
        if "dungeon" in areas and not self.retreats and self.margin() > SAFE_MARGIN:
            return "dungeon"
        stamina = run.player.companion_hp + run.player.potions * run.world.potion_heal
        if "wilds" in areas and stamina > 2 * run.world.wild_damage_max:
            return "wilds"
        hurried = run.steps_left is not None and run.steps_left <= LAST_STEPS
        if "road" in areas and not (hurried and "dungeon" in areas):
            return "road"
        return "dungeon"

    def margin(self) -> float:
        run = self.run
        foe = run.catalogue.memo(_typical_monster, run.player.floor)
        return staying_power(run.role, run.attributes, foe, self.uses_special)

    def outfit(self) -> Iterator[Move]:
        run = self.run
        if not run.world.has_town:
            yield from shopping.wear_drops(run)
        elif run.player.floor >= self.outfitted_on + FLOORS_BETWEEN_OUTFITS:
            self.outfitted_on = run.player.floor
            yield from shopping.buy_gear(run, self.uses_special)

    def get_ready(self) -> Iterator[Move]:
        run = self.run
        yield from shopping.recover(run, "health", run.attributes.health * 9 // 10)
        if self.uses_special and self.margin() < EASY_MARGIN:
            yield from shopping.recover(run, "mana", run.attributes.mana - 1)
            yield from shopping.stock_up(run, "mana", 1)
            yield from shopping.stock_up(run, "health", run.player.floor // 2)

    def delve(self) -> Iterator[Move]:
        run, floor = self.run, self.run.player.floor
        yield from self.get_ready()
        yield DESCEND
        while encounter_of(run):
            move = self.duel(run)
            yield tactics.ATTACK if move is tactics.FLEE and self.retreats >= MOST_RETREATS else move
        self.retreats = self.retreats + 1 if run.player.floor == floor else 0

    def walk(self) -> Iterator[Move]:
        run = self.run
        yield NORTH
        if encounter_of(run):
            # Fighting scores a little more for each step, if lost Health can be bought back.
            yield STAND if run.world.has_town and run.player.step_limit else RUN_AWAY
            if encounter_of(run):
                yield CONTINUE
                yield from shopping.recover(run, "health", min(run.attributes.health, 3 * run.world.battle_damage))

    def search(self) -> Iterator[Move]:
        run, world = self.run, self.run.world
        while not wilds.potion_option(run).blocked and (
            run.player.companion_hp <= max(world.companion_hp - world.potion_heal, world.wild_damage_max)
        ):
            yield POTION
        yield SEARCH
        while encounter_of(run):
            move = self.wild(run)
            # With nowhere else to go, there is nothing to save the companion for.
            yield tactics.FIGHT if move is tactics.LEAVE and len(self.areas) == 1 else move


POLICIES: dict[str, Callable[[Run, Dice, str], Iterable[Move]]] = {
    "careful": Careful,
    "random": at_random,
    "fight": partial(walker, in_ambush=STAND),
    "run": partial(walker, in_ambush=RUN_AWAY),
    # One-trick bots, to show that no single trick beats playing well.
    "sneak": partial(Careful, duel=tactics.sneak_only),
    "steal": partial(Careful, duel=tactics.steal_first),
    "stall": partial(Careful, duel=tactics.stall),
    "dawdle": partial(Careful, duel=tactics.dawdle),
    "throw": partial(Careful, wild=tactics.throw_early),
}
