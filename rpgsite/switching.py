"""The side of the owner's network switch that `serve` plays: it does what the data folder asks."""

import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from django.urls import reverse

from game.classes import addresses, network_switch
from game.upkeep.errors import SetupError
from rpgsite import network
from rpgsite.reach import EVERY_NETWORK, Reach
from rpgsite.server import Move


class Switch:
    def __init__(self, reach: Reach) -> None:
        """Takes up what was remembered, before the server listens."""
        self.reach = reach
        reach.apply()
        self.works = not network_switch.obstacle()
        if self.works:
            network_switch.forget_last_change()
        if self._is_behind():
            self._change(partial(network.try_to_bind, port=reach.port))

    def follow(self, move: Move) -> None:
        def move_if_free(host: str) -> None:
            if host == EVERY_NETWORK:
                self._check_for_rivals()
            move(host)

        with suppress(OSError):  # neither a full disk nor a lost terminal may stop the lesson
            if self._is_behind():
                self._change(move_if_free)
                print(*self.report(), sep="\n", flush=True)

    def report(self) -> Iterator[str]:
        page = self.reach.own_url + reverse("site")
        if self.works or self.reach.lan:
            yield ""
        if self.works:
            if failure := network_switch.last_failure():
                yield f"The site could not be {'closed' if self.reach.lan else 'opened'} to the network. {failure}"
            if self.reach.lan:
                yield f"The owner has opened the site to this network, and can close it at {page}"
            else:
                yield f"Only this computer can reach the site. The owner can open it to pupils at {page}"
        if self.reach.lan:
            yield from self.reach.directions()

    def _is_behind(self) -> bool:
        return self.works and network_switch.is_wanted_open() != self.reach.lan

    def _change(self, listen_on: Move) -> None:
        wanted = self.reach.switched()
        with network_switch.changing():
            try:
                wanted.apply()
                listen_on(wanted.host)
                self.reach = wanted
            except SetupError as error:
                self.reach.apply()
                network_switch.give_up(self.reach.lan, str(error))

    def _check_for_rivals(self) -> None:
        """Linux refuses to try every address at once while one of them is ours, so there each is tried."""
        hosts = [each.host for each in addresses.lan_addresses()] if sys.platform == "linux" else [EVERY_NETWORK]
        for host in hosts:
            network.try_to_bind(host, self.reach.port)
