import os
from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.base import BaseCommand
from django.db import connections
from django.urls import reverse

from game.accounts import invitations
from game.management.arguments import whole_number
from game.upkeep import backups
from game.upkeep.prepare import prepare_site
from rpgsite import lanes, network, server


class Command(BaseCommand):
    help = "Prepare the database and serve the game."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=whole_number(1, 65535), default=8000)
        parser.add_argument("--host", help="the address to listen on (default: 127.0.0.1)")
        parser.add_argument("--lan", action="store_true", help="let other devices on this network play")
        parser.add_argument("--workers", type=whole_number(1, 64), help="default: one for each core, up to 8")

    def handle(self, *, port: int, host: str | None, lan: bool, workers: int | None, **options: Any) -> None:
        host = network.address_to_bind(host or ("0.0.0.0" if lan else "127.0.0.1"))
        network.check_port_is_free(host, port)
        prepare_site()
        call_command("clearsessions")
        everywhere = host in ("0.0.0.0", "::")
        own_host = "127.0.0.1" if everywhere else f"[{host}]" if ":" in host else host
        addresses = (network.lan_addresses() if everywhere else []) or [own_host]
        _accept_hosts([own_host, *(addresses + network.machine_names() if lan else [])])
        own_url = settings.SITE_URL or f"http://{own_host}:{port}"
        lines = [f"Chalk & Dagger is at {own_url}/", f"Its data is in {settings.DATA_DIR}"]
        if lan:
            lines += _open_to_lan([f"http://{address}:{port}" for address in addresses], own_url)
        if token := invitations.fresh_owner_token():
            link = own_url + reverse("invitation", args=[token])
            lines += ["", "The site has no owner yet. This link makes one, and works once:", f"  {link}"]
        self.stdout.write("\n".join([*lines, "", "Press Ctrl-C to stop."]))
        self.stdout.flush()
        connections.close_all()  # a connection must not be shared with the workers
        with suppress(KeyboardInterrupt):
            server.serve("rpgsite.wsgi:served", host, port, workers, lanes.WAITING_THREADS)
        backups.settle()


# Forked workers inherit the settings. Spawned ones, on macOS and Windows, read the environment afresh.


def _accept_hosts(hosts: list[str]) -> None:
    settings.SITE_HOSTS = settings.ALLOWED_HOSTS = [*settings.SITE_HOSTS, *hosts]
    os.environ["RPGSITE_HOSTS"] = ",".join(settings.SITE_HOSTS)


def _open_to_lan(urls: list[str], own_url: str) -> list[str]:
    settings.LAN_URL = os.environ["RPGSITE_LAN_URL"] = urls[0]
    settings.ALLOWED_HOSTS = ["*"]
    no_network = "//127." in urls[0]
    return [
        "",
        f"Pupils go to {urls[0]}/join/",
        *(f"  or, on another of this computer's networks, {url}/join/" for url in urls[1:]),
        *["  No network was found, so only this computer can reach it. Connect, and start again."] * no_network,
        f"The network is not encrypted, so teachers should log in on this computer, at {own_url}/",
    ]
