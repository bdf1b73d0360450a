import os
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand
from django.db import connection, connections
from django.urls import reverse

from game.accounts import invitations
from game.classes import addresses
from game.management.arguments import whole_number
from game.upkeep import backups, places, sharing
from game.upkeep.prepare import prepare_site
from rpgsite import network, server
from rpgsite.timetable import Timetable


class Command(BaseCommand):
    help = "Prepare the database and serve the game."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=whole_number(1, 65535), default=8000)
        parser.add_argument("--host", help="the address to listen on (default: 127.0.0.1)")
        parser.add_argument("--lan", action="store_true", help="let other devices on this network play")
        parser.add_argument("--workers", type=whole_number(1, 64), help="default: one for each core, up to 8")

    def handle(self, *, port: int, host: str | None, lan: bool, workers: int | None, **options: Any) -> None:
        host = network.address_to_bind(host or ("0.0.0.0" if lan else "127.0.0.1"))
        with network.claim_port(host, port, settings.DATA_DIR):
            prepare_site()
            for warning in sharing.join_the_other_servers():
                self.stderr.write(warning)
            call_command("clearsessions")
            self.stdout.write("\n".join(_open(host, port, lan)))
            self.stdout.flush()
            connections.close_all()  # a connection must not be shared with the workers
            with suppress(KeyboardInterrupt), Timetable() as timetable:
                server.serve("rpgsite.front:application", host, port, workers, while_idle=timetable.follow)
            backups.settle()


def _open(host: str, port: int, lan: bool) -> Iterator[str]:
    """Let the site answer to its addresses, and say what they are."""
    everywhere = host in ("0.0.0.0", "::")
    own_host = "127.0.0.1" if everywhere else f"[{host}]" if ":" in host else host
    own_url = settings.SITE_URL or f"http://{own_host}:{port}"
    _accept_hosts([own_host])
    yield f"Chalk & Dagger is at {own_url}/"
    yield f"Its data is in {settings.DATA_DIR}"
    if connection.vendor == "sqlite" and (warning := places.warning_about(backups.database_path().resolve().parent)):
        yield f"Warning: {warning}"
    if lan:
        _open_to_lan(f"http://{own_host}:{port}", everywhere)
        yield from _directions(port, own_url)
    if token := invitations.fresh_owner_token():
        yield "\nThe site has no owner yet. This link makes one, and works once:"
        yield f"  {own_url}{reverse('invitation', args=[token])}"
    yield "\nPress Ctrl-C to stop."


def _directions(port: int, own_url: str) -> Iterator[str]:
    url, others = addresses.lan_url(), addresses.on_offer()[1:]
    yield f"\nPupils go to {url}/join/"
    for other in others:
        yield f"  or, on {other.network}, http://{other.host}:{port}/join/"
    if others:
        yield "  If pupils cannot open the first, pick another on the class page."
    if "//127." in url:
        yield "  No network was found, so only this computer can reach it until you connect."
    yield f"The network is not encrypted, so teachers should log in on this computer, at {own_url}/"


# Forked workers inherit the settings. Spawned ones, on macOS and Windows, read the environment afresh.


def _accept_hosts(hosts: list[str]) -> None:
    settings.SITE_HOSTS = settings.ALLOWED_HOSTS = [*settings.SITE_HOSTS, *hosts]
    os.environ["RPGSITE_HOSTS"] = ",".join(settings.SITE_HOSTS)


def _open_to_lan(own_url: str, everywhere: bool) -> None:
    found = addresses.lan_addresses() if everywhere else []
    _accept_hosts([*(address.host for address in found), *network.machine_names()])
    settings.ALLOWED_HOSTS = ["*"]
    settings.LAN_URL, settings.LAN_EVERYWHERE = own_url, everywhere
    os.environ.update(RPGSITE_LAN_URL=own_url, RPGSITE_LAN_EVERYWHERE=str(int(everywhere)))
