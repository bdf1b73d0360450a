"""What was recorded from a release replays exactly: every die, figure, event and odds."""

import json
from pathlib import Path

import pytest

from tests.releases.replays import Replay

RECORDINGS = sorted(Path(__file__).parent.glob("*/replays/*.jsonl"))


def read(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


@pytest.mark.parametrize("path", RECORDINGS, ids=lambda path: f"{path.parts[-3]}-{path.stem}")
def test_a_recorded_run_replays_exactly(db, path):
    start, *recorded = read(path)
    replay = Replay(**start)
    played = [replay.turn(*turn["move"]) for turn in recorded]
    for number, (turn, stored, expected) in enumerate(zip(played, replay.journal(), recorded, strict=True), 1):
        assert turn | stored == expected, f"turn {number}"


def test_the_recordings_cover_the_four_first_worlds():
    assert {read(path)[0]["world"] for path in RECORDINGS} >= {"adventure", "road", "town", "wilds"}
