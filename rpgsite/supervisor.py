"""Decides where the site listens, and restarts its web servers when the owner's switch or the network changes."""

import socket
import time
from contextlib import ExitStack, suppress
from ipaddress import ip_address
from typing import Self

from django.conf import settings

from game.errors import SetupError
from game.upkeep import network_switch
from game.web import addresses
from game.web.reach import EVERY_NETWORK, THIS_COMPUTER, Reach
from rpgsite import ports
from rpgsite.listeners import Listeners
from rpgsite.roaming import Roaming

LOOK_EVERY = 1  # seconds
TIME_TO_ANSWER = 1  # seconds before a restart, so that the owner's browser can load the waiting page
HTTPS_ABOVE = 443  # so 8000 goes with 8443
HTTPS_TRIES = 20


def reach_of_flags(host: str | None, port: int, lan: bool) -> Reach:
    address = ports.address_to_bind(host or (EVERY_NETWORK if lan else THIS_COMPUTER))
    return Reach("--host" if host else "--lan" if lan else "switch", address, port, lan)


class Supervisor:
    def __init__(self, flags: Reach, https_port: int | None, workers: int) -> None:
        self.flags, self._https_port = flags, https_port
        self.reach = flags
        self.has_switch = not network_switch.obstacle(flags)
        # Only a laptop tracks its networks. A fixed server must not close because its router was replaced.
        is_laptop = flags.chosen_by != "--host" and not network_switch.is_school_server()
        self._roaming = Roaming() if is_laptop else None
        self._listeners = Listeners(workers)
        self._https_claim = ExitStack()
        self._tried: tuple[str, ...] = ()  # the addresses that we last tried to open, even if that failed
        self._next_look = 0.0
        self._awaits_a_network = flags.lan  # --lan opens the first networks that the computer is found on

    def __enter__(self) -> Self:
        """Works out the reach from the remembered networks, before any server starts."""
        if self._roaming:
            network_switch.forget_last_change()
        self._tried = self._open_hosts()
        try:
            self._prepare(self._tried)
        except SetupError as error:
            if not self.has_switch:
                raise
            self._stay_closed(error)
        return self

    def __exit__(self, *error: object) -> None:
        with self._https_claim:
            self._listeners.stop()

    def start(self) -> None:
        self._listeners.start(self.reach)

    def follow(self) -> bool:
        """Call this often, to act on any change. Returns whether it restarted the web servers."""
        self._listeners.check()
        request = network_switch.request() if self.has_switch else None
        if not self._roaming or (request is None and time.monotonic() < self._next_look):
            return False
        self._next_look = time.monotonic() + LOOK_EVERY
        hosts = self._open_hosts(request)
        is_change = hosts != (self._tried if request is None else self.reach.only_at)
        self._tried = hosts
        if is_change:
            time.sleep(0 if request is None else TIME_TO_ANSWER)
            self._restart(hosts)
        if request is not None:
            network_switch.finish(request)
        return is_change

    def _open_hosts(self, request: list[str] | None = None) -> tuple[str, ...]:
        if not (roaming := self._roaming):
            return ()
        if self.has_switch:
            roaming.opened = network_switch.remembered()
        roaming.look()
        if request == []:
            roaming.close()
        elif request:
            roaming.open(request)
        elif self._awaits_a_network:
            roaming.open()
            self._awaits_a_network = not roaming.open_hosts()
        if self.has_switch:
            network_switch.remember(roaming.opened)
        return roaming.open_hosts()

    def _restart(self, hosts: tuple[str, ...]) -> None:
        self._listeners.stop()
        network_switch.note_failure("")
        try:
            self._prepare(hosts)
            self.start()
        except SetupError as error:
            self._stay_closed(error)
            self.start()

    def _stay_closed(self, cause: SetupError) -> None:
        network_switch.note_failure(str(cause))
        self._prepare(())

    def _prepare(self, hosts: tuple[str, ...]) -> None:
        """Sets `self.reach`, after checking its ports and making a certificate if it needs one."""
        reach = self.flags
        if self._roaming:
            reach = reach._replace(host=EVERY_NETWORK if hosts else THIS_COMPUTER, lan=bool(hosts), only_at=hosts)
        ports.check_free(reach.host, reach.port)
        self._https_claim.close()
        if not (ip_address(reach.host).is_loopback or settings.TRUST_PROXY):
            from rpgsite import certificate  # imported late, since `cryptography` takes 10 MB

            claim = self._https_claim.enter_context(self._claim_https_port(reach))
            names = [*settings.SITE_HOSTS, reach.own_host, *addresses.machine_names(), *hosts]
            reach = reach._replace(https_port=claim.getsockname()[1], fingerprint=certificate.ensure(names))
        self.reach = reach

    def _claim_https_port(self, reach: Reach) -> socket.socket:
        if self._https_port:
            return ports.claim(reach.host, self._https_port)
        usual = min(reach.port + HTTPS_ABOVE, 65535 - HTTPS_TRIES)
        for port in range(usual, usual + HTTPS_TRIES):
            with suppress(SetupError):
                return ports.claim(reach.host, port)
        raise SetupError(f"Port {usual} is already in use. Choose another for HTTPS with --https-port.")
