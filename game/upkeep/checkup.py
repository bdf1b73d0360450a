"""What is unsafe or broken about a site, in plain words, for `check --deploy` and the owner's page."""

import re
import ssl
from collections.abc import Iterator
from datetime import datetime, timedelta
from http.client import HTTPException
from typing import Literal, NamedTuple
from urllib.parse import urlsplit

from django.conf import settings
from django.db import connection
from django.http import HttpRequest
from django.template.defaultfilters import filesizeformat
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from game.i18n.formats import when
from game.models import Player
from game.upkeep import backups, daily_backups, probe, space, troubles
from game.upkeep.network_switch import is_school_server
from game.upkeep.probe import Probe

SUBJECTS = {
    "address": pgettext_lazy("of a site", "Address"),
    "certificate": gettext_lazy("Certificate"),
    "proxy": gettext_lazy("Proxy headers"),
    "backups": gettext_lazy("Backups"),
    "clock": gettext_lazy("Clock"),
    "disk": gettext_lazy("Disk"),
}
AN_EXAMPLE = re.compile(r".*\.(example|invalid)|(.*\.)?example\.(com|org|net)")  # names that lead nowhere
CLOCKS_MAY_DIFFER_BY = timedelta(minutes=5)
LATEST_RUNS = 100  # whose dates are compared with the clock
# Renewal is late when less is left than both of these. Proxies usually renew with a third of its life to go.
RENEWED_BY, RENEWED_WITH = timedelta(days=14), 0.15


class Finding(NamedTuple):
    subject: str
    verdict: Literal["fault", "unknown", "fine"]
    text: str

    @property
    def title(self) -> str:
        return str(SUBJECTS[self.subject])


def of_the_way_in(request: HttpRequest | None = None) -> list[Finding]:
    """It may wait a few seconds for the site's own address. `request` is the owner's, and shows what a proxy sent."""
    found = list(_settings(is_a_server=not request or is_school_server()))
    if request and not settings.TRUST_PROXY and "proxied" in probe.signs_in(request, settings.SITE_URL):
        found.append(_untrusted_proxy())
    if settings.SITE_URL:
        found += _public_address()
    return list(dict.fromkeys(found))


def of_the_data(is_the_server: bool = True) -> list[Finding]:
    """A command cannot tell whether a server is running, so it does not call a backup overdue."""
    return [*_backups(is_the_server), *_clock(), *_disk()]


def _settings(is_a_server: bool) -> Iterator[Finding]:
    if settings.DEBUG:
        text = _("RPGSITE_DEBUG is on, so an error shows visitors the site’s settings and pupils’ data. Turn it off.")
        yield Finding("address", "fault", text)
    if not settings.SITE_URL and is_a_server:
        text = _("RPGSITE_URL is not set. A school server needs a public https:// address, with a certificate.")
        yield Finding("address", "fault", text)
    elif settings.SITE_URL.startswith("http:"):
        text = _("RPGSITE_URL begins with http://, so pupils’ passwords cross the network unencrypted. Use HTTPS.")
        yield Finding("address", "fault", text)


def _public_address() -> Iterator[Finding]:
    url = settings.SITE_URL
    if AN_EXAMPLE.fullmatch(urlsplit(url).hostname or ""):
        text = _("{address} is only an example, so its certificate and proxy were not checked.")
        yield Finding("address", "unknown", text.format(address=url))
        return
    try:
        reply = probe.probe(url)
    except ssl.SSLError as error:
        text = _("Browsers will refuse the certificate, or warn about it. The cause is: {cause}")
        yield Finding("certificate", "fault", text.format(cause=getattr(error, "verify_message", error)))
    except (OSError, HTTPException, UnicodeError) as error:
        text = _(
            "This server cannot reach {address}, so its certificate and proxy were not checked. If pupils cannot "
            "either, check the name’s DNS record, the firewall and the proxy. The cause is: {cause}"
        )
        yield Finding("address", "fault", text.format(address=url, cause=getattr(error, "strerror", None) or error))
    else:
        yield from _reply(url, reply)


def _reply(url: str, reply: Probe) -> Iterator[Finding]:
    if reply.signs:
        yield Finding("address", "fine", _("{address} leads to the game.").format(address=url))
    else:
        text = _(
            "{address} answers with the status {status}, and not with the game. "
            "Check the proxy, and that the game is running."
        )
        yield Finding("address", "fault", text.format(address=url, status=reply.status))
    if reply.certificate:
        yield _certificate(*reply.certificate)
    if reply.signs and (settings.TRUST_PROXY or "proxied" in reply.signs):
        yield from _proxy(reply.signs, url) if settings.TRUST_PROXY else [_untrusted_proxy()]
    if reply.clock and _differs(reply.clock):
        yield Finding("clock", "fault", _("This computer’s clock and the proxy’s differ. Set both from a time server."))


def _certificate(first: datetime, last: datetime) -> Finding:
    if last - timezone.now() < min(RENEWED_BY, (last - first) * RENEWED_WITH):
        text = _("The certificate ends on {day}, and has not been renewed. Read the proxy’s log.")
        return Finding("certificate", "fault", text.format(day=when(last, "date")))
    return Finding("certificate", "fine", _("It is trusted, and lasts until {day}.").format(day=when(last, "date")))


def _proxy(signs: set[str], url: str) -> list[Finding]:
    faults = {
        "secure": _("The proxy does not set X-Forwarded-Proto, so every page redirects to itself."),
        "own-host": _("The proxy does not pass on the Host header, so links and forms can fail."),
        "own-address": _(
            "The proxy does not set X-Forwarded-For, so anyone can get round the limits on guessing passwords."
        ),
    }
    needed = faults.keys() - (() if url.startswith("https:") else ["secure"])
    found = [Finding("proxy", "fault", text) for sign, text in faults.items() if sign in needed - signs]
    return found or [Finding("proxy", "fine", _("The proxy tells the game all that it needs."))]


def _untrusted_proxy() -> Finding:
    text = _(
        "Requests come through a proxy that the game has not been told of, so all pupils seem to share one address. "
        "Set RPGSITE_URL and RPGSITE_TRUST_PROXY=1."
    )
    return Finding("proxy", "fault", text)


def _backups(is_the_server: bool) -> Iterator[Finding]:
    faults = list(troubles.with_jobs(expects_a_backup=is_the_server))
    yield from (Finding("backups", "fault", text) for text in faults)
    if not (dailies := daily_backups.newest_first()):
        yield Finding("backups", "unknown", _("There is no daily backup yet."))
    elif not faults:
        yield Finding(
            "backups", "fine", _("The last was made on {day}.").format(day=when(dailies[0].made_at, "moment"))
        )
    if not settings.SECOND_BACKUP_DIR:
        text = _("They would be lost with this computer. To keep copies elsewhere, set RPGSITE_SECOND_BACKUP_DIR.")
        yield Finding("backups", "unknown", text)


def _clock() -> Iterator[Finding]:
    now = timezone.now()
    played = Player.objects.order_by("-pk").values_list("played_at", flat=True)[:LATEST_RUNS]
    if any(each > now + CLOCKS_MAY_DIFFER_BY for each in (*played, *(b.made_at for b in daily_backups.newest_first()))):
        text = _("The clock says {now}, but some data is dated later. It is wrong, or was. Set it from a time server.")
        yield Finding("clock", "fault", text.format(now=when(now, "moment")))
    elif connection.vendor == "postgresql" and _differs(_database_clock()):
        yield Finding(
            "clock", "fault", _("This computer’s clock and the database’s differ. Set both from a time server.")
        )
    else:
        text = _("It says {now}. Homework is due by the time zone {zone}, which RPGSITE_TIME_ZONE can change.")
        yield Finding("clock", "fine", text.format(now=when(now, "moment"), zone=settings.TIME_ZONE))


def _database_clock() -> datetime:
    with connection.cursor() as cursor:
        cursor.execute("SELECT clock_timestamp()")
        return cursor.fetchone()[0]


def _differs(clock: datetime) -> bool:
    return abs(clock - timezone.now()) > CLOCKS_MAY_DIFFER_BY


def _disk() -> list[Finding]:
    free = filesizeformat(space.free_beside(backups.beside_the_data()))
    faults = [Finding("disk", "fault", text) for text in troubles.with_the_disk()]
    return faults or [Finding("disk", "fine", _("{free} is free.").format(free=free))]
