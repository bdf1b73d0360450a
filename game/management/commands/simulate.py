import json
from argparse import ArgumentParser
from typing import Any, TypeVar

from django.core.management.base import BaseCommand, CommandError
from tqdm import tqdm

from game.balance.bots import POLICIES, USUAL_ACCURACY
from game.balance.route_choice import KINDS
from game.balance.simulator import Setup, play_one, summarise
from game.management.arguments import add_world_argument, world_called
from game.management.numbers import whole_number
from game.models import Entry
from game.roles import ROLES
from game.rules import tricks
from game.rules.catalogue import Catalogue
from game.rules.perks import PERKS
from game.rules.ranks import has_ranks
from game.rules.run import TOP_RANK
from game.text import fold
from game.turns.catalogues import catalogue_of

E = TypeVar("E", bound=Entry)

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
        parser.add_argument("--story", default="", metavar="NAME", help="all or part of its name. Default: the first")
        parser.add_argument("--rank", type=whole_number(0, TOP_RANK), default=0, help="the challenge rank")
        parser.add_argument("--companion", default="", metavar="NAME", help="default: any starter")
        parser.add_argument("--trick", choices=tricks.TRICKS, default=tricks.FIRST, help="the companion's")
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
        setup = _setup(catalogue, options)
        roles = [options["role"]] if options["role"] else list(ROLES)
        rows = []
        with tqdm(total=runs * len(roles), unit="run", delay=1, leave=False, disable=None) as progress:
            for role in roles:
                results = []
                for number in range(runs):
                    own_seed = f"{seed}/{role}/{number}"
                    results.append(play_one(catalogue, role, policy, own_seed, only, accuracy, prefer, setup))
                    progress.update()
                rows.append(summarise(role, policy, results))
        heading, cell = ("  mean questions", "{mean_questions:>16.1f}") if catalogue.bank.topics else ("", "")
        if world.chapters:
            heading, cell = heading + "    won", cell + "{won:>7.0%}"
        table = "\n".join([HEADINGS + heading, *((ROW + cell).format_map(row) for row in rows)])
        self.stdout.write(json.dumps(rows, indent=2) if options["json"] else table)


def _setup(catalogue: Catalogue, options: dict[str, Any]) -> Setup:
    world = catalogue.world
    if options["rank"] and not has_ranks(world):
        raise CommandError(f"{world.slug} has no challenge ranks.")
    if options["trick"] != tricks.FIRST and not tricks.has_tricks(world):
        raise CommandError(f"Companions do no tricks in {world.slug}.")
    story = _named("story", options["story"], catalogue.playable_stories)
    companion = _named("companion", options["companion"], [*catalogue.starters, *catalogue.living("wild")])
    return Setup(story.pk if story else None, options["rank"], options["trick"], companion)


def _named(kind: str, typed: str, entries: list[E]) -> E | None:
    if not typed:
        return None
    found = [each for each in entries if fold(typed) == fold(each.name)]
    found = found or [each for each in entries if fold(typed) in fold(each.name)]
    if len(found) != 1:
        raise CommandError(f"Name one {kind} of these: {', '.join(each.name for each in found or entries)}.")
    return found[0]
