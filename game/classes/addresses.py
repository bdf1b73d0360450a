"""The address that pupils are given, on a laptop that may have several. Nothing here sends a packet."""

import re
import socket
from ipaddress import ip_address, ip_network
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

import psutil
from django.conf import settings

VIRTUAL_NAME = re.compile(
    r"^(br-|bridge|veth|virbr|lx[cd]br|u?tun|tap|wg|ppp|ipsec|zt)|docker|vmnet|vmware|vbox|virtual|vpn|wireguard"
    r"|tailscale|zerotier|hamachi|bluetooth|\*",  # Windows puts a star in the names of its hotspots
    re.IGNORECASE,
)
WIRELESS_NAME = re.compile(r"^(wi-?fi|wl|en0$)", re.IGNORECASE)
# Windows calls most virtual cards "Ethernet 2", so their makers' hardware addresses and usual ranges count too.
VIRTUAL_CARDS = (
    "0a:00:27",  # VirtualBox
    "00:50:56:c0",  # VMware
    "00:15:5d",  # Hyper-V and WSL
    "00:05:9a",  # Cisco's VPN
    "02:50:41",  # GlobalProtect
    "00:09:0f",  # FortiClient
    "00:ff:",  # OpenVPN
)
VIRTUAL_RANGES = [ip_network(each) for each in ("192.168.56.0/24", "192.168.137.0/24", "100.64.0.0/10")]
LOCAL_ENDINGS = (".local", ".lan", ".internal", ".intranet", ".home", ".home.arpa", ".corp", ".localdomain")


class Address(NamedTuple):
    host: str
    network: str  # the system's name for the connection


def lan_addresses() -> list[Address]:
    """IPv4 addresses that others might reach, the likeliest first."""
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    ranked = []
    for name, entries in psutil.net_if_addrs().items():
        card = next((each.address for each in entries if each.family == psutil.AF_LINK), "")
        for entry in entries:
            if name in up and entry.family == socket.AF_INET and not ip_address(entry.address).is_loopback:
                address = Address(entry.address, name)
                ranked.append((_doubts(address, card, entry.netmask), address))
    return [address for _, address in sorted(ranked)]


def _doubts(address: Address, card: str, netmask: str | None) -> tuple[bool, ...]:
    """Signs that this is not the classroom's network, the strongest first."""
    host = ip_address(address.host)
    return (
        host.is_link_local,
        not card or netmask == "255.255.255.255" or bool(VIRTUAL_NAME.search(address.network)),
        card.lower().replace("-", ":").startswith(VIRTUAL_CARDS) or any(host in each for each in VIRTUAL_RANGES),
        address.host.endswith(".1"),  # the computer is that network's router, so it probably made the network up
        not WIRELESS_NAME.search(address.network),
    )


def on_offer() -> list[Address]:
    """Those that a site open to the network answers to now, with the teacher's choice first."""
    if settings.SITE_URL or not settings.LAN_EVERYWHERE:
        return []
    chosen = _choice_file().read_text() if _choice_file().exists() else ""
    found = [each for each in lan_addresses() if ip_address(each.host).is_private or each.host in settings.SITE_HOSTS]
    return sorted(found, key=lambda address: address.host != chosen)


def choose(host: str) -> None:
    _choice_file().write_text(host)


def lan_url() -> str:
    """Empty unless the site is open to the network."""
    offered = on_offer()
    return f"http://{offered[0].host}:{urlsplit(settings.LAN_URL).port}" if offered else settings.LAN_URL


def _choice_file() -> Path:
    # Not in the database: it is a fact about this computer, and no use in a backup.
    return settings.DATA_DIR / "lan-address"


def reach_of(address: str) -> str:
    """Who can open it, as far as its name tells: "computer", "network" or "anywhere"."""
    host = urlsplit(address).hostname or ""
    try:
        number = ip_address(host)
    except ValueError:
        if f".{host}".endswith(".localhost"):
            return "computer"
        return "network" if "." not in host or host.endswith(LOCAL_ENDINGS) else "anywhere"
    return "computer" if number.is_loopback else "anywhere" if number.is_global else "network"
