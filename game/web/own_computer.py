"""Whether a request comes from a browser on the server's own computer, which is trusted a little more."""

import os
import sys
from functools import lru_cache
from pathlib import Path
from time import monotonic

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port, validate_host

OWN_ADDRESSES = {"127.0.0.1", "::1", "::ffff:127.0.0.1"}
OWN_NAMES = [".localhost", "127.0.0.1", "[::1]"]
PROXY_HEADERS = ("HTTP_X_FORWARDED_", "HTTP_FORWARDED", "HTTP_X_REAL_IP", "HTTP_VIA")


def is_on_this_machine(request: HttpRequest) -> bool:
    """A proxy on this computer connects from the loopback address too, and its request may show no sign of it.

    So the settings must name no proxy or public address, and on Linux the connection must not be another user's.
    The signs are still looked for, since they can only turn a yes into a no.
    """
    return (
        request.META.get("REMOTE_ADDR") in OWN_ADDRESSES
        and not settings.TRUST_PROXY
        and (not settings.SITE_URL or _is_own_name(settings.SITE_URL.partition("//")[2]))
        and not _has_signs_of_a_proxy(request)
        and _is_from_our_own_user(request)
    )


def _is_own_name(host: str) -> bool:
    return validate_host(split_domain_port(host)[0], OWN_NAMES)


def _has_signs_of_a_proxy(request: HttpRequest) -> bool:
    return (
        not _is_own_name(request.get_host())
        or any(name.startswith(PROXY_HEADERS) for name in request.META)
        or request.META.get("SERVER_PROTOCOL") == "HTTP/1.0"
    )


def _is_from_our_own_user(request: HttpRequest) -> bool:
    """Proxies run as users of their own. Root counts, since it is the user that relays Windows' browsers to WSL."""
    if sys.platform != "linux" or not (port := request.META.get("REMOTE_PORT")):
        return True
    second = int(monotonic())  # a page asks several times, and reading the table is slow on a busy server
    return _users_connected(int(port), int(request.META["SERVER_PORT"]), second) <= {os.getuid(), 0}


@lru_cache(maxsize=64)
def _users_connected(from_port: int, to_port: int, second: int) -> set[int]:
    tables = (table for table in map(Path, ("/proc/net/tcp", "/proc/net/tcp6")) if table.exists())
    start, end = f":{from_port:04X}", f":{to_port:04X}"
    rows = (line.split() for table in tables for line in table.read_text().splitlines() if start in line)
    return {int(row[7]) for row in rows if row[1].endswith(start) and row[2].endswith(end)}
