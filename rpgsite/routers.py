"""A network's router, from the system's own tables. Nothing here sends a packet.

Many networks use 192.168.1.x, so it takes the router's hardware (MAC) address to tell a school from a café.
"""

import re
import subprocess
import sys
from ipaddress import IPv4Address, IPv4Interface
from pathlib import Path

NONE, UNKNOWN = "none", "unknown"
IP_ADDRESS = re.compile(r"\b\d{1,3}(?:\.\d{1,3}){3}\b")
HARDWARE_ADDRESS = re.compile(r"\b[0-9a-f]{1,2}(?:[:-][0-9a-f]{1,2}){5}\b", re.IGNORECASE)


def routers_of(interfaces: list[IPv4Interface]) -> list[str]:
    """For each interface: its router's hardware address, NONE if it has no router, or UNKNOWN if not in the table."""
    try:
        gateways, neighbours = _gateways(), _neighbours()
    except (OSError, subprocess.SubprocessError):
        return [UNKNOWN] * len(interfaces)
    found = (min((at for at in gateways if at in own.network and at != own.ip), default=None) for own in interfaces)
    return [neighbours.get(str(gateway), UNKNOWN) if gateway else NONE for gateway in found]


def _gateways() -> list[IPv4Address]:
    if sys.platform == "linux":
        routes = [line.split() for line in Path("/proc/net/route").read_text().splitlines()[1:]]
        return [IPv4Address(int(route[2], 16).to_bytes(4, sys.byteorder)) for route in routes]
    # macOS calls a default route "default", and Windows "0.0.0.0".
    routes = [line.split() for line in _output_of("netstat", "-rn").splitlines()]
    defaults = [route for route in routes if route[:1] in (["default"], ["0.0.0.0"])]
    return [IPv4Address(word) for route in defaults for word in route if IP_ADDRESS.fullmatch(word)]


def _neighbours() -> dict[str, str]:
    if sys.platform == "linux":
        table = Path("/proc/net/arp").read_text()
    else:
        table = _output_of("arp", "-a" if sys.platform == "win32" else "-an")
    rows = ((IP_ADDRESS.search(line), HARDWARE_ADDRESS.search(line)) for line in table.splitlines())
    # Linux gives all zeros for a neighbour that has not answered.
    return {host[0]: card[0].lower() for host, card in rows if host and card and card[0].strip("0:-")}


def _output_of(*command: str) -> str:
    return subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=5, check=True).stdout
