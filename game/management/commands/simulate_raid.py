import json
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand
from tqdm import tqdm

from game.balance import raids
from game.balance.bots import USUAL_ACCURACY
from game.management.numbers import whole_number
from game.roles import ROLES
from game.rules.raid.bosses import BOSSES, LENGTHS

ROW = "{boss:12}{won:>6.0%}{health_left:>13.0%}{mean_answers:>9.1f}"
HEADINGS = "boss           won  health left  answers"


class Command(BaseCommand):
    help = "Fight each raid boss with classes of bots, in memory, and report how they fare."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--size", type=whole_number(1, 300), default=15, help="pupils in the class")
        parser.add_argument("--accuracy", type=whole_number(0, 100), default=USUAL_ACCURACY, metavar="PERCENT")
        parser.add_argument("--length", choices=LENGTHS, default="medium")
        parser.add_argument("--policy", choices=raids.POLICIES, default="heed")
        parser.add_argument("--role", type=str.lower, choices=ROLES, help="everybody's; default: each picks at random")
        parser.add_argument("--script", choices=raids.SCRIPTS, help="one pupil is a script, with such answers")
        parser.add_argument("--missing", choices=raids.MISSING, help="a third of the class is")
        parser.add_argument("--raids", type=whole_number(1, 100_000), default=200, help="for each boss")
        parser.add_argument("--seed", default="1")
        parser.add_argument("--json", action="store_true")

    def handle(self, *, seed: str, **options: Any) -> None:
        plan, rows = raids.Plan(*(options[name] for name in raids.Plan._fields)), []
        for boss in tqdm(BOSSES, unit="boss", delay=1, leave=False, disable=None):
            outcomes = [raids.play_raid(boss, plan, f"{seed}/{boss}/{number}") for number in range(options["raids"])]
            rows.append(raids.summarise(boss, outcomes))
        table = [HEADINGS + "".join(f"{move:>8}" for move in rows[0]["moves"])]
        table += [ROW.format_map(row) + "".join(f"{share:>8.0%}" for share in row["moves"].values()) for row in rows]
        self.stdout.write(json.dumps(rows, indent=2) if options["json"] else "\n".join(table))
