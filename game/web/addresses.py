"""The address that pupils are given, on a laptop that may have several. Nothing here sends a packet."""

import re
import socket
from contextlib import suppress
from ipaddress import ip_address, ip_network
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

import psutil
from django.conf import settings
from django.http import HttpRequest

from game.web.reach import Reach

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
ONE_ADDRESS = "255.255.255.255"
LOCAL_NETWORKS = [ip_network(n) for n in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12", "169.254.0.0/16")]
LOCAL_ENDINGS = (".local", ".lan", ".internal", ".intranet", ".home", ".home.arpa", ".corp", ".localdomain")


class Address(NamedTuple):
    host: str
    network: str  # the system's name for the connection
    netmask: str = ONE_ADDRESS
    is_virtual: bool = False  # it looks like a VPN's or a virtual machine's


def machine_names() -> list[str]:
    name = socket.gethostname().lower()
    return [name, name.split(".")[0] + ".local"]


def is_local_network_address(host: str) -> bool:
    with suppress(ValueError):
        return any(ip_address(host) in network for network in LOCAL_NETWORKS)
    return False


def own_address_for(peer: str) -> str:
    """This computer's address on the network that leads to `peer`. Connecting a UDP socket only picks a route."""
    with suppress(OSError), socket.socket(type=socket.SOCK_DGRAM) as probe:
        probe.connect((peer, 9))
        return str(probe.getsockname()[0])
    return ""


def lan_addresses() -> list[Address]:
    """IPv4 addresses that others might reach, the likeliest first."""
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    ranked = []
    for name, entries in psutil.net_if_addrs().items():
        card = next((each.address for each in entries if each.family == psutil.AF_LINK), "")
        for entry in entries:
            if name in up and entry.family == socket.AF_INET and not ip_address(entry.address).is_loopback:
                address = Address(entry.address, name, entry.netmask or ONE_ADDRESS)
                address = address._replace(is_virtual=_is_virtual(address, card))
                ranked.append((_doubts(address), address))
    return [address for _, address in sorted(ranked)]


def _is_virtual(address: Address, card: str) -> bool:
    return (
        not card
        or address.netmask == ONE_ADDRESS
        or bool(VIRTUAL_NAME.search(address.network))
        or card.lower().replace("-", ":").startswith(VIRTUAL_CARDS)
        or any(ip_address(address.host) in each for each in VIRTUAL_RANGES)
    )


def _doubts(address: Address) -> tuple[bool, ...]:
    """Signs that this is not the classroom's network, the strongest first."""
    return (
        ip_address(address.host).is_link_local,
        address.is_virtual,
        address.host.endswith(".1"),  # the computer is that network's router, so it probably made the network up
        not WIRELESS_NAME.search(address.network),
    )


def on_offer(reach: Reach) -> list[Address]:
    """The LAN addresses at which the site answers now, with the teacher's choice first."""
    if settings.SITE_URL or not (reach.lan and reach.is_everywhere):
        return []
    chosen = _choice_file().read_text() if _choice_file().exists() else ""
    found = [each for each in lan_addresses() if each.host in reach.only_at or not reach.only_at]
    return sorted(found, key=lambda address: address.host != chosen)


def choose(host: str) -> None:
    _choice_file().write_text(host)


def lan_url(reach: Reach) -> str:
    """Empty unless the site is open to the network."""
    if offered := on_offer(reach):
        return f"http://{offered[0].host}:{reach.port}"
    return reach.own_url if reach.lan else ""


def site_address(request: HttpRequest) -> str:
    """The address to give pupils. The teacher may be at 127.0.0.1, or behind a certificate that browsers warn of."""
    reach, in_use = settings.REACH, request.build_absolute_uri("/").rstrip("/")
    return settings.SITE_URL or lan_url(reach) or (_at(in_use, "http", reach.port) if reach.is_https else in_use)


def for_staff(url: str, reach: Reach) -> str:
    """The same address over the site's own HTTPS, if it has any."""
    return _at(url, "https", reach.https_port) if reach.https_port else url


def _at(url: str, scheme: str, port: int) -> str:
    parts = urlsplit(url)
    host = parts.netloc.rpartition(":")[0] if parts.port else parts.netloc
    return parts._replace(scheme=scheme, netloc=f"{host}:{port}").geturl()


def _choice_file() -> Path:
    # Not in the database: it is a fact about this computer, and no use in a backup.
    return settings.DATA_DIR / "lan-address"


def scope_of_url(address: str) -> str:
    """Who can open a URL, judging by its host: "computer", "network" or "anywhere"."""
    host = urlsplit(address).hostname or ""
    try:
        number = ip_address(host)
    except ValueError:
        if f".{host}".endswith(".localhost"):
            return "computer"
        return "network" if "." not in host or host.endswith(LOCAL_ENDINGS) else "anywhere"
    return "computer" if number.is_loopback else "anywhere" if number.is_global else "network"
