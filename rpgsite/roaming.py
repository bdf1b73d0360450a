"""Follows a laptop from network to network, and knows on which of them the site may be open."""

import time
from collections.abc import Container
from ipaddress import IPv4Interface

from game.web import addresses
from game.web.addresses import Address
from rpgsite import routers

ASLEEP_AFTER = 30  # seconds. A longer gap between checks means that the laptop slept, and may have moved


class Roaming:
    def __init__(self) -> None:
        self.opened: set[str] = set()  # keys (subnet and router) of the opened networks
        # The key of each current connection, or None if its router is not known yet.
        self._keys: dict[Address, str | None] = {}
        self._opened_unknown: set[Address] = set()  # opened without a key, so only until they disconnect
        self._looked_at = time.time()

    def look(self) -> None:
        if abs(time.time() - self._looked_at) > ASLEEP_AFTER:
            self._keys, self._opened_unknown = {}, set()
        self._looked_at = time.time()
        found = addresses.lan_addresses()
        interfaces = [IPv4Interface(f"{each.host}/{each.netmask}") for each in found]
        keys = {}
        for address, interface, router in zip(found, interfaces, routers.routers_of(interfaces), strict=True):
            if router == routers.UNKNOWN:  # the system forgets a router that has been quiet
                keys[address] = self._keys.get(address)
            else:
                keys[address] = f"{interface.network} {address.network if router == routers.NONE else router}"
        self._keys = keys
        self.open({address.host for address in self._opened_unknown if address in keys})
        self._opened_unknown = {address for address in self._opened_unknown if keys.get(address, "") is None}

    def open(self, hosts: Container[str] | None = None) -> None:
        """Opens the site on the networks where this computer has one of `hosts`, or by default on all of them."""
        for address, key in self._keys.items():
            if hosts is None or address.host in hosts:
                if key:
                    self.opened.add(key)
                else:
                    self._opened_unknown.add(address)

    def close(self) -> None:
        self.opened, self._opened_unknown = set(), set()

    def open_hosts(self) -> tuple[str, ...]:
        """This computer's address on each network where the site may be open now."""
        is_open = (each for each, key in self._keys.items() if key in self.opened or each in self._opened_unknown)
        return tuple(address.host for address in is_open)
