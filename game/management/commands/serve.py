from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand
from django.db import connection, connections
from django.urls import reverse

from game.accounts import invitations
from game.management.arguments import whole_number
from game.upkeep import backups, places, sharing
from game.upkeep.prepare import prepare_site
from rpgsite import browser, network, server
from rpgsite.reach import Reach
from rpgsite.switching import Switch
from rpgsite.timetable import Timetable


class Command(BaseCommand):
    help = "Prepare the database and serve the game."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=whole_number(1, 65535), default=8000)
        parser.add_argument("--host", help="the address to listen on (default: 127.0.0.1, or as the owner has chosen)")
        parser.add_argument("--lan", action="store_true", help="let other devices on this network play")
        parser.add_argument("--open", action="store_true", help="open the site in a browser")
        parser.add_argument("--workers", type=whole_number(1, 64), help="default: one for each core, up to 8")

    def handle(self, *, port: int, host: str | None, lan: bool, workers: int | None, **options: Any) -> None:
        reach = Reach.of_flags(host, port, lan)
        with network.claim_port(reach.host, port, settings.DATA_DIR):
            prepare_site()
            for warning in sharing.join_the_other_servers():
                self.stderr.write(warning)
            call_command("clearsessions")
            switch, owner_link = Switch(reach), _owner_link(reach)
            self.stdout.write("\n".join(_greeting(switch, owner_link)))
            self.stdout.flush()
            open_browser = partial(browser.open_at, owner_link or f"{reach.own_url}/") if options["open"] else None
            connections.close_all()  # a connection must not be shared with the workers
            _serve(switch, workers, open_browser)
            backups.settle()


def _serve(switch: Switch, workers: int | None, when_ready: Callable[[], None] | None) -> None:
    with suppress(KeyboardInterrupt), Timetable() as timetable:

        def while_idle(move: server.Move) -> None:
            switch.follow(move)
            timetable.follow()

        host, port = switch.reach.host, switch.reach.port
        server.serve("rpgsite.front:application", host, port, workers, when_ready=when_ready, while_idle=while_idle)


def _owner_link(reach: Reach) -> str:
    token = invitations.fresh_owner_token()
    return reach.own_url + reverse("invitation", args=[token]) if token else ""


def _greeting(switch: Switch, owner_link: str) -> Iterator[str]:
    yield f"Chalk & Dagger is at {switch.reach.own_url}/"
    yield f"Its data is in {settings.DATA_DIR}"
    if connection.vendor == "sqlite" and (warning := places.warning_about(backups.database_path().resolve().parent)):
        yield f"Warning: {warning}"
    yield from switch.report()
    if owner_link:
        yield "\nThe site has no owner yet. This link makes one, and works once:"
        yield f"  {owner_link}"
    yield "\nPress Ctrl-C to stop."
