import sqlite3
from argparse import ArgumentParser
from collections import Counter
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import DatabaseError

from game.errors import SetupError
from game.management.numbers import whole_number
from game.media import sweeping
from game.upkeep import daily_backups, pruning
from game.upkeep.exclusive import one_server_at_a_time


class Command(BaseCommand):
    help = "Drop the turns and rolls of old runs. Scores, boards, badges and answers stay. It is safe during play."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--days",
            type=whole_number(0, settings.MOST_DAYS_TO_KEEP),
            required=True,
            metavar="N",
            help="prune the runs that ended at least N days ago",
        )
        parser.add_argument("--dry-run", action="store_true", help="say what would go, and drop nothing")
        parser.add_argument("--no-backup", action="store_true", help="do not bring the day's backup up to date first")

    def handle(self, *, days: int, dry_run: bool, no_backup: bool, **options: Any) -> None:
        if dry_run:
            self.stdout.write(f"Would drop {_in_words(pruning.would_prune(days))}.")
            return
        if not no_backup:
            _back_up()
        dropped: Counter[str] = Counter()
        try:
            for batch in pruning.prune(days):
                dropped += batch
        except (KeyboardInterrupt, DatabaseError) as error:
            cause = " ".join(str(error).split()) or "interrupted"
            raise CommandError(
                f"Stopped ({cause}) after dropping at least {_in_words(dropped)}. Run it again to finish."
            ) from error
        self.stdout.write(f"Dropped {_in_words(dropped)}.")
        if count := sweeping.delete_unused():
            self.stdout.write(f"Deleted pictures and sounds that nothing uses: {count:,}.")


def _back_up() -> None:
    """Pruning needs a backup first, because a wrong clock makes every run look old."""
    try:
        with one_server_at_a_time("daily"):
            daily_backups.make_if_due(at_once=True)
    except (SetupError, OSError, sqlite3.Error) as error:
        raise CommandError(
            f"Nothing was dropped, because no backup could be made first: {error}\nPut that right, or add --no-backup."
        ) from error


def _in_words(counts: Counter[str]) -> str:
    turns, rolls, runs = (
        f"{counts[things]:,} {things.removesuffix('s') if counts[things] == 1 else things}"
        for things in ("turns", "rolls", "runs")
    )
    return f"{turns} and {rolls} of {runs}"
