"""Counts how often something is tried, without keeping who tried it."""

from datetime import timedelta
from ipaddress import ip_address
from math import ceil
from typing import NamedTuple

from django.conf import settings
from django.db import transaction
from django.db.models import F, Q
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from game.models import Tally

CODES_BY_ADDRESS, CODES_BY_BROWSER = "codes by address", "codes by browser"
MOST_CODES_BY_ADDRESS = 300


def client_address(request: HttpRequest) -> str:
    address: str = request.META.get("REMOTE_ADDR", "")
    if settings.TRUST_PROXY:
        # The proxy added the last entry. Those before it are whatever the browser sent.
        forwarded = request.META.get("HTTP_X_FORWARDED_FOR", "").rpartition(",")[2].strip()
        try:
            return str(ip_address(forwarded))
        except ValueError:
            return address
    return address


def minutes_in(wait: timedelta) -> int:
    return max(1, ceil(wait.total_seconds() / 60))


class Limit(NamedTuple):
    what: str
    who: str
    most: int
    period: timedelta

    @property
    def key(self) -> str:
        return f"{self.what}:{salted_hmac(self.what, self.who, algorithm='sha256').hexdigest()}"[:64]

    def minutes_to_wait(self) -> int:
        """0 while there is room for another."""
        now = timezone.now()
        tally = Tally.objects.filter(key=self.key, expires_at__gt=now, count__gte=self.most).first()
        return minutes_in(tally.expires_at - now) if tally else 0

    @transaction.atomic
    def count_one(self) -> int:
        """Returns the count so far."""
        now = timezone.now()
        Tally.objects.filter(expires_at__lte=now).delete()
        Tally.objects.bulk_create([Tally(key=self.key, expires_at=now + self.period)], ignore_conflicts=True)
        Tally.objects.filter(key=self.key).update(count=F("count") + 1)
        return Tally.objects.filter(key=self.key).values_list("count", flat=True).first() or 1


def sign_ups(request: HttpRequest) -> Limit:
    return Limit("sign-ups", client_address(request), settings.SIGNUPS_PER_HOUR, timedelta(hours=1))


def signed_up_as(request: HttpRequest, name: str) -> Limit:
    """Detects a repeated sign-up: this limit is reached for 30 seconds after this browser made that account."""
    return Limit("signed up", f"{request.COOKIES.get(settings.CSRF_COOKIE_NAME)}/{name}", 1, timedelta(seconds=30))


def wrong_codes(request: HttpRequest) -> list[Limit]:
    """Limits on wrong class codes. One browser is blocked long before the school's shared address is."""
    period = timedelta(minutes=5)
    limits = [Limit(CODES_BY_ADDRESS, client_address(request), MOST_CODES_BY_ADDRESS, period)]
    browser = request.user.pk or request.COOKIES.get(settings.CSRF_COOKIE_NAME)
    return [*limits, Limit(CODES_BY_BROWSER, str(browser), 10, period)] if browser else limits


def minutes_of_code_block() -> int:
    """The longest block on any address, or 0. The teacher who asks is seldom at the pupils' address."""
    now = timezone.now()
    full = Tally.objects.filter(key__startswith=CODES_BY_ADDRESS, count__gte=MOST_CODES_BY_ADDRESS, expires_at__gt=now)
    longest = full.order_by("expires_at").last()
    return minutes_in(longest.expires_at - now) if longest else 0


def lift_code_blocks() -> None:
    Tally.objects.filter(Q(key__startswith=CODES_BY_ADDRESS) | Q(key__startswith=CODES_BY_BROWSER)).delete()
