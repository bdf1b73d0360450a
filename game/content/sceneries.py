"""The places and events that a story can have. Journals name events, so never drop one."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from game.content import read

FIRST = "school"
CHOICES = ("gamble", "long_shot", "safe")

# Amounts of health, mana, gold, score, experience or potions. "more_" and an attribute raises it for good.
Outcome = dict[str, int]


class Bet(NamedTuple):
    label: str
    win: Outcome
    won: str
    odds: int = 100
    lose: Outcome = {}
    lost: str = ""
    stake: int = 0  # gold, paid either way


class Gamble(NamedTuple):
    title: str
    joke: str
    picture: str
    bets: dict[str, Bet]  # by choice
    rare: bool = False
    week: int | None = None  # the only week of the cycle in which it turns up


class Place(NamedTuple):
    name: str
    line: str
    backdrop: str


class Way(NamedTuple):
    name: str
    picture: str


class Finale(NamedTuple):
    backdrop: str
    prop: str  # a picture with the bell in it
    is_grounded: bool = False  # or else the prop hangs in the sky


class Scenery(NamedTuple):
    places: list[Place]  # one for each chapter. A longer quest repeats them
    events: dict[str, Gamble]
    ways: dict[str, Way]  # what the signposts of the kinds "grass" and "road" show
    finale: Finale

    def place_in(self, chapter: int) -> Place:
        return self.places[(chapter - 1) % len(self.places)]


def _events_in(file: Mapping[str, Any]) -> dict[str, Gamble]:
    return {
        key: Gamble(
            bets={choice: Bet(**row[choice]) for choice in CHOICES if choice in row},
            **{name: value for name, value in row.items() if name not in CHOICES},
        )
        for key, row in file.get("events", {}).items()
    }


def _scenery(key: str) -> Scenery:
    file = read(f"scenery/{key}")
    ways = {kind: Way(**row) for kind, row in file["ways"].items()}
    return Scenery([Place(**row) for row in file["places"]], _events_in(file), ways, Finale(**file["finale"]))


SCENERIES = {path.stem: _scenery(path.stem) for path in sorted(Path(__file__).with_name("scenery").glob("*.toml"))}
ROAMING_EVENTS = _events_in(read("roaming_events"))  # rare or seasonal, and met in any story
GAMBLES = {key: event for each in SCENERIES.values() for key, event in each.events.items()} | ROAMING_EVENTS
