"""Checks and reserves a port before granian binds it, since granian would silently share a busy one."""

import errno
import os
import socket
from ipaddress import ip_address

from game.errors import SetupError


def claim(host: str, port: int) -> socket.socket:
    """Keeps every other `serve` on this machine off the port until the socket is closed, even while nothing listens.

    The claim is the UDP port of the same number, which is never read. Unlike a lock file, it is the same for every
    user and data folder.
    """
    held = _bound(host, port, socket.SOCK_DGRAM)
    try:
        check_free(host, port)
    except SetupError:
        held.close()
        raise
    return held


def check_free(host: str, port: int) -> None:
    _bound(host, port, socket.SOCK_STREAM).close()


def _bound(host: str, port: int, kind: socket.SocketKind) -> socket.socket:
    made = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET, kind)
    if kind == socket.SOCK_STREAM and os.name != "nt":  # allows a quick restart. On Windows it allows busy ports too
        made.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        made.bind((host, port))
    except OSError as error:
        made.close()
        if error.errno == errno.EADDRINUSE:
            raise SetupError(f"Port {port} is already in use. Stop the other program, or choose another.") from error
        raise SetupError(f"Cannot listen on {host} port {port}: {error.strerror}.") from error
    return made


def address_to_bind(host: str) -> str:
    """granian takes only numeric addresses."""
    try:
        return str(ip_address("127.0.0.1" if host == "localhost" else host.strip("[]")))
    except ValueError as error:
        raise SetupError(f"--host takes an IP address, such as 127.0.0.1, not {host!r}.") from error
