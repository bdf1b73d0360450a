"""The registry of encounters. Each is a stateless strategy, as a role is."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import ClassVar

from game.dice import Dice
from game.rules.foe import Foe
from game.rules.options import Move, Option
from game.rules.run import Run

Action = Callable[[Run, Dice], None]


class Menu(ABC):
    name: ClassVar[str]  # stored on the run, and the key to its words and its template
    actions: ClassVar[Mapping[str, Action]] = {}  # by choice
    pages: ClassVar[Mapping[str, str]] = {}  # choices that only open a page, and are no turn

    @abstractmethod
    def options(self, run: Run) -> list[Option]: ...

    def action_for(self, run: Run, move: Move) -> Action | None:
        """A menu that takes typed text reads it here, and may raise Refused."""
        return self.actions.get(move.choice)


class Encounter(Menu):
    """A menu that holds a run until it is settled."""

    area: ClassVar[str] = ""  # blank if it belongs to every world
    stream: ClassVar[str]  # rolls in one stream never shift those in another
    numbers: ClassVar[tuple[str, ...]] = ()  # the world's, which are fixed when its foe is met
    entrances: ClassVar[Mapping[str, Action]] = {}  # its actions on the main menu
    allows_supplies: ClassVar[bool] = False

    @abstractmethod
    def serial(self, run: Run) -> int:
        """Which of its stream's encounters this is. Runs with one seed get the same dice for the same serial."""

    def has_entrances(self, run: Run) -> bool:
        """Crossroads take the place of all the other entrances."""
        return not run.journey

    def entrance_options(self, run: Run) -> list[Option]:
        return []

    def after_supplies(self, run: Run, dice: Dice) -> None:
        """Called when an item has been used in it."""

    def after_any_turn(self, run: Run, dice: Dice) -> None:
        """Its chance to interrupt, whatever the menu, unless the run has ended."""


class Place(Encounter):
    """A stop on a journey that has no foe."""

    stream = "places"
    allows_supplies = True

    def serial(self, run: Run) -> int:
        return run.player.steps


ENCOUNTERS: dict[str, Encounter] = {}


def register(kind: type[Encounter]) -> type[Encounter]:
    if kind.name in ENCOUNTERS:
        raise ValueError(f"There is an encounter called {kind.name!r} already.")
    ENCOUNTERS[kind.name] = kind()
    return kind


def in_area(area: str) -> list[Encounter]:
    return [encounter for encounter in ENCOUNTERS.values() if encounter.area == area]


def entered_by(run: Run, menu: str, choice: str) -> Encounter | None:
    """Whose entrance this choice is. Only the main menu has any."""
    if menu != "main":
        return None
    return next((each for each in ENCOUNTERS.values() if choice in each.entrances and each.has_entrances(run)), None)


def aim_dice(name: str, run: Run, dice: Dice) -> None:
    """The rolls that follow belong to this encounter. An entrance calls it; in the encounter it is done already."""
    encounter = ENCOUNTERS[name]
    dice.enter(encounter.stream, encounter.serial(run))


def encounter_of(run: Run) -> Encounter | None:
    """What the run is busy with. None at the main menu."""
    return ENCOUNTERS.get(run.player.menu)


def meet(run: Run, foe: Foe, menu: str) -> None:
    """Begins an encounter that has a foe. The world's numbers that it uses are fixed now."""
    player = run.player
    foe.numbers = {name: getattr(run.world, name) for name in ENCOUNTERS[menu].numbers}
    run.foe, player.menu = foe, menu
    if foe.creature is not None and foe.creature not in player.met:
        player.met = [*player.met, foe.creature]
