"""What was recorded from a release replays exactly: every die, figure, event and odds."""

import json

import pytest

from game.words.narration import passage
from tests.releases.replays import RECORDINGS, Replay

ROLE_OF_MOVE = {
    "Slash with Sword": "knight",
    "Use Sleeping Powder": "healer",
    "Cast a Spell": "wizard",
    "Sneak By": "thief",
}


def read(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def as_stored_today(event):
    """Release 1.0 stored three things in English: a move's name, an attribute's name and a scene's line."""
    today = {name: value for name, value in event.items() if name not in ("move", "line")}
    if "move" in event:
        today["role"] = ROLE_OF_MOVE[event["move"]]
    if "blow" in event:
        today["blow"] = [event["blow"][0].lower(), *event["blow"][1:]]
    return today


@pytest.mark.parametrize("path", RECORDINGS, ids=lambda path: f"{path.parts[-3]}-{path.stem}")
def test_a_recorded_run_replays_exactly(db, path):
    start, *recorded = read(path)
    replay = Replay(**start)
    played = [replay.turn(*turn["move"]) for turn in recorded]
    for number, (turn, stored, expected) in enumerate(zip(played, replay.journal(), recorded, strict=True), 1):
        events = [as_stored_today(event) for event in expected["events"]]
        assert turn | stored == expected | {"events": events}, f"turn {number}"
        assert passage(expected["events"], {}) == passage(stored["events"], {}), "old events are told as new ones are"


def test_the_recordings_cover_the_four_first_worlds():
    assert {read(path)[0]["world"] for path in RECORDINGS} >= {"adventure", "road", "town", "wilds"}
