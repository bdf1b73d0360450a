"""How django-axes names an account, what it may store, and how a lockout is lifted."""

from collections.abc import Iterable
from copy import copy
from typing import Any

from axes.handlers.database import AxesDatabaseHandler
from axes.models import AccessAttempt
from django.conf import settings
from django.db.models import Max, Sum
from django.db.models.functions import Left
from django.http import HttpRequest, QueryDict
from django.utils import timezone
from django.utils.crypto import salted_hmac

from game.accounts import known_browsers
from game.models import Account
from game.text import fold
from game.web.limits import client_address, minutes_in

KEY_LENGTH = 64
LONGEST_TYPED = 200


def key_for(name: str) -> str:
    # Hashed, because children type their passwords into the name box.
    return salted_hmac("lockout", fold(name), algorithm="sha256").hexdigest()


def account_key(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """The key that axes counts failures under: one for all spellings of a name, and one for each known browser."""
    name = ((credentials or request.POST).get("username") or "")[:LONGEST_TYPED]
    account = Account.objects.named(name)
    return key_for(account.username) + known_browsers.tag_for(request, account) if account else key_for(name)


class DiscreetHandler(AxesDatabaseHandler):
    """Counts failures as axes does, but hides from it the browser and form details that it would store."""

    def user_login_failed(self, sender: Any, credentials: Any, request: Any = None, **kwargs: Any) -> None:
        if request is None:
            return
        bare = copy(request)
        bare.GET = bare.POST = QueryDict()
        bare.axes_user_agent = bare.axes_http_accept = bare.axes_path_info = ""
        super().user_login_failed(sender, credentials, bare, **kwargs)
        request.axes_locked_out = bare.axes_locked_out
        request.axes_credentials = credentials


def minutes_to_wait(request: HttpRequest) -> int:
    attempts = AccessAttempt.objects.filter(username=account_key(request, None), ip_address=client_address(request))
    latest = attempts.aggregate(at=Max("attempt_time"))["at"] or timezone.now()
    return minutes_in(latest + settings.AXES_COOLOFF_TIME - timezone.now())


def locked_keys() -> set[str]:
    recent = AccessAttempt.objects.filter(attempt_time__gte=timezone.now() - settings.AXES_COOLOFF_TIME)
    totals = recent.values("username", "ip_address").annotate(failures=Sum("failures_since_start"))
    return {row["username"][:KEY_LENGTH] for row in totals.filter(failures__gte=settings.AXES_FAILURE_LIMIT)}


def lift(names: Iterable[str]) -> None:
    attempts = AccessAttempt.objects.alias(key=Left("username", KEY_LENGTH))
    attempts.filter(key__in=[key_for(name) for name in names]).delete()


def lift_all() -> None:
    AccessAttempt.objects.all().delete()
