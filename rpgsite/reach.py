"""Where `serve` listens, and so which addresses the site answers to and hands out."""

import os
from collections.abc import Iterator
from typing import NamedTuple

from django.conf import settings

from game.classes import addresses
from rpgsite import network

THIS_COMPUTER, EVERY_NETWORK = "127.0.0.1", "0.0.0.0"
GIVEN_HOSTS = tuple(settings.SITE_HOSTS)


class Reach(NamedTuple):
    host: str
    port: int
    lan: bool
    by_flags: bool

    @classmethod
    def of_flags(cls, host: str | None, port: int, lan: bool) -> "Reach":
        address = network.address_to_bind(host or (EVERY_NETWORK if lan else THIS_COMPUTER))
        return cls(address, port, lan, by_flags=lan or bool(host))

    def switched(self) -> "Reach":
        return self._replace(host=THIS_COMPUTER if self.lan else EVERY_NETWORK, lan=not self.lan)

    @property
    def is_everywhere(self) -> bool:
        return self.host in (EVERY_NETWORK, "::")

    @property
    def own_host(self) -> str:
        return THIS_COMPUTER if self.is_everywhere else f"[{self.host}]" if ":" in self.host else self.host

    @property
    def own_url(self) -> str:
        return settings.SITE_URL or f"http://{self.own_host}:{self.port}"

    def apply(self) -> None:
        """For workers yet to start. Forked ones inherit the settings; spawned ones read the environment afresh."""
        settings.LAN_URL = f"http://{self.own_host}:{self.port}" if self.lan else ""
        settings.LAN_EVERYWHERE = self.lan and self.is_everywhere
        settings.LISTENS_BY = "flags" if self.by_flags else "switch"
        settings.SITE_HOSTS = [*GIVEN_HOSTS, self.own_host]
        if settings.LAN_EVERYWHERE:
            settings.SITE_HOSTS += [address.host for address in addresses.lan_addresses()]
        if self.lan:
            settings.SITE_HOSTS += network.machine_names()
        settings.ALLOWED_HOSTS = ["*"] if self.lan else settings.SITE_HOSTS
        os.environ.update(
            RPGSITE_HOSTS=",".join(settings.SITE_HOSTS),
            RPGSITE_LAN_URL=settings.LAN_URL,
            RPGSITE_LAN_EVERYWHERE=str(int(settings.LAN_EVERYWHERE)),
            RPGSITE_LISTENS_BY=settings.LISTENS_BY,
        )

    def directions(self) -> Iterator[str]:
        """For pupils on the network, once this has been applied."""
        url, others = addresses.lan_url(), addresses.on_offer()[1:]
        yield f"Pupils go to {url}/join/"
        for other in others:
            yield f"  or, on {other.network}, http://{other.host}:{self.port}/join/"
        if others:
            yield "  If pupils cannot open the first, pick another on the class page."
        if "//127." in url:
            yield "  No network was found, so only this computer can reach it until you connect."
        yield f"The network is not encrypted, so teachers should log in on this computer, at {self.own_url}/"
