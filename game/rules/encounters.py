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
    name: ClassVar[str]  # stored on the run, and used to look up the menu's words and template
    actions: ClassVar[Mapping[str, Action]] = {}  # by choice
    pages: ClassVar[Mapping[str, str]] = {}  # choices that open a page without taking a turn

    @abstractmethod
    def options(self, run: Run) -> list[Option]: ...

    def action_for(self, run: Run, move: Move) -> Action | None:
        """A menu that takes typed text reads it here, and may raise Refused."""
        return self.actions.get(move.choice)


class Encounter(Menu):
    """A menu that the run stays at until the encounter is over."""

    area: ClassVar[str] = ""  # blank if it belongs to every world
    stream: ClassVar[str]  # rolls in one stream never shift those in another
    numbers: ClassVar[tuple[str, ...]] = ()  # the `World` fields whose values are frozen when the foe is met
    entrances: ClassVar[Mapping[str, Action]] = {}  # the actions that it adds to the main menu
    allows_supplies: ClassVar[bool] = False

    @abstractmethod
    def serial(self, run: Run) -> int:
        """This encounter's number in its dice stream. Runs with the same seed and serial get the same rolls."""

    def has_entrances(self, run: Run) -> bool:
        """Whether the main menu offers its entrances. On a journey, only the crossroads' are offered."""
        return not run.journey

    def entrance_options(self, run: Run) -> list[Option]:
        return []

    def after_supplies(self, run: Run, dice: Dice) -> None:
        """Called after an item has been used during this encounter."""

    def after_any_turn(self, run: Run, dice: Dice) -> None:
        """Called on every encounter after each turn that does not end the run, so that it can interrupt."""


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
    """The encounter that has this choice as an entrance, if any. Only the main menu has entrances."""
    if menu != "main":
        return None
    return next((each for each in ENCOUNTERS.values() if choice in each.entrances and each.has_entrances(run)), None)


def select_dice_stream(name: str, run: Run, dice: Dice) -> None:
    """Switches the dice to this encounter's stream. Entrances must call it. For other actions, `menus.play` does."""
    encounter = ENCOUNTERS[name]
    dice.enter(encounter.stream, encounter.serial(run))


def encounter_of(run: Run) -> Encounter | None:
    """The run's current encounter, or None at the main menu."""
    return ENCOUNTERS.get(run.player.menu)


def meet(run: Run, foe: Foe, menu: str) -> None:
    """Begins an encounter that has a foe, and freezes the world's numbers that the encounter uses."""
    player = run.player
    foe.numbers = {name: getattr(run.world, name) for name in ENCOUNTERS[menu].numbers}
    run.foe, player.menu = foe, menu
    if foe.creature is not None and foe.creature not in player.met:
        player.met = [*player.met, foe.creature]
