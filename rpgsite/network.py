"""This machine's addresses and ports. Nothing here sends a packet."""

import errno
import os
import socket
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from ipaddress import ip_address, ip_network
from pathlib import Path

from game.upkeep.errors import SetupError
from game.upkeep.locks import Held, lock

LOCAL_NETWORKS = [ip_network(n) for n in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12", "169.254.0.0/16")]


def machine_names() -> list[str]:
    name = socket.gethostname().lower()
    return [name, name.split(".")[0] + ".local"]


def is_local_network_address(host: str) -> bool:
    with suppress(ValueError):
        return any(ip_address(host) in network for network in LOCAL_NETWORKS)
    return False


@contextmanager
def claim_port(host: str, port: int, folder: Path) -> Iterator[None]:
    """granian would share a busy port without complaint. The lock is for a rival that is not listening yet."""
    with ExitStack() as claim:
        try:
            claim.enter_context(lock(folder / f"serving-{host.replace(':', '.')}-{port}.lock", wait=False))
        except Held:
            raise _in_use(port) from None
        try_to_bind(host, port)
        yield


def _in_use(port: int) -> SetupError:
    return SetupError(f"Port {port} is already in use. Stop the other program, or choose another with --port.")


def try_to_bind(host: str, port: int) -> None:
    try:
        with socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET) as probe:
            if os.name != "nt":  # lets a restart through, where on Windows it would let anything through
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            probe.bind((host, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise _in_use(port) from error
        raise SetupError(f"Cannot listen on {host} port {port}: {error.strerror}.") from error


def address_to_bind(host: str) -> str:
    """granian takes only numeric addresses."""
    try:
        return str(ip_address("127.0.0.1" if host == "localhost" else host.strip("[]")))
    except ValueError as error:
        raise SetupError(f"--host takes an IP address, such as 127.0.0.1, not {host!r}.") from error
