import json
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from game.balance.bots import POLICIES, USUAL_ACCURACY
from game.balance.route_choice import KINDS
from game.balance.simulator import play_one, summarise
from game.management.arguments import add_world_argument, whole_number, world_called
from game.roles import ROLES
from game.rules.perks import PERKS
from game.turns.catalogues import catalogue_of

# The area that each value of --policy or --only needs the world to have.
NEEDS = {
    **{area: area for area in ("road", "dungeon", "wilds")},
    **dict.fromkeys(("fight", "run"), "road"),
    **dict.fromkeys(("attack", "sneak", "steal", "stall", "dawdle"), "dungeon"),
    "throw": "wilds",
}
ROW = "{role:8}{policy:9}{runs:>6}{mean_score:>12.1f} ±{score_error:>4.1f}{mean_steps:>12.1f}{mean_turns:>12.1f}"
ROW += "{mean_floor:>12.1f}{early_deaths:>14.1%}"
HEADINGS = "role    policy     runs  mean score        mean steps  mean turns  mean floor  early deaths"


class Command(BaseCommand):
    help = "Play a world's real rules with bots, in memory, and report how they score."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_world_argument(parser)
        parser.add_argument("--role", type=str.lower, choices=ROLES, help="default: each in turn")
        parser.add_argument("--policy", choices=POLICIES, default="careful")
        parser.add_argument("--only", choices=["road", "dungeon", "wilds", "attack"], default="")
        parser.add_argument("--runs", type=whole_number(1, 1_000_000), default=200, help="for each role")
        parser.add_argument(
            "--accuracy",
            type=whole_number(0, 100),
            default=USUAL_ACCURACY,
            metavar="PERCENT",
            help="the share of questions that bots answer rightly",
        )
        parser.add_argument(
            "--prefer",
            choices=[*KINDS, *PERKS],
            default="",
            metavar="NAME",
            help="a kind of signpost, or a perk, to take whenever it is offered: %(choices)s",
        )
        parser.add_argument("--seed", default="1")
        parser.add_argument("--json", action="store_true")

    def handle(self, *, policy: str, only: str, runs: int, seed: str, accuracy: int, **options: Any) -> None:
        world = world_called(options["world"])
        for name in (policy, only):
            if name in NEEDS and NEEDS[name] not in world.areas:
                raise CommandError(f"{name!r} needs the {NEEDS[name]}, which {world.slug} has switched off.")
        if policy in ("fight", "run") and only not in ("", "road"):
            raise CommandError(f"The policy {policy!r} never leaves the road.")
        prefer = options["prefer"]
        if prefer and not (world.offers_perks if prefer in PERKS else world.crossroads):
            raise CommandError(f"{world.slug} never offers {prefer!r}.")
        if policy in ("fight", "run") and world.crossroads:
            raise CommandError(f"The policy {policy!r} never leaves the road, and {world.slug} goes by crossroads.")
        catalogue = catalogue_of(world)
        roles = [options["role"]] if options["role"] else list(ROLES)
        rows = []
        with tqdm(total=runs * len(roles), unit="run", delay=1, leave=False, disable=None) as progress:
            for role in roles:
                results = []
                for number in range(runs):
                    results.append(play_one(catalogue, role, policy, f"{seed}/{role}/{number}", only, accuracy, prefer))
                    progress.update()
                rows.append(summarise(role, policy, results))
        heading, cell = ("  mean questions", "{mean_questions:>16.1f}") if catalogue.bank.topics else ("", "")
        if world.chapters:
            heading, cell = heading + "    won", cell + "{won:>7.0%}"
        table = "\n".join([HEADINGS + heading, *((ROW + cell).format_map(row) for row in rows)])
        self.stdout.write(json.dumps(rows, indent=2) if options["json"] else table)
