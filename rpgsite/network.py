"""This machine's addresses and ports. Nothing here sends a packet."""

import errno
import os
import socket
from contextlib import suppress
from ipaddress import ip_address, ip_network

import psutil

from rpgsite.environment import SetupError

LOCAL_NETWORKS = [ip_network(n) for n in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12", "169.254.0.0/16")]
VIRTUAL_INTERFACES = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "utun", "tun", "bridge", "vmware")


def lan_addresses() -> list[str]:
    """IPv4 addresses that others might reach, the likeliest first."""
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = [
        (name.lower().startswith(VIRTUAL_INTERFACES), ip_address(entry.address).is_link_local, entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family == socket.AF_INET and not ip_address(entry.address).is_loopback
    ]
    return [address for *_, address in sorted(found)]


def machine_names() -> list[str]:
    name = socket.gethostname().lower()
    return [name, name.split(".")[0] + ".local"]


def is_local_network_address(host: str) -> bool:
    with suppress(ValueError):
        return any(ip_address(host) in network for network in LOCAL_NETWORKS)
    return False


def check_port_is_free(host: str, port: int) -> None:
    """granian would share a busy port without complaint, so try a plain bind first."""
    try:
        with socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET) as probe:
            if os.name != "nt":  # lets a restart through, where on Windows it would let anything through
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            probe.bind((host, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise SetupError(
                f"Port {port} is already in use. Stop the other program, or choose another with --port."
            ) from error
        raise SetupError(f"Cannot listen on {host} port {port}: {error.strerror}.") from error


def address_to_bind(host: str) -> str:
    """granian takes only numeric addresses."""
    try:
        return str(ip_address("127.0.0.1" if host == "localhost" else host.strip("[]")))
    except ValueError as error:
        raise SetupError(f"--host takes an IP address, such as 127.0.0.1, not {host!r}.") from error
