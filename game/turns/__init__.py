"""Starts runs, loads them and takes turns, in raids too. Nothing else writes play state."""

from game.turns.loading import StoredRun
from game.turns.starting import current_season, run_in_progress, start_obstacle, start_run
from game.turns.storing import StaleTurn, end_runs, rename
from game.turns.taking import RECENT_TURNS, TRACKED_FIGURES, Seen, check, take_turn, wares_checksum

__all__ = [
    "RECENT_TURNS",
    "TRACKED_FIGURES",
    "Seen",
    "StaleTurn",
    "StoredRun",
    "check",
    "current_season",
    "end_runs",
    "rename",
    "run_in_progress",
    "start_obstacle",
    "start_run",
    "take_turn",
    "wares_checksum",
]
