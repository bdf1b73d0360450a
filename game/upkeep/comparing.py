"""Whether a SQLite site holds anything that a backup of it does not.

Files' dates cannot tell: a health check writes too. Nor may pruning count, or the idle days of a holiday would
each make a backup, and push out those from the term.
"""

import sqlite3
from contextlib import closing
from itertools import zip_longest
from pathlib import Path

TABLES = "SELECT name FROM sqlite_master WHERE type = 'table' AND name GLOB 'game_*' ORDER BY name"
PASSING = {"game_tally", "game_invitation", "game_dailyjob"}
JOURNALS = {"game_turn", "game_roll"}  # whatever adds to them moves its run's turn number
# Enough to show any change in the two other tables that grow for ever.
SUMMARIES = {
    "game_player": "SELECT id, turn, name, played_at FROM game_player ORDER BY id",
    "game_answer": 'SELECT COUNT(*), SUM(id), SUM(id * "right") FROM game_answer',
}


def has_changed(database: Path, backup: Path) -> bool:
    """Also true if either cannot be read: making a new backup then mends that, or finds the cause."""
    try:
        with closing(sqlite3.connect(database, timeout=20)) as now, closing(sqlite3.connect(backup)) as then:
            tables = [name for (name,) in now.execute(TABLES) if name not in PASSING | JOURNALS]
            queries = [SUMMARIES.get(name, f'SELECT * FROM "{name}" ORDER BY rowid') for name in tables]
            return any(
                new != old for each in queries for new, old in zip_longest(now.execute(each), then.execute(each))
            )
    except sqlite3.Error:
        return True
