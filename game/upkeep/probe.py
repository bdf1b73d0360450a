"""Asks the site's public address for `/healthz`, as a browser would, to learn what happens on the way in."""

import ssl
from contextlib import closing, suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from http.client import HTTPConnection, HTTPSConnection
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from django.http import HttpRequest

from game.web.limits import client_address

HEADER = "X-Checkup"
MADE_UP = "192.0.2.77"  # an address that is kept for examples, to show whether a visitor can choose their own
PATIENCE = 4  # seconds


class Probe(NamedTuple):
    status: int
    signs: set[str]  # those that `signs_in` found. Empty if it was not the game that answered
    clock: datetime | None
    certificate: tuple[datetime, datetime] | None  # its first and last moments


def signs_in(request: HttpRequest, site_url: str) -> set[str]:
    """What the game can tell of how a request reached it."""
    forwarded_for = request.headers.get("X-Forwarded-For", "")
    signs = {
        "game": True,
        "proxied": bool(forwarded_for or "X-Forwarded-Proto" in request.headers) and forwarded_for != MADE_UP,
        "secure": request.is_secure(),
        "own-host": request.get_host().lower() == urlsplit(site_url).netloc.lower(),
        "own-address": bool(forwarded_for) and client_address(request) != MADE_UP,
    }
    return {sign for sign, is_there in signs.items() if is_there}


def probe(site_url: str) -> Probe:
    """Raises OSError or HTTPException. For a certificate that browsers would refuse, that is an SSL error."""
    parts = urlsplit(site_url)
    kind = HTTPSConnection if parts.scheme == "https" else HTTPConnection
    with closing(kind(parts.netloc, timeout=PATIENCE)) as connection:
        connection.connect()
        found: Any = connection.sock.getpeercert() if isinstance(connection.sock, ssl.SSLSocket) else None
        connection.request("GET", "/healthz", headers={HEADER: "yes", "X-Forwarded-For": MADE_UP})
        response, clock = connection.getresponse(), None
        with suppress(ValueError):
            clock = parsedate_to_datetime(response.getheader("Date", "")).replace(tzinfo=UTC)
        certificate = (_moment(found["notBefore"]), _moment(found["notAfter"])) if found else None
        return Probe(response.status, set(response.getheader(HEADER, "").split()), clock, certificate)


def _moment(text: str) -> datetime:
    return datetime.fromtimestamp(ssl.cert_time_to_seconds(text), UTC)
