"""Telling one network from another. The system's tables are made up: see tests/processes/test_switching.py."""

from ipaddress import IPv4Interface
from types import SimpleNamespace

import pytest

from game.web import addresses
from rpgsite import roaming, routers

SCHOOL, CAFE, HOST = "a4:2b:b0:01:02:03", "5c:e9:31:0a:0b:0c", "192.168.1.20"
TABLES = {
    "darwin": {
        "netstat": "Destination Gateway Flags Netif\ndefault  192.168.1.1  UGScg  en0\ndefault  fe80::%utun0  UGcIg",
        "arp": f"? (192.168.1.7) at (incomplete) on en0\n? (192.168.1.1) at {SCHOOL} on en0 ifscope [ethernet]",
    },
    "win32": {
        "netstat": f"Aktive Routen:\n  0.0.0.0  0.0.0.0  192.168.1.1  {HOST}  35\n  127.0.0.0  255.0.0.0",
        "arp": f"Schnittstelle: {HOST} --- 0x7\n  192.168.1.1  {SCHOOL.replace(':', '-')}  dynamisch",
    },
}


@pytest.mark.parametrize("system", TABLES)
def test_the_router_is_read_from_other_systems_tables(system, monkeypatch):
    monkeypatch.setattr(routers, "sys", SimpleNamespace(platform=system))
    monkeypatch.setattr(routers, "_output_of", lambda program, *options: TABLES[system][program])
    own, without = routers.routers_of([IPv4Interface(f"{HOST}/24"), IPv4Interface("10.0.0.5/24")])
    assert (own.replace("-", ":"), without) == (SCHOOL, routers.NONE)


@pytest.fixture
def is_open_with(monkeypatch):
    """Whether a site that was opened at the first router is open after each of the later ones. None is no network."""
    clock = SimpleNamespace(now=0.0)
    monkeypatch.setattr(roaming, "time", SimpleNamespace(time=lambda: clock.now))

    def follow(first, *later):
        laptop, found = roaming.Roaming(), []
        for router in (first, *later):
            if router == "sleep":
                clock.now += 3600
                continue
            here = [addresses.Address(HOST, "Wi-Fi", "255.255.255.0")] if router else []
            monkeypatch.setattr(addresses, "lan_addresses", lambda here=here: here)
            monkeypatch.setattr(routers, "routers_of", lambda each, router=router: [router] * len(each))
            laptop.look()
            if not found:
                laptop.open()
            found.append(bool(laptop.open_hosts()))
        return found

    return follow


@pytest.mark.parametrize(
    ("heard", "expected"),
    [
        ([SCHOOL, CAFE, SCHOOL], [True, False, True]),
        ([SCHOOL, routers.UNKNOWN, SCHOOL], [True, True, True]),
        ([SCHOOL, None, routers.UNKNOWN, SCHOOL], [True, False, False, True]),
        ([SCHOOL, "sleep", routers.UNKNOWN], [True, False]),
        ([routers.UNKNOWN, SCHOOL, None, SCHOOL, CAFE], [True, True, False, True, False]),
        ([routers.UNKNOWN, routers.UNKNOWN, None, routers.UNKNOWN], [True, True, False, False]),
        ([routers.UNKNOWN, "sleep", CAFE], [True, False]),
        ([routers.NONE, CAFE, routers.NONE], [True, False, True]),
    ],
)
def test_a_network_is_known_by_its_router(is_open_with, heard, expected):
    assert is_open_with(*heard) == expected
