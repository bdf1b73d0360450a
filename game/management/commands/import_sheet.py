from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from game.balance.warnings import unmet_warnings
from game.editing.changes import Conflict
from game.management.arguments import add_sheet_arguments, world_called
from game.sheets.grid import MOST_BYTES, SheetError
from game.sheets.importing import Plan
from game.sheets.layouts import LAYOUTS
from game.turns.catalogues import read_catalogue


class Command(BaseCommand):
    help = "Add and change a world's items or creatures from an XLSX or CSV file: all of it, or none."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_sheet_arguments(parser)
        parser.add_argument("--dry-run", action="store_true", help="show what would change, and stop")
        parser.add_argument("--retire-rest", action="store_true", help="retire whatever the sheet leaves out")

    def handle(self, *, table: str, file: Path, dry_run: bool, retire_rest: bool, **options: Any) -> None:
        world = world_called(options["world"])
        try:
            with Path(file).open("rb") as opened:
                plan = Plan(world, LAYOUTS[table], opened.read(MOST_BYTES + 1), retire_rest)
            self.stderr.write(f"Read as {plan.table.source}.", style_func=str)
            if plan.table.unknown:
                self.stdout.write(f"Unknown columns, ignored: {', '.join(plan.table.unknown)}")
            if plan.problems:
                raise CommandError("\n".join(["Nothing was imported.", *map(str, plan.problems)]))
            if not dry_run:
                plan.apply(None, Path(file).name)
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from error
        except (SheetError, Conflict) as error:
            raise CommandError(str(error)) from error
        for outcome in plan.outcomes:
            if outcome.status != "unchanged":
                self.stdout.write(f"{outcome.status}: {outcome.name} ({', '.join(map(str, outcome.differences))})")
        for reversal in plan.reversals:
            self.stdout.write(f"Warning: row {reversal.row}, {reversal.name}: {reversal}")
        if plan.still_retired:
            self.stdout.write(f"Still retired, with no “retired” column to say no: {', '.join(plan.still_retired)}")
        if table == "creatures" and not dry_run:
            for warning in unmet_warnings(read_catalogue(world.pk)):
                self.stdout.write(f"Warning: {warning}")
        self.stdout.write(f"{'Would import' if dry_run else 'Imported'}: {plan.tally()}.")
        if not dry_run and world.seasons.open().contests().exists():
            self.stderr.write("A contest is open in this world, so its entrants may not all meet the same game.")
